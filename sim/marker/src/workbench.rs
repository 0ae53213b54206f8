//! A copy of one piece of work in a scratch folder, compiled with its bench.

use crate::compiled;
use crate::limits::Simulator;
use crate::submission::Work;
use anyhow::{Context, bail};
use std::collections::BTreeSet;
use std::fs;
use std::path::{self, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use tictactoe_exercises::report::{Failure, Kind};
use tictactoe_toolchain::process::Heard;

const BENCH: &str = concat!(
    include_str!("bench/player.v"),
    include_str!("bench/keypad.v"),
    include_str!("bench/benches.v"),
);
const VERILOG: &[&str] = &["-g2005", "-gno-xtypes"];
const SYSTEM_VERILOG: &[&str] = &["-g2012"];
const PROGRAM: &str = "program.vvp";
const RECORDING: &str = "recording.vcd";
/// How much is kept of what a tool or a design prints.
pub const MOST_LINES: usize = 10;

pub struct Workbench<'a> {
    pub icarus: &'a Simulator,
    pub work: &'a Work<'a>,
    folder: TempDir,
    language: &'static [&'static str],
}

/// Icarus sees only these names, so none of the user's can be taken for an option.
fn copy_name(index: usize) -> String {
    format!("source_{index}.v")
}

impl<'a> Workbench<'a> {
    /// Compiles the work alone, and inspects it. What is wrong with it is a [`Failure`].
    pub fn new(icarus: &'a Simulator, work: &'a Work<'a>) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let mut languages = [VERILOG, SYSTEM_VERILOG];
        if work.sources.iter().any(|source| source.looks_like_system_verilog()) {
            languages.reverse();
        }
        let mut bench = Self { icarus, work, folder, language: languages[0] };
        for (index, source) in work.sources.iter().enumerate() {
            let is_included = work.sources.iter().any(|other| other.includes(source));
            let text = if is_included { "" } else { &source.text };
            // One file's `default_nettype none` must not reach the next.
            bench.write(&copy_name(index), &format!("{text}\n`default_nettype wire\n"))?;
        }
        let name = work.exercise.name;
        bench.write("bench.v", &format!("{BENCH}{}", recorder(name)))?;
        // Each language has keywords that are plain names in the other, and endings often lie.
        let program = match bench.compile(&["-s", name])? {
            Ok(program) => program,
            Err(failure) => {
                bench.language = languages[1];
                bench.compile(&["-s", name])?.map_err(|_| failure)?
            }
        };
        compiled::inspect(&program, work.exercise)?;
        Ok(bench)
    }

    /// Joins the work to its bench, with this clock.
    pub fn set_clock(&self, clock_hz: usize) -> anyhow::Result<()> {
        let top = format!("check_{}", self.work.exercise.name);
        let clock = format!("-P{top}.CLOCK_HZ={clock_hz}");
        let program = self.compile(&["-s", &top, "-s", "check_recorder", &clock])??;
        // In SystemVerilog, Icarus gives registers their power-on values before `always @(*)`
        // listens, which leaves X where hardware has none. Unmarked, they come as in Verilog.
        self.write(PROGRAM, &program.replace(", $init;", ";"))
    }

    /// The command that plays these lines of steps.
    pub fn simulator(&self, steps: &str, record: bool) -> anyhow::Result<Command> {
        self.write("steps.txt", steps)?;
        let mut command = self.icarus.icarus.vvp(self.folder.path());
        command.arg(PROGRAM).arg(if record { "+record" } else { "-none" });
        Ok(command)
    }

    pub fn recording(&self) -> PathBuf {
        self.folder.path().join(RECORDING)
    }

    /// A line that Icarus printed, with the user's own file names, and harmless to a terminal.
    pub fn for_the_user(&self, line: &str) -> String {
        let mut line: String = line.chars().take(200).collect();
        for (index, source) in self.work.sources.iter().enumerate() {
            line = line.replace(&copy_name(index), &source.path.display().to_string());
        }
        line.replace(char::is_control, " ")
    }

    fn write(&self, name: &str, text: &str) -> anyhow::Result<()> {
        fs::write(self.folder.path().join(name), text).context("cannot write a temporary file")
    }

    fn compile(&self, options: &[&str]) -> anyhow::Result<Result<String, Failure>> {
        let program = self.folder.path().join(PROGRAM);
        let _ = fs::remove_file(&program);
        let mut command = self.icarus.icarus.iverilog(self.folder.path());
        command.args(self.language).args(options).args(["-o", PROGRAM]);
        let paths = self.work.sources.iter().filter_map(|source| path::absolute(&source.path).ok());
        let folders: BTreeSet<PathBuf> =
            paths.filter_map(|path| Some(path.parent()?.into())).collect();
        // Icarus lists these in a file, one to a line.
        for folder in folders.iter().filter(|folder| !folder.to_string_lossy().contains('\n')) {
            command.arg("-I").arg(folder);
        }
        command.arg("bench.v").args((0..self.work.sources.len()).map(copy_name));
        let mut printed = Vec::new();
        self.icarus.run(command, |line| {
            if printed.len() < MOST_LINES && !line.is_empty() && line != "I give up." {
                printed.push(self.for_the_user(line));
            }
            Heard::Nothing
        })?;
        // A missing include leaves a program behind, of what came before it.
        let is_whole = !printed.iter().any(|line| line.contains("Include file"));
        Ok(match fs::read(program) {
            Ok(program) if is_whole => Ok(String::from_utf8_lossy(&program).into()),
            _ if printed.is_empty() => {
                bail!("iverilog wrote nothing; check that it is installed whole")
            }
            _ => Err(compile_failure(printed)),
        })
    }
}

fn compile_failure(printed: Vec<String>) -> Failure {
    let mentions = |text| printed.iter().any(|line| line.contains(text));
    let hint = if mentions("Unknown module type") {
        "Name the file of each module that it uses too."
    } else if mentions("not a valid l-value") {
        "What an always block assigns must be a reg, as in `output reg [1:0] winner`."
    } else if mentions("sorry:") {
        "Icarus lacks some of SystemVerilog; write that line in a plainer way."
    } else {
        "Mend the first error. It is often at the end of the line before."
    };
    Failure { printed, ..Failure::new(Kind::Compile, "it does not compile", hint) }
}

fn recorder(name: &str) -> String {
    format!(
        "module check_recorder;\n    initial if ($test$plusargs(\"record\")) begin\n        \
         $dumpfile(\"{RECORDING}\");\n        $dumpvars(1, check_{name});\n        \
         $dumpvars(0, check_{name}.yours);\n    end\nendmodule\n"
    )
}
