//! Runs Icarus Verilog, and stops it when it hangs.

use anyhow::bail;
use std::process::Command;
use std::time::Duration;
use tictactoe_exercises::report::{Failure, Kind};
use tictactoe_toolchain::Icarus;
use tictactoe_toolchain::process::{self, Ending, Heard, Limits};

/// A run that creeps on is stopped after this many timeouts.
const TIMEOUTS_IN_ALL: u32 = 30;

pub struct Simulator {
    pub icarus: Icarus,
    pub timeout: Duration,
}

impl Simulator {
    /// Runs a tool until it ends or `hear` has had enough. A tool that hangs is a [`Failure`].
    pub(crate) fn run(&self, tool: Command, hear: impl FnMut(&str) -> Heard) -> anyhow::Result<()> {
        let (still, all) = (self.timeout, TIMEOUTS_IN_ALL * self.timeout);
        let limits = Limits { cpu_time: all, cpu_time_without_progress: still, ..Limits::NONE };
        let (problem, cause) = match process::run(tool, limits, hear)? {
            Ending::StoodStill => (
                format!(
                    "the simulation never ends: its time stood still for {} s",
                    still.as_secs()
                ),
                "a loop whose condition stays true, such as `i < 16` with a 4-bit i, or for \
                 logic that feeds itself with no register between",
            ),
            Ending::OutOfTime => (
                format!("the simulation took over {} s", all.as_secs()),
                "a long loop that runs in every cycle",
            ),
            _ => return Ok(()),
        };
        let hint = format!("Look for {cause}. On a slow machine, raise --timeout.");
        bail!(Failure::new(Kind::Timeout, problem, hint))
    }
}
