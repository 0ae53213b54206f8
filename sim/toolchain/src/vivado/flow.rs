//! Makes a bitstream with `build.tcl`.

use super::batch::{Vivado, lines_with};
use super::utilisation;
use crate::bitstream;
use crate::results::{self, BITSTREAM, Figures};
use crate::words::Progress;
use anyhow::bail;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

pub(super) const SCRIPT: &str = "build.tcl";

pub fn command(vivado: &Vivado) -> Command {
    vivado.command(SCRIPT, &[])
}

/// Builds the design that is in `workshop`, and leaves the bitstream and the reports there.
pub fn run(
    vivado: &Vivado,
    workshop: &Path,
    log: &mut File,
    progress: &mut dyn Progress,
) -> anyhow::Result<Figures> {
    let transcript = vivado.run(SCRIPT, &[], workshop, log, progress)?;
    // A launcher script can lose Vivado's exit status, so the bitstream is checked as well.
    if !transcript.status.success() || bitstream::check(&workshop.join(BITSTREAM)).is_err() {
        let remedy = vivado.remedy(&transcript).map(|remedy| format!("\n{remedy}"));
        bail!(
            "Vivado made no bitstream ({}):{}{}",
            transcript.status,
            transcript.complaints(),
            remedy.unwrap_or_default()
        );
    }
    lines_with(&transcript, "CRITICAL WARNING:").into_iter().for_each(|line| progress.warn(line));
    let report = fs::read(workshop.join(results::UTILISATION)).unwrap_or_default();
    Ok(Figures {
        utilisation: utilisation::summary(&String::from_utf8_lossy(&report)),
        slack: Some(lines_with(&transcript, "SLACK: ").join(", ").replace("SLACK: ", ""))
            .filter(|slack| !slack.is_empty()),
    })
}
