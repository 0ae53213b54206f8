//! Every position, and its verdict.

use super::{BOARD_HZ, drawn, games, listed, why_it_ended};
use crate::case::{Case, Mismatch, Step, Suite, Verdict, boxed};
use crate::trace::Trace;
use firmware_model::{Cell, Player, Position};

const LATENCY: usize = 2;
/// Long enough to tell a late verdict from a wrong one.
const CYCLES: usize = 6;

pub fn suites() -> Vec<Suite> {
    let cases = games().into_iter().map(|(position, _)| boxed(Board(position))).collect();
    vec![Suite { clock_hz: BOARD_HZ, warm_up: CYCLES, cases }]
}

struct Board(Position);

impl Case for Board {
    fn steps(&self) -> Vec<Step> {
        vec![Step { cycles: CYCLES, inputs: self.0.encode() }]
    }

    fn story(&self) -> String {
        let register = self.0.encode();
        let cells = (0..9).rev().map(|index| format!("{:02b}", register >> (2 * index) & 3));
        format!("{}\nposition = 18'b{}", drawn(register), cells.collect::<Vec<_>>().join("_"))
    }

    fn judge(&self, trace: &Trace) -> Verdict {
        let expected = u32::from(self.0.encode_winner());
        let verdicts = trace.values("winner", LATENCY..CYCLES)?;
        let Some(&got) = verdicts.iter().find(|&&got| got != expected) else { return Ok(()) };
        let mismatch = |problem| Mismatch::new(problem, described(expected), described(got));
        if verdicts.last() == Some(&expected) {
            let hint = "It comes right in the end, but may be only two cycles late.";
            return Err(mismatch("the verdict is late").hint(hint));
        }
        Err(mismatch("the verdict is wrong").hint(self.hint(expected, got)))
    }
}

impl Board {
    fn hint(&self, expected: u32, got: u32) -> String {
        let position = self.0;
        let cells_of = |side| listed(Cell::all().filter(|&cell| position.mark(cell) == Some(side)));
        let mut hint = match (position.outcome(), got) {
            (Some(_), _) => why_it_ended(position),
            (None, 3) => "A tie needs a mark in all nine cells.".into(),
            (None, _) => {
                let side = if got == 1 { Player::X } else { Player::O };
                match position.count(side) {
                    0 => format!("{side} has no mark. Three empty cells are not a line."),
                    _ => format!("{side} has no line, only the cells {}.", cells_of(side)),
                }
            }
        };
        if got == expected & 1 {
            hint += " The verdict's upper bit is missing: does it pass through a 1-bit signal?";
        }
        hint
    }
}

fn described(winner: u32) -> String {
    let meaning = ["the game goes on", "X wins", "O wins", "a tie"][winner as usize];
    format!("winner = {winner:02b} ({meaning})")
}
