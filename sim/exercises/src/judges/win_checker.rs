//! Every position, and its verdict.

use super::games::{GAMES, listed, why_it_ended};
use crate::case::{Case, Step, Suite, boxed};
use crate::clock::Clock;
use crate::mismatch::{Figure, Mismatch, Verdict};
use crate::sheet::{Requirement, Sheet};
use crate::trace::Trace;
use firmware_model::{Cell, LINES, Player, Position};

const GOES_ON: Requirement = "With no line and a free cell, the game goes on.";
const ROWS: Requirement = "Three in a row win, for X and for O.";
const COLUMNS: Requirement = "Three in a column win, for X and for O.";
const DIAGONALS: Requirement = "Three in a diagonal win, for X and for O.";
const TIE: Requirement = "A full board with no line is a tie.";
const LAST_MOVE: Requirement = "A line on a full board is a win.";
const IN_TIME: Requirement = "The verdict is at most two cycles late.";
pub const REQUIREMENTS: &[Requirement] =
    &[GOES_ON, ROWS, COLUMNS, DIAGONALS, TIE, LAST_MOVE, IN_TIME];

const ONE_BIT: &str = "winner[1] is never 1, in any position. Does it pass through a 1-bit signal?";

const LATENCY: u64 = 2;
/// Long enough to tell a late verdict from a wrong one.
const CYCLES: u64 = 6;

pub fn suites(_: Clock) -> Vec<Suite> {
    let cases = GAMES.iter().map(|&(position, _)| boxed(Board(position))).collect();
    vec![Suite { clock: Clock::BOARD, warm_up: CYCLES, cases }]
}

struct Board(Position);

impl Case for Board {
    fn steps(&self, _: Clock) -> Vec<Step> {
        vec![Step { cycles: CYCLES, inputs: self.0.encode() }]
    }

    fn story(&self) -> String {
        let register = self.0.encode();
        let cells = (0..9).rev().map(|index| format!("{:02b}", register >> (2 * index) & 3));
        let bits = cells.collect::<Vec<_>>().join("_");
        format!("{}\nposition = 18'b{bits}", Figure::Board(register))
    }

    fn figure(&self) -> Option<Figure> {
        Some(Figure::Board(self.0.encode()))
    }

    fn judge(&self, trace: &Trace, sheet: &mut Sheet) -> Verdict {
        let expected = u32::from(self.0.encode_winner());
        let verdicts = trace.runs("winner", LATENCY..CYCLES)?;
        if verdicts.iter().any(|run| run.value > 1) {
            sheet.refute(ONE_BIT);
        }
        let comes_right = verdicts.last().is_some_and(|run| run.value == expected);
        if comes_right {
            sheet.judge(self.requirement(), || Ok(()));
        }
        sheet.judge(if comes_right { IN_TIME } else { self.requirement() }, || {
            let Some(got) = verdicts.iter().find(|run| run.value != expected) else {
                return Ok(());
            };
            let lane = vec![(LATENCY..CYCLES, format!("{expected:02b}"))];
            let wave = trace.wave("winner", 0..CYCLES, got.cycles.clone(), lane);
            let mismatch =
                |problem| Mismatch::new(problem, described(expected), described(got.value));
            if comes_right {
                let hint = "It comes right in the end, but may be only two cycles late.";
                return Err(mismatch("the verdict is late").hint(hint).wave(wave));
            }
            let mut mismatch = mismatch("the verdict is wrong").hint(self.hint(got.value));
            mismatch.theories.extend(Some(ONE_BIT).filter(|_| expected > 1));
            Err(mismatch.wave(wave))
        });
        Ok(())
    }
}

impl Board {
    fn requirement(&self) -> Requirement {
        let line = LINES.into_iter().find(|&line| self.0.line_owner(line).is_some());
        match (line, self.0.free_cells().count()) {
            (None, 0) => TIE,
            (None, _) => GOES_ON,
            (Some(_), 0) => LAST_MOVE,
            (Some([a, b, _]), _) if a.abs_diff(b) == 1 => ROWS,
            (Some([a, b, _]), _) if a.abs_diff(b) == 3 => COLUMNS,
            (Some(_), _) => DIAGONALS,
        }
    }

    fn hint(&self, got: u32) -> String {
        let position = self.0;
        let side = if got == 1 { Player::X } else { Player::O };
        let cells = listed(Cell::all().filter(|&cell| position.mark(cell) == Some(side)));
        match (position.outcome(), got) {
            (Some(_), _) => why_it_ended(position),
            (None, 3) => "A tie needs a mark in all nine cells.".into(),
            _ if cells.is_empty() => {
                format!("{side} has no mark. Three empty cells are not a line.")
            }
            _ => format!("{side} has no line, only the cells {cells}."),
        }
    }
}

fn described(winner: u32) -> String {
    let meaning = ["the game goes on", "X wins", "O wins", "a tie"][winner as usize];
    format!("winner = {winner:02b} ({meaning})")
}
