//! Runs a tool, hands over what it prints line by line, and stops it on an interrupt.

use super::transcript::Transcript;
use crate::output::quoted;
use anyhow::{Context, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, iter, thread};

const POLL: Duration = Duration::from_millis(20);
/// How long the output may stay open after the tool's end. A server that Vivado started can hold
/// it for good.
const LINGER: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, or a request to terminate, makes [`run`] fail, so that all is tidied away.
pub fn catch_interrupts() -> anyhow::Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")
}

/// Whether that has happened.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// The command as one would type it.
pub fn typed(command: &Command) -> String {
    let words = iter::once(command.get_program()).chain(command.get_args());
    words.map(quoted).collect::<Vec<_>>().join(" ")
}

/// The command for one of the open tools. On Windows its libraries, in `lib`, are found only
/// through `PATH`.
pub fn with_its_libraries(program: &Path) -> Command {
    let mut command = Command::new(program);
    if cfg!(windows) {
        let own = program.parent().map(|bin| bin.with_file_name("lib"));
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(own.into_iter().chain(env::split_paths(&others)));
        command.env("PATH", path.unwrap_or(others));
    }
    command
}

/// [`run`], with the command and all that it prints copied to `log`.
pub fn run_logged(
    command: Command,
    log: &mut dyn Write,
    mut on_line: impl FnMut(&str),
) -> anyhow::Result<Transcript> {
    let mut record = |line: &str| writeln!(log, "{line}").context("cannot write the log");
    record(&format!("# {}", typed(&command)))?;
    run(command, |line| {
        on_line(line);
        record(line)
    })
}

/// Runs a tool to its end. If this fails, the tool and all that it started have been stopped.
pub fn run(
    mut command: Command,
    mut on_line: impl FnMut(&str) -> anyhow::Result<()>,
) -> anyhow::Result<Transcript> {
    let program = command.get_program().display().to_string();
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut tool = start(command)
        .with_context(|| format!("cannot start {program}; check that it runs from a terminal"))?;

    let output = lines_of(reader);
    let mut lines = Vec::new();
    let mut ended_at = None;
    loop {
        ensure!(!interrupted(), "interrupted; {program} was stopped");
        let status = tool.0.try_wait()?;
        match (output.recv_timeout(POLL), status) {
            (Ok(line), _) => {
                on_line(&line)?;
                // A progress bar redraws itself after a carriage return; its last state counts.
                let line = line.rsplit('\r').next().unwrap_or_default();
                lines.extend((!line.is_empty()).then(|| line.to_owned()));
            }
            (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(POLL),
            (Err(RecvTimeoutError::Timeout), None) => {}
            (Err(reason), Some(status)) => {
                let waited = ended_at.get_or_insert_with(Instant::now).elapsed();
                if reason == RecvTimeoutError::Disconnected || waited > LINGER {
                    return Ok(Transcript { status, lines });
                }
            }
        }
    }
}

fn lines_of(reader: PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines
            .map(|line| String::from_utf8_lossy(&line).trim_end().to_owned())
            .try_for_each(|line| sender.send(line))
    });
    receiver
}

/// Starts a tool. It is stopped, with all that it started, when the result is dropped.
pub fn start(command: Command) -> io::Result<StoppedOnDrop> {
    start_family(command).map(StoppedOnDrop)
}

pub struct StoppedOnDrop(Box<dyn ChildWrapper>);

impl Drop for StoppedOnDrop {
    fn drop(&mut self) {
        if !matches!(self.0.try_wait(), Ok(Some(_))) {
            let _ = self.0.kill();
        }
    }
}

/// `vivado` is a script that starts the real program, and Yosys starts ABC, so a tool gets a group
/// that can be stopped as a whole. The command goes, and with it our end of the pipe, which would
/// keep the output from ever ending.
fn start_family(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}
