//! Plays cases to a design, and judges each as soon as it has run.

use crate::workbench::{MOST_LINES, Workbench};
use anyhow::bail;
use std::collections::VecDeque;
use tictactoe_exercises::case::{Case, Mismatch, Suite};
use tictactoe_exercises::report::{Failure, Kind};
use tictactoe_exercises::trace::Trace;
use tictactoe_toolchain::process::Heard;

/// As `player.v` prints it.
const SAMPLE: &str = "@check ";

/// The first case that failed.
pub struct Found {
    pub index: usize,
    pub mismatch: Mismatch,
    /// The last lines that the design printed.
    pub printed: Vec<String>,
}

/// Plays cases from power-on. If it is to `record`, it runs to the end even after a mismatch.
pub fn play(
    bench: &Workbench,
    suite: &Suite,
    cases: &[Box<dyn Case>],
    record: bool,
) -> anyhow::Result<Option<Found>> {
    let mut steps = format!("{} 0\n", suite.warm_up);
    // Case n runs from bounds[n] to bounds[n + 1].
    let mut bounds = vec![suite.warm_up];
    let mut end = suite.warm_up;
    for case in cases {
        for step in case.steps() {
            steps += &format!("{} {:x}\n", step.cycles, step.inputs);
            end += step.cycles;
        }
        bounds.push(end);
    }

    let watched = bench.work.exercise.watched;
    let width: usize = watched.iter().map(|&(_, width)| width).sum();
    let mut changes: Vec<(usize, String)> = Vec::new();
    let mut printed = VecDeque::new();
    let (mut index, mut mismatch) = (0, None);
    let ran = bench.icarus.run(bench.simulator(&steps, record)?, |line| {
        let (own, sample) = line.rsplit_once(SAMPLE).unwrap_or((line, ""));
        if !own.is_empty() && !own.starts_with("VCD info") && !own.starts_with("bench.v") {
            printed.push_back(bench.for_the_user(own));
            printed.drain(..printed.len().saturating_sub(MOST_LINES));
        }
        let is_next = |cycle| changes.last().map_or(cycle == 0, |&(last, _)| cycle > last);
        let Some((cycle, bits)) = parse(sample, width).filter(|&(cycle, _)| is_next(cycle)) else {
            return Heard::Nothing;
        };
        changes.push((cycle, bits.into()));
        while mismatch.is_none() && index < cases.len() && bounds[index + 1] <= cycle {
            let span = bounds[index]..bounds[index + 1];
            let trace = Trace { watched, changes: &changes, span, clock_hz: suite.clock_hz };
            mismatch = cases[index].judge(&trace).err();
            index += usize::from(mismatch.is_none());
        }
        if mismatch.is_some() && !record { Heard::Enough } else { Heard::Progress }
    });

    let printed = Vec::from(printed);
    let stopped = match (ran, mismatch) {
        (Ok(()), Some(mismatch)) => return Ok(Some(Found { index, mismatch, printed })),
        (Ok(()), None) if index == cases.len() => return Ok(None),
        (Ok(()), None) => Failure::new(
            Kind::EarlyFinish,
            "the simulation ended before the check was done",
            "Take $finish, $stop and $fatal out of the design; they belong in a test bench.",
        ),
        (Err(error), _) => error.downcast::<Failure>()?,
    };
    bail!(Failure { printed, ..stopped })
}

fn parse(sample: &str, width: usize) -> Option<(usize, &str)> {
    let (cycle, bits) = sample.split_once(' ')?;
    let is_sound = bits.len() == width && bits.bytes().all(|bit| b"01xz".contains(&bit));
    Some((cycle.parse().ok()?, bits)).filter(|_| is_sound)
}
