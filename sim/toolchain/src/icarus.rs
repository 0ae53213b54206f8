//! Finds Icarus Verilog.

use crate::installed::{self, Version};
use crate::words::BadInput;
use anyhow::bail;
use std::path::{Path, PathBuf};
use std::process::Command;
use tictactoe_bench::project::shown;

const OLDEST: Version = Version(11, 0);

const INSTALL: &str = if cfg!(windows) {
    "To install it, use one of these:\n  \
     winget install Icarus.Verilog\n  \
     in MSYS2, pacman -S mingw-w64-ucrt-x86_64-iverilog"
} else {
    "To install it:\n  \
     Debian, Ubuntu   sudo apt install iverilog\n  \
     Fedora           sudo dnf install iverilog\n  \
     macOS            brew install icarus-verilog"
};

/// An Icarus Verilog that is new enough: its compiler, and its simulator.
pub struct Icarus {
    iverilog: PathBuf,
    vvp: PathBuf,
}

impl Icarus {
    /// The first on `PATH` or in an install folder. If there is none, the error is a [`BadInput`].
    pub fn find() -> anyhow::Result<Self> {
        let mut problem = "iverilog or vvp is not on PATH".to_owned();
        for iverilog in installed::tools(&["iverilog"]) {
            // The two must be of one release.
            let beside = installed::program(iverilog.with_file_name("vvp"));
            let Some(vvp) = beside.or_else(|| installed::program("vvp")) else { continue };
            match Version::of(&iverilog, "-V", "Icarus Verilog version ")? {
                Some(version) if version < OLDEST => {
                    problem = format!("{} is version {version}", shown(&iverilog));
                }
                _ => return Ok(Self { iverilog, vvp }),
            }
        }
        let oldest = OLDEST.0;
        bail!(BadInput(format!(
            "checking needs Icarus Verilog {oldest} or later, and {problem}. {INSTALL}"
        )))
    }

    /// The compiler, to work in this folder.
    pub fn iverilog(&self, folder: &Path) -> Command {
        let mut command = installed::command(&self.iverilog);
        // Its own scratch files then go away with ours, even if it is stopped.
        command.current_dir(folder).env("TMP", ".");
        command
    }

    /// The simulator, to work in this folder.
    pub fn vvp(&self, folder: &Path) -> Command {
        let mut command = installed::command(&self.vvp);
        // With -n, `$stop` ends the run and opens no prompt.
        command.current_dir(folder).arg("-n");
        command
    }
}
