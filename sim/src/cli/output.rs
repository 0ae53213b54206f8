//! What the commands share in speaking to the user, and in writing the user's files.

use anyhow::{Context, ensure};
use std::io::{self, Write};
use std::path::Path;
use tictactoe::export;

/// A mistake in what the user typed. It ends the program with status 2, as clap's own errors do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Prints a warning on standard error.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// A word as it must be typed into this system's shell.
pub fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let plain = |c: char| {
        c.is_ascii_alphanumeric() || "_-./:,".contains(c) || c == std::path::MAIN_SEPARATOR
    };
    if !word.is_empty() && word.chars().all(plain) {
        word.into_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Refuses a path that cannot be written, whose file lacks the `mark` that ours carry, or that
/// belongs to an export.
pub fn check_ours(path: &Path, mark: &str) -> anyhow::Result<()> {
    let shown = path.display();
    ensure!(!path.is_dir(), "{shown} is a folder; give the name of a file");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(
        folder.is_none_or(Path::is_dir),
        "cannot write {shown}: its folder does not exist; make it first"
    );
    let free_or_marked = |mark: &str| {
        export::may_replace(path, mark).with_context(|| format!("cannot read {shown}"))
    };
    ensure!(
        free_or_marked(mark)?,
        "{shown} was not written by tictactoe, so it is left alone; move it, or choose another name"
    );
    // A waveform has the same mark as they have, but not in a Verilog or Tcl comment.
    let has_content = path.metadata().is_ok_and(|found| found.len() > 0);
    for comment in ["//", "#"] {
        ensure!(
            !(has_content && free_or_marked(&format!("{comment} {}", export::MARK))?),
            "{shown} belongs to an export or a build, so it is left alone; choose another name"
        );
    }
    Ok(())
}
