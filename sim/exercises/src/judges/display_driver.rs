//! Positions, held for as long as it takes to read them.

use super::display::{
    BLINK, BLINK_MS, FINAL_BOARD, FINAL_BOARD_MS, GLANCE_MS, LAG_MS, Sight, VERDICT,
    VERDICT_UNTIL_MS,
};
use super::games::first;
use super::refresh::{self, REFRESH};
use crate::case::{Case, Step, Suite, boxed};
use crate::clock::Clock;
use crate::mismatch::{Figure, Verdict};
use crate::sheet::{Requirement, Sheet};
use crate::trace::Trace;
use firmware_model::{Cell, Player, Position};
use std::ops::Range;

const TURN: Requirement = "The leftmost digit shows whose turn it is.";
const CELLS: Requirement = "Each mark is on its own segment, and X's marks are solid.";
pub const REQUIREMENTS: &[Requirement] = &[REFRESH, TURN, CELLS, BLINK, VERDICT, FINAL_BOARD];

pub fn suites(clock: Clock) -> Vec<Suite> {
    let mut shown = vec![first(|_| true)];
    for side in [Player::X, Player::O] {
        shown.extend(Cell::all().map(|cell| first(|p| p.mark(cell) == Some(side))));
    }
    shown.push(first(|p| p.free_cells().count() == 1 && p.outcome().is_none()));
    shown.extend((1..=3).map(|winner| first(|p| p.encode_winner() == winner)));
    let cases = shown.into_iter().flatten().map(|game| boxed(Shown(game.0))).collect();
    vec![Suite { clock, warm_up: clock.ms(LAG_MS), cases }]
}

struct Shown(Position);

impl Shown {
    fn milliseconds(&self) -> u64 {
        match (self.0.outcome(), self.0.count(Player::O)) {
            (Some(_), _) => FINAL_BOARD_MS.end,
            (None, 0) => LAG_MS + 3 * GLANCE_MS,
            (None, _) => LAG_MS + BLINK_MS,
        }
    }
}

impl Case for Shown {
    fn steps(&self, clock: Clock) -> Vec<Step> {
        let (winner, o_to_move) = (self.0.encode_winner(), self.0.turn() == Player::O);
        let inputs = u32::from(winner) << 19 | u32::from(o_to_move) << 18 | self.0.encode();
        let step = |ms, inputs| Step { cycles: clock.ms(ms), inputs };
        // A new game follows, so that each verdict starts afresh.
        vec![step(self.milliseconds(), inputs), step(LAG_MS, 0)]
    }

    fn story(&self) -> String {
        let state = match self.0.outcome() {
            Some(outcome) => format!("winner = {:02b} ({outcome})", self.0.encode_winner()),
            None => format!("player {} to move", self.0.turn().number()),
        };
        format!("{}\n{state}", Figure::Board(self.0.encode()))
    }

    fn figure(&self) -> Option<Figure> {
        Some(Figure::Board(self.0.encode()))
    }

    fn judge(&self, trace: &Trace, sheet: &mut Sheet) -> Verdict {
        let mut watch = |ms: Range<u64>, verdict, requirements| {
            let cycles = trace.clock.ms(ms.start)..trace.clock.ms(ms.end);
            let sight = Sight { cycles, position: self.0, verdict, requirements, rule: None };
            sight.watch(trace, sheet).map(drop)
        };
        if self.0.outcome().is_none() {
            return watch(LAG_MS..self.milliseconds(), false, [TURN, CELLS]);
        }
        watch(LAG_MS..VERDICT_UNTIL_MS, true, [VERDICT; 2])?;
        watch(FINAL_BOARD_MS, false, [FINAL_BOARD; 2])
    }

    fn judge_start(&self, trace: &Trace, sheet: &mut Sheet) -> Verdict {
        refresh::judge_speed(trace, sheet)
    }
}
