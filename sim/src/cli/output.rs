//! What the commands share in speaking to the user, and in writing the user's files.

pub use tictactoe_toolchain::{BadInput, check_ours, quoted, shown};

use std::io::{self, Write};

/// Prints a warning on standard error.
pub fn warn(message: &str) {
    print("warning", message);
}

/// Prints an error and its causes on standard error.
pub fn print_error(error: &anyhow::Error) {
    print("error", &format!("{error:#}"));
}

/// Names in a message have been through [`shown`]. This catches what a tool or a library quoted.
fn print(label: &str, message: &str) {
    let lines: Vec<String> = message.lines().map(shown).collect();
    let _ = writeln!(io::stderr(), "{label}: {}", lines.join("\n"));
}
