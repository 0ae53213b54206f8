//! Programs the board with openFPGALoader.

use super::load::Load;
use super::progress::Progress;
use super::transcript::Transcript;
use super::{indented, process, say};
use anyhow::bail;
use std::path::Path;
use std::process::Command;

/// Some releases print these and still exit with status 0.
const FLASH_FAILURES: [&str; 6] = [
    "Verification failed",
    "Failed to read flash",
    "Read ID failed",
    "write en: Error",
    "block protection is set",
    "Can't program SPI flash",
];

const GET_PERMISSION: &str = if cfg!(windows) {
    "Give interface 0 of the board's USB device the WinUSB driver with Zadig, or use Vivado."
} else if cfg!(target_os = "linux") {
    "Copy openFPGALoader's 99-openfpgaloader.rules to /etc/udev/rules.d, join the group plugdev, \
     log in again, and plug the board in again."
} else {
    "Close any other program that uses the board, and plug it in again."
};

/// The board is there, but openFPGALoader may not use its cable.
#[derive(Debug, thiserror::Error)]
#[error("openFPGALoader has no permission to use the board's USB cable:{0}\n{GET_PERMISSION}")]
pub struct CableRefused(String);

pub fn command(loader: &Path, load: &Load) -> Command {
    let mut command = process::with_its_libraries(loader);
    // Without the type, an ending that it does not know, even .BIT, makes it overwrite the flash.
    command.args(["--board", "basys3", "--file-type", "bit"]);
    if load.permanent {
        // It reads the flash chip's identity, so it need not be told which one the board has.
        command.args(["--write-flash", "--verify"]);
    }
    if let Some(serial) = &load.serial {
        // Its newest releases prefer another name for this, but only this one works in all.
        command.args(["--ftdi-serial", serial]);
    }
    command.arg(&load.file);
    command
}

pub fn program(loader: &Path, load: &Load) -> anyhow::Result<()> {
    let command = command(loader, load);
    say(format!("Running {}", process::typed(&command)));
    let _progress = Progress::start(if load.permanent { "writing the flash" } else { "loading" });
    judge(&process::run(command, |_| Ok(()))?, load)
}

fn judge(transcript: &Transcript, load: &Load) -> anyhow::Result<()> {
    let flash_failed = FLASH_FAILURES.iter().any(|failure| transcript.mentions(failure));
    // The FPGA's status, which ends with its DONE signal.
    let rejected = |line: &String| line.starts_with("ir: ") && line.ends_with(" done 0");
    if transcript.status.success() && !flash_failed && !transcript.lines.iter().any(rejected) {
        return Ok(());
    }
    let words = indented(transcript.last_words());
    // The number is libftdi's reason.
    let cable_error = |code: i32| transcript.mentions(&format!("open ftdi device: {code} "));
    if cable_error(-3) || transcript.mentions("no device found") {
        bail!("no board was found:{words}\n{}", load.how_to_connect());
    } else if cable_error(-4) {
        bail!(CableRefused(words));
    } else if cable_error(-5) {
        bail!(
            "the board's USB cable is in use:{words}\n\
             Close Vivado's hardware manager and any other loader, and plug the board in again."
        );
    }
    bail!(
        "openFPGALoader did not program the board ({}):{words}\n\
         Switch the board off and on and try again, or use Vivado with --vivado.",
        transcript.status
    )
}
