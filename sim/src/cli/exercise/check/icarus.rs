//! Runs Icarus Verilog, and stops it when it hangs.

use super::{Failure, Kind};
use crate::output::BadInput;
use crate::toolchain::process;
use anyhow::{Context, bail, ensure};
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// A run that creeps on is stopped after this many timeouts.
const TIMEOUTS_IN_ALL: u32 = 30;
const POLL: Duration = Duration::from_millis(50);
const LONGEST_LINE: u64 = 4096;

pub struct Icarus {
    iverilog: PathBuf,
    vvp: PathBuf,
    timeout: Duration,
}

/// What a line of a tool's output means to its reader.
pub enum Heard {
    Nothing,
    Progress,
    Enough,
}

impl Icarus {
    pub fn find(timeout: Duration) -> Result<Self, BadInput> {
        let find = |name| path::absolute(which::which(name).ok()?).ok();
        let (iverilog, vvp) = find("iverilog").zip(find("vvp")).ok_or_else(|| {
            BadInput(
                "checking needs Icarus Verilog 11 or later, and iverilog or vvp is not on PATH. \
                 To install it:\n  \
                 Debian, Ubuntu   sudo apt install iverilog\n  \
                 Fedora           sudo dnf install iverilog\n  \
                 macOS            brew install icarus-verilog\n  \
                 Windows          in MSYS2, pacman -S mingw-w64-ucrt-x86_64-iverilog"
                    .into(),
            )
        })?;
        Ok(Self { iverilog, vvp, timeout })
    }

    pub fn iverilog(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.iverilog);
        // Its own scratch files then go away with ours, even if it is stopped.
        command.current_dir(folder).env("TMP", ".");
        command
    }

    pub fn vvp(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.vvp);
        // With -n, `$stop` ends the run and opens no prompt.
        command.current_dir(folder).arg("-n");
        command
    }

    /// Runs a tool until it ends or `hear` has had enough. A tool that hangs is a [`Failure`].
    pub fn run(
        &self,
        mut command: Command,
        mut hear: impl FnMut(&str) -> Heard,
    ) -> anyhow::Result<()> {
        let program = command.get_program().display().to_string();
        let is_compiler = command.get_program() == self.iverilog;
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let _tool = process::start(command).with_context(|| {
            format!("cannot start {program}; check that it runs from a terminal")
        })?;
        let lines = lines_of(reader);
        let (started, mut progressed) = (Instant::now(), Instant::now());
        loop {
            ensure!(!process::interrupted(), "interrupted; {program} was stopped");
            match lines.recv_timeout(POLL).map(|line| hear(&line)) {
                Ok(Heard::Enough) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Ok(Heard::Progress) => progressed = Instant::now(),
                Ok(Heard::Nothing) | Err(RecvTimeoutError::Timeout) => {}
            }
            let stands_still = progressed.elapsed() > self.timeout;
            if stands_still || started.elapsed() > TIMEOUTS_IN_ALL * self.timeout {
                bail!(self.overdue(is_compiler, stands_still));
            }
        }
    }

    fn overdue(&self, is_compiler: bool, stands_still: bool) -> Failure {
        let seconds = self.timeout.as_secs();
        let (problem, cause) = if is_compiler {
            (format!("compiling it took over {seconds} s"), "a generate loop that never ends")
        } else if stands_still {
            (
                format!("the simulation never ends: its time stood still for {seconds} s"),
                "a loop whose condition stays true, such as `i < 16` with a 4-bit i, or for \
                 logic that feeds itself with no register between",
            )
        } else {
            let seconds = u64::from(TIMEOUTS_IN_ALL) * seconds;
            (
                format!("the simulation took over {seconds} s"),
                "a long loop that runs in every cycle",
            )
        };
        let hint = format!("Look for {cause}. On a slow machine, raise --timeout.");
        Failure::new(Kind::Timeout, problem, hint)
    }
}

/// The channel and the lines are bounded, because a design can print without end.
fn lines_of(reader: PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(1024);
    thread::spawn(move || {
        let mut reader = BufReader::new(reader);
        let mut line = Vec::new();
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|n| n > 0)
            && sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()).is_ok()
        {
            line.clear();
        }
    });
    receiver
}
