//! Programs the board with openFPGALoader.

use crate::installed::{self, Version};
use crate::load::Load;
use crate::process::{self, Transcript};
use crate::words::{Progress, indented};
use anyhow::bail;
use std::path::Path;
use std::process::Command;
use std::{env, io};

/// The oldest that has every option that we use.
const OLDEST: Version = Version(0, 5);
/// Names the folder of its bridges: the small designs through which it reaches a board's flash.
const BRIDGES: &str = "OPENFPGALOADER_SOJ_DIR";

pub const INSTALL: &str = if cfg!(windows) {
    "To install openFPGALoader, run `py -m pip install apio` and `py -m apio packages install`, or in \
     MSYS2 `pacman -S mingw-w64-ucrt-x86_64-openFPGALoader`."
} else {
    "To install openFPGALoader, run `sudo apt install openfpgaloader` or \
     `brew install openfpgaloader`."
};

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

/// This openFPGALoader cannot do the job here, but Vivado may. For one thing, Vivado's installer
/// for Windows sets the cable up for Vivado alone.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(String);

pub fn command(loader: &Path, load: &Load) -> Command {
    let mut command = installed::command(loader);
    // It looks for them where it was compiled to be, which is not where apio puts it.
    let mut beside =
        installed::prefixes(loader).map(|prefix| prefix.join("share").join("openFPGALoader"));
    if env::var_os(BRIDGES).is_none() {
        command.envs(beside.find(|folder| folder.is_dir()).map(|folder| (BRIDGES, folder)));
    }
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

pub fn program(loader: &Path, load: &Load, progress: &mut dyn Progress) -> anyhow::Result<()> {
    let command = command(loader, load);
    progress.say(&format!("Running {}", process::typed(&command)));
    progress.stage(if load.permanent { "writing the flash" } else { "loading" });
    judge(loader, &Transcript::record(command, &mut io::sink(), |_| {})?, load)
}

fn judge(loader: &Path, transcript: &Transcript, load: &Load) -> anyhow::Result<()> {
    let lacks_bridge =
        |line: &String| line.contains("fail to open") && line.contains("spiOverJtag");
    let lacks_bridge = transcript.lines.iter().any(lacks_bridge);
    let flash_failed =
        lacks_bridge || FLASH_FAILURES.iter().any(|failure| transcript.mentions(failure));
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
        bail!(Unusable(format!(
            "openFPGALoader has no permission to use the board's USB cable:{words}\n{GET_PERMISSION}"
        )));
    } else if lacks_bridge {
        bail!(Unusable(format!(
            "openFPGALoader cannot find the design through which it reaches the flash:{words}\n\
             Set {BRIDGES} to the folder that holds spiOverJtag_xc7a35tcpg236.bit.gz."
        )));
    } else if cable_error(-5) {
        bail!(
            "the board's USB cable is in use:{words}\n\
             Close Vivado's hardware manager and any other loader, and plug the board in again."
        );
    }
    // An old one refuses our options and does no harm, so it is enough to ask now.
    if let Some(version) = Version::of(loader, "-V", "openFPGALoader v")?.filter(|v| *v < OLDEST) {
        bail!(Unusable(format!(
            "this needs openFPGALoader {OLDEST} or later, and this one is {version}:{words}\n{INSTALL}"
        )));
    }
    bail!(
        "openFPGALoader did not program the board ({}):{words}\n\
         Switch the board off and on and try again, or use Vivado with --vivado.",
        transcript.status
    )
}
