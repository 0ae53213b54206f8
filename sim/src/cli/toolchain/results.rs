//! The files that a build leaves next to the export.

use super::BITSTREAM;
use anyhow::{Context, anyhow, ensure};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use tictactoe::Config;
use tictactoe::export::{self, MARK};

pub const OLD_BITSTREAM: &str = "tictactoe.old.bit";
pub const LOG: &str = "build.log";
pub const UTILISATION: &str = "utilization.rpt";
pub const TIMING: &str = "timing.rpt";
const REPORTS: [&str; 3] = [UTILISATION, TIMING, "drc.rpt"];
/// Vivado names the design at the start of a report, and so do we.
const REPORT_MARK: &str = "| Design : tictactoe";

/// What a finished build says of the design.
pub struct Figures {
    pub utilisation: Option<String>,
    pub slack: String,
}

/// Refuses a folder in which a build would replace a file that no build made.
pub fn check_replaceable(folder: &Path) -> anyhow::Result<()> {
    // Either toolchain names the design at the start of a bitstream.
    let others = [(BITSTREAM, "tictactoe"), (OLD_BITSTREAM, "tictactoe"), (LOG, MARK)];
    let reports = REPORTS.map(|name| (name, REPORT_MARK));
    for (name, mark) in others.into_iter().chain(reports) {
        let path = folder.join(name);
        // Opening a FIFO would wait for ever.
        let is_ours = || path.is_file() && is_empty_or_marked(&path, mark).unwrap_or(false);
        ensure!(
            path.symlink_metadata().is_err() || is_ours(),
            "{} is not from a tictactoe build, so it is left alone; move it, or choose another --out",
            path.display()
        );
    }
    Ok(())
}

fn is_empty_or_marked(path: &Path, mark: &str) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(2048).read_to_end(&mut start)?;
    let text = String::from_utf8_lossy(&start);
    Ok(start.is_empty() || text.split_whitespace().collect::<Vec<_>>().join(" ").contains(mark))
}

/// Clears away the last build, so that nothing of it can be taken for the next one's. Its
/// bitstream is kept under another name.
pub fn set_aside(folder: &Path) -> anyhow::Result<()> {
    let (bitstream, old) = (folder.join(BITSTREAM), folder.join(OLD_BITSTREAM));
    if bitstream.exists() {
        fs::rename(&bitstream, &old)
            .with_context(|| format!("cannot rename {}", bitstream.display()))?;
        super::say(format!("The earlier bitstream is now {}", old.display()));
    }
    let stale = REPORTS.into_iter().chain([LOG]).map(|name| folder.join(name));
    stale.filter(|path| path.exists()).try_for_each(|path| {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    })
}

/// Exports the design to `workshop`, has a toolchain build it there, and fetches what it made.
pub fn make(
    config: Config,
    workshop: &Path,
    folder: &Path,
    toolchain: impl FnOnce(&mut File) -> anyhow::Result<Figures>,
) -> anyhow::Result<Figures> {
    export::write(config, workshop)?;
    let outcome = toolchain(&mut start_log(folder)?);
    let mut reports = REPORTS.into_iter().filter(|name| workshop.join(name).exists());
    reports.try_for_each(|name| fetch(name, workshop, folder))?;
    let figures = outcome.map_err(|error| {
        // Point at the user's copy of the sources: the workshop is about to go.
        let tcl_path = workshop.to_string_lossy().replace('\\', "/");
        let error = format!("{error:#}").replace(&tcl_path, &folder.to_string_lossy());
        anyhow!("{error}\nThe whole output is in {}", folder.join(LOG).display())
    })?;
    fetch(BITSTREAM, workshop, folder)?;
    Ok(figures)
}

/// A new log, which is written as the tools run and so outlasts a crash or an interrupt.
fn start_log(folder: &Path) -> anyhow::Result<File> {
    let path = folder.join(LOG);
    let start =
        |mut log: File| writeln!(log, "# {MARK}. The next build replaces this file.").map(|()| log);
    File::create(&path).and_then(start).with_context(|| format!("cannot write {}", path.display()))
}

/// Makes a report of some lines of a tool's output, if there are any.
pub fn write_report(path: &Path, lines: &[&str]) -> anyhow::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    fs::write(path, format!("{REPORT_MARK}\n\n{}\n", lines.join("\n")))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Copies a file from the workshop. It has its name only once it is whole.
fn fetch(name: &str, workshop: &Path, folder: &Path) -> anyhow::Result<()> {
    let (source, target) = (workshop.join(name), folder.join(name));
    let copy = || -> io::Result<()> {
        let partial = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        fs::copy(&source, &partial)?;
        Ok(partial.persist(&target)?)
    };
    copy().with_context(|| format!("cannot write {}", target.display()))
}
