//! Judges a simulation of the text in Icarus Verilog, for when Yosys cannot give the circuit.
//!
//! The Verilog in `bench/` only plays inputs and reports outputs. The exercises choose the inputs
//! and judge the outputs, as they do for a circuit.

mod compiled;
mod copy;
mod player;
mod workbench;

use player::Simulator;
use tictactoe_exercises::{Answer, Clock, Judged, Report, Stop, examine};
use tictactoe_toolchain::Icarus;
use tictactoe_toolchain::process::Limits;
use workbench::Workbench;

pub fn check(
    icarus: &Icarus,
    answer: &Answer,
    limits: Limits,
    record: bool,
) -> anyhow::Result<Report> {
    let exercise = answer.exercise;
    let mut report = Report::new(&answer.top.name, exercise, Judged::Simulation);
    match Workbench::new(icarus, answer, limits) {
        Ok(bench) => {
            let clock = exercise.slow_clock.unwrap_or(Clock::BOARD);
            examine(exercise, clock, &mut Simulator { bench, may_record: record }, &mut report)?;
        }
        Err(Stop::Design(failure)) => report.fail(*failure),
        Err(Stop::Player(error)) => return Err(error),
    }
    Ok(report)
}
