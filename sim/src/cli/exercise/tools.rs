//! What `check` and `mark` share.

use anyhow::Context;
use std::io::{self, Write};
use std::time::Duration;
use tictactoe_marker::Checker;
use tictactoe_toolchain::process;

#[derive(clap::Args)]
pub struct Timeout {
    /// Give up when a tool has made no progress in this much CPU time
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

impl Timeout {
    pub fn checker(&self) -> anyhow::Result<Checker> {
        process::catch_interrupts()?;
        Checker::find(Duration::from_secs(self.timeout))
    }
}

/// Prints a line. A reader that has gone away must not turn a failure into a success.
pub fn say(text: impl std::fmt::Display) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the results"),
    }
}
