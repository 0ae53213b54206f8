//! A copy of one answer in a scratch folder, compiled with its bench.

use super::{compiled, copy};
use crate::stopped::{SIMULATOR, stopped};
use anyhow::{Context, anyhow};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use tictactoe_exercises::{Answer, Clock, Failure, Kind, Stop};
use tictactoe_toolchain::Icarus;
use tictactoe_toolchain::process::{self, Ending, Heard, Limits};

const BENCHES: &str = concat!(
    include_str!("bench/player.v"),
    include_str!("bench/keypad.v"),
    include_str!("bench/benches.v"),
    include_str!("bench/recorder.v"),
);
const VERILOG: &[&str] = &["-g2005", "-gno-xtypes"];
const SYSTEM_VERILOG: &[&str] = &["-g2012"];
pub const BENCH: &str = "check_bench.v";
const PROGRAM: &str = "check_program.vvp";
/// Icarus works this many folders deep in the scratch folder, so an include may start with `../`.
const DEPTH: usize = 6;
/// How much is kept of what a tool or a design prints.
pub const MOST_LINES: usize = 10;

pub type Outcome<T> = Result<T, Stop<anyhow::Error>>;

pub struct Workbench<'a> {
    pub answer: &'a Answer<'a>,
    icarus: &'a Icarus,
    limits: Limits,
    _scratch: TempDir,
    folder: PathBuf,
    language: &'static [&'static str],
    /// A source that another includes is left to that one.
    trusts_includes: bool,
    clock: Option<Clock>,
}

/// Icarus sees only these names, so none of the user's can be taken for an option.
fn copy_name(index: usize) -> String {
    format!("check_source_{index}.v")
}

impl<'a> Workbench<'a> {
    /// Compiles the answer alone, and inspects it.
    pub fn new(icarus: &'a Icarus, answer: &'a Answer<'a>, limits: Limits) -> Outcome<Self> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder");
        let _scratch = scratch.map_err(Stop::Player)?;
        let folder = _scratch.path().join("d/".repeat(DEPTH));
        let (language, trusts_includes, clock) = (VERILOG, true, None);
        let mut bench =
            Self { answer, icarus, limits, _scratch, folder, language, trusts_includes, clock };
        for (path, file) in answer.extras.iter().filter(|(path, _)| stays_inside(path)) {
            bench.write(path, &copy::for_icarus(file))?;
        }
        for (index, source) in answer.sources.iter().enumerate() {
            // One file's `default_nettype none` must not reach the next.
            let text = copy::for_icarus(source) + "\n`default_nettype wire\n";
            bench.write(&copy_name(index), &text)?;
        }
        bench.write(BENCH, BENCHES)?;
        let program = bench.compile_somehow()?;
        compiled::inspect(&program, answer.exercise)
            .map_or(Ok(bench), |failure| Err(failure.into()))
    }

    /// Each language has keywords that are plain names in the other, and endings often lie. Only
    /// Icarus knows whether an include stands in a false `ifdef`.
    fn compile_somehow(&mut self) -> Outcome<String> {
        let mut languages = [VERILOG, SYSTEM_VERILOG];
        if self.answer.files().any(|file| file.looks_like_system_verilog()) {
            languages.reverse();
        }
        let includes_a_source = (0..self.answer.sources.len()).any(|index| self.is_included(index));
        let mut first_failure = None;
        for trusts_includes in [true, false].into_iter().filter(|&it| it || includes_a_source) {
            for language in languages {
                (self.language, self.trusts_includes) = (language, trusts_includes);
                match self.compile(&["-s", self.answer.exercise.name])? {
                    Ok(program) => return Ok(program),
                    Err(printed) => first_failure = first_failure.or(Some(printed)),
                }
            }
        }
        Err(compile_failure(first_failure.unwrap_or_default()).into())
    }

    fn is_included(&self, index: usize) -> bool {
        self.answer.files().any(|other| other.includes(self.answer.sources[index]))
    }

    /// Joins the answer to its bench, and plays these lines of steps.
    pub fn simulate(
        &mut self,
        clock: Clock,
        steps: &str,
        record: bool,
        hear: impl FnMut(&str) -> Heard,
    ) -> Outcome<()> {
        if self.clock.replace(clock) != Some(clock) {
            let top = format!("check_{}", self.answer.exercise.name);
            let options = [
                "-s",
                &top,
                &format!("-P{top}.CLOCK_HZ={}", clock.0),
                &format!("-DCHECK_BENCH={top}"),
            ];
            self.compile(&options)?.map_err(compile_failure)?;
        }
        self.write("check_steps.txt", steps)?;
        let mut command = self.icarus.vvp(&self.folder);
        command.arg(PROGRAM).arg(if record { "+record" } else { "-none" });
        self.run(SIMULATOR, command, hear)
    }

    pub fn recording(&self) -> Option<Vec<u8>> {
        fs::read(self.folder.join("check_recording.vcd")).ok()
    }

    fn run(&self, tool: &str, command: Command, hear: impl FnMut(&str) -> Heard) -> Outcome<()> {
        match process::run(command, self.limits, hear).map_err(Stop::Player)? {
            Ending::Exited(_) | Ending::Enough => Ok(()),
            ending => Err(stopped(tool, ending, self.limits).into()),
        }
    }

    fn write(&self, name: &str, text: &str) -> Outcome<()> {
        let path = self.folder.join(name);
        let folders = fs::create_dir_all(path.parent().unwrap_or(&path));
        let written = folders.and_then(|()| fs::write(&path, text));
        written.context("cannot write a temporary file").map_err(Stop::Player)
    }

    /// The program, or else what Icarus printed.
    fn compile(&self, options: &[&str]) -> Outcome<Result<String, Vec<String>>> {
        let program = self.folder.join(PROGRAM);
        let _ = fs::remove_file(&program);
        let mut command = self.icarus.iverilog(&self.folder);
        command.args(self.language).args(options).args([
            "-s",
            "check_recorder",
            "-o",
            PROGRAM,
            BENCH,
        ]);
        let is_given = |&index: &usize| !(self.trusts_includes && self.is_included(index));
        command.args((0..self.answer.sources.len()).filter(is_given).map(copy_name));
        let mut printed = Vec::new();
        self.run("iverilog", command, |line| {
            if printed.len() < MOST_LINES && !line.is_empty() && line != "I give up." {
                printed.push(for_the_user(self.answer, line));
            }
            Heard::Nothing
        })?;
        // A missing include leaves a program behind, of what came before it.
        let is_whole = !printed.iter().any(|line| line.contains("Include file"));
        match fs::read(program) {
            Ok(program) if is_whole => Ok(Ok(String::from_utf8_lossy(&program).into())),
            _ if printed.is_empty() => Err(Stop::Player(anyhow!(
                "iverilog wrote nothing; check that it is installed whole"
            ))),
            _ => Ok(Err(printed)),
        }
    }
}

/// Whether a file with this path from Icarus's folder is in the scratch folder.
fn stays_inside(path: &str) -> bool {
    let parts: Vec<Component> = Path::new(path).components().collect();
    let is_plain = |part: &Component| match part {
        Component::Normal(name) => {
            name.len() < 200 && !name.to_string_lossy().contains(char::is_control)
        }
        other => matches!(other, Component::CurDir | Component::ParentDir),
    };
    let ups = parts.iter().filter(|&&part| part == Component::ParentDir).count();
    path.len() < 1000 && ups <= DEPTH && parts.iter().all(is_plain)
}

/// A line that Icarus printed, with the user's own file names.
pub fn for_the_user(answer: &Answer, line: &str) -> String {
    let line: String =
        line.chars().take(200).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let sources = answer.sources.iter().enumerate();
    sources.fold(line, |line, (index, source)| line.replace(&copy_name(index), &source.name))
}

fn compile_failure(printed: Vec<String>) -> Failure {
    let mentions = |text| printed.iter().any(|line| line.contains(text));
    let hint = if mentions("Unknown module type") {
        "Name the file of each module that it uses too, or put it in the same folder."
    } else if mentions("not a valid l-value") {
        "What an always block assigns must be a reg, as in `output reg [1:0] winner`."
    } else if mentions("sorry:") {
        "Icarus lacks some of SystemVerilog. Write that line in a plainer way."
    } else {
        "Fix the first error. Its cause may be at the end of the line before."
    };
    Failure { printed, ..Failure::new(Kind::Compile, "it does not compile", hint) }
}
