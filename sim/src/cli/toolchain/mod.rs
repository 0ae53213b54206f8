//! Getting the design onto the board: `tictactoe build` and `tictactoe flash`.

pub mod build;
pub mod flash;
pub mod process;

mod bitstream;
mod installed;
mod load;
mod open;
mod open_fpga_loader;
mod progress;
mod results;
mod transcript;
mod vivado;
mod workshop;

use std::io::{self, Write};

/// The bitstream's name, as the Tcl scripts have it.
const BITSTREAM: &str = "tictactoe.bit";

/// Prints a line. A reader that has gone away is no reason to abandon a build or a flash write.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// A tool's own words, set off from ours: each line on a new line, indented.
fn indented(lines: &[impl AsRef<str>]) -> String {
    lines.iter().map(|line| format!("\n  {}", line.as_ref())).collect()
}
