//! Plays a trial in Icarus, and hands it the outputs as they are printed.

use super::workbench::{BENCH, MOST_LINES, Outcome, Workbench, for_the_user};
use tictactoe_exercises::{Failure, Kind, Levels, Player, Recording, Stop, Trial};
use tictactoe_toolchain::process::Heard;

/// As `player.v` prints it, at the start of a line.
const SAMPLE: &str = "@check ";

pub struct Simulator<'a> {
    pub bench: Workbench<'a>,
    pub may_record: bool,
}

impl Player for Simulator<'_> {
    type Error = anyhow::Error;

    fn play(&mut self, trial: &mut Trial, record: bool) -> Outcome<Recording> {
        let (answer, record) = (self.bench.answer, record && self.may_record);
        let steps = trial.steps().iter().map(|step| format!("{} {:x}\n", step.cycles, step.inputs));
        let steps: String = steps.collect();
        let width = answer.exercise.watched_bits() as usize;
        let (mut printed, mut next_cycle) = (Vec::new(), 0);
        let ran = self.bench.simulate(trial.clock(), &steps, record, |line| {
            let Some((cycle, levels)) = parse(line, width).filter(|it| it.0 >= next_cycle) else {
                if !line.is_empty() && !line.starts_with("VCD info") && !line.starts_with(BENCH) {
                    printed.push(for_the_user(answer, line));
                    printed.drain(..printed.len().saturating_sub(MOST_LINES));
                }
                return Heard::Nothing;
            };
            next_cycle = cycle + 1;
            trial.observe(cycle, levels);
            // A recording is whole only if Icarus ends by itself.
            if trial.is_over() && !record { Heard::Enough } else { Heard::Progress }
        });
        let failure = match ran {
            Ok(()) if trial.is_over() => {
                let vcd = if record { self.bench.recording() } else { None };
                return Ok(Recording { printed, vcd });
            }
            Ok(()) => Failure::new(
                Kind::EarlyFinish,
                "the simulation ended before the check was done",
                "Take $finish, $stop and $fatal out of the design. They belong in a test bench.",
            ),
            Err(Stop::Design(failure)) if failure.printed.is_empty() => *failure,
            Err(other) => return Err(other),
        };
        Err(Failure { printed, ..failure }.into())
    }
}

fn parse(line: &str, width: usize) -> Option<(u64, Levels)> {
    let (cycle, bits) = line.strip_prefix(SAMPLE)?.split_once(' ')?;
    let mask = |level| bits.bytes().fold(0, |mask, bit| mask << 1 | u32::from(bit == level));
    let levels = Levels { high: mask(b'1'), unknown: mask(b'x'), floating: mask(b'z') };
    let is_sound = bits.len() == width && bits.bytes().all(|bit| b"01xz".contains(&bit));
    Some((cycle.parse::<u32>().ok()?.into(), levels)).filter(|_| is_sound)
}
