//! `tictactoe exercise` and `tictactoe check`, as a user runs them.
//!
//! The folders beside this file hold right answers. A wrong one is one of those with an edit.

mod command;
mod mistakes;
mod trouble;

use assert_cmd::Command;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const EXERCISES: [&str; 5] =
    ["win_checker", "game_control", "display_driver", "keypad_scanner", "classic_game"];

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The right answer in Verilog.
fn answer(exercise: &str) -> String {
    fs::read_to_string(repository(&format!("tests/exercises/verilog/{exercise}.v"))).unwrap()
}

fn edited(text: &str, from: &str, to: &str) -> String {
    assert_eq!(text.matches(from).count(), 1, "{from}");
    text.replace(from, to)
}

/// A user's folder.
struct Desk(TempDir);

struct Ran {
    status: i32,
    /// Standard output, then standard error.
    said: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tictactoe"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        Ran::from(&mut self.command(arguments))
    }

    /// With a timeout that a busy machine does not reach.
    fn check(&self, arguments: &[&str]) -> Ran {
        self.run(&[&["check", "--timeout", "120"], arguments].concat())
    }
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        print!("{said}");
        Self { status: output.status.code().unwrap(), said }
    }
}

impl Ran {
    /// The phrases may be wrapped over lines.
    #[track_caller]
    fn assert(&self, status: i32, phrases: &[&str]) {
        let said = self.said.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(self.status, status, "{}", self.said);
        for phrase in phrases {
            assert!(said.contains(phrase), "no {phrase:?} in:\n{}", self.said);
        }
    }
}

/// A copy, so that a failure leaves no waveform in the repository.
fn desk_with(style: &str) -> Desk {
    let desk = Desk::new();
    for entry in fs::read_dir(repository("tests/exercises").join(style)).unwrap().flatten() {
        desk.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    desk
}

#[test]
#[ignore = "needs Icarus"]
fn the_answers_in_verilog_pass() {
    desk_with("verilog").check(&["."]).assert(0, &["5 of 5 passed"]);
}

#[test]
#[ignore = "needs Icarus"]
fn the_answers_in_system_verilog_pass() {
    desk_with("system_verilog").check(&["."]).assert(0, &["4 of 4 passed"]);
}

#[test]
#[ignore = "needs Icarus"]
fn our_own_classic_design_passes() {
    let desk = desk_with("wrapped");
    desk.run(&["export", "--classic"]).assert(0, &[]);
    desk.check(&["classic_game.v", "build/tictactoe.v"]).assert(0, &["PASS classic_game.v"]);
}

#[test]
#[ignore = "needs Verilator"]
fn the_benches_and_the_skeletons_pass_lint() {
    let shipped = repository("sim");
    for exercise in EXERCISES {
        let skeleton = shipped.join(format!("exercises/src/skeletons/{exercise}.v"));
        let lint = || {
            let mut verilator = Command::new("verilator");
            verilator.args(["--lint-only", "-Wall", "--timing", "--timescale", "1ns/1ps"]);
            verilator.arg(repository("tests/exercises/waivers.vlt")).arg(&skeleton);
            verilator
        };
        Ran::from(&mut lint()).assert(0, &[]);
        let bench = ["player", "keypad", "benches"]
            .map(|name| shipped.join(format!("marker/src/bench/{name}.v")));
        Ran::from(lint().args(bench).args(["--top", &format!("check_{exercise}")])).assert(0, &[]);
    }
}
