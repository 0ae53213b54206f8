//! `tictactoe check`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;
use tictactoe_marker::{Simulator, gather, mark};
use tictactoe_toolchain::{Icarus, process};

#[derive(clap::Args)]
#[command(after_help = "\
Checking runs the files' code, which can read and write whatever you can.
The exit status is 0 if all pass, 1 if any fails, and 2 if nothing could be checked.

Examples:
  tictactoe check win_checker.v
  tictactoe check classic_game.v blocks/*.v
  tictactoe check --json class > marks.json")]
pub struct Args {
    /// Verilog or SystemVerilog files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Give up when simulated time has stood still for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

/// A design failed, and its report has been printed.
#[derive(Debug, thiserror::Error)]
#[error("a check failed")]
pub struct Failed;

pub fn run(args: Args) -> anyhow::Result<()> {
    let submissions = gather(&args.files)?;
    let icarus = Simulator { icarus: Icarus::find()?, timeout: Duration::from_secs(args.timeout) };
    process::catch_interrupts()?;
    // A reader that has gone away must not turn a failure into a success.
    let say = |text: String| drop(writeln!(io::stdout(), "{text}"));
    let mut reports = Vec::new();
    for submission in &submissions {
        for work in submission.works() {
            let report = match work {
                Ok(work) => mark(&icarus, &work)?,
                Err(report) => *report,
            };
            if !args.json {
                say(report.to_string());
            }
            reports.push(report);
        }
    }
    let passed = reports.iter().filter(|report| report.passed).count();
    if args.json {
        say(serde_json::to_string_pretty(&reports)?);
    } else if reports.len() > 1 {
        say(format!("{passed} of {} passed", reports.len()));
    }
    if passed == reports.len() { Ok(()) } else { Err(Failed.into()) }
}
