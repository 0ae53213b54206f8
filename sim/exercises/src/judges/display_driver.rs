//! Positions, held for as long as it takes to read them.

use super::eye::{self, BLINK, CLOCK_HZ, FINAL_BOARD, GLANCE, LAG, VERDICT_UNTIL};
use super::{drawn, games};
use crate::case::{Case, Step, Suite, Verdict, boxed};
use crate::trace::Trace;
use firmware_model::{Cell, Player, Position};

pub fn suites() -> Vec<Suite> {
    let positions: Vec<Position> = games().into_iter().map(|(position, _)| position).collect();
    let first = |wanted: &dyn Fn(Position) -> bool| positions.iter().copied().find(|&p| wanted(p));
    let mut shown = vec![Position::default()];
    for side in [Player::X, Player::O] {
        shown.extend(Cell::all().filter_map(|cell| first(&|p| p.mark(cell) == Some(side))));
    }
    shown.extend(first(&|p| p.free_cells().count() == 1 && p.outcome().is_none()));
    shown.extend((1..=3).filter_map(|winner| first(&|p| p.encode_winner() == winner)));
    let cases = shown.into_iter().map(|position| boxed(Shown(position))).collect();
    vec![Suite { clock_hz: CLOCK_HZ, warm_up: LAG, cases }]
}

struct Shown(Position);

impl Shown {
    fn cycles(&self) -> usize {
        match (self.0.outcome(), self.0.count(Player::O)) {
            (Some(_), _) => FINAL_BOARD.end,
            (None, 0) => LAG + 3 * GLANCE,
            (None, _) => LAG + BLINK,
        }
    }
}

impl Case for Shown {
    fn steps(&self) -> Vec<Step> {
        let (winner, o_to_move) = (self.0.encode_winner(), self.0.turn() == Player::O);
        let inputs = u32::from(winner) << 19 | u32::from(o_to_move) << 18 | self.0.encode();
        // A new game follows, so that each verdict starts afresh.
        vec![Step { cycles: self.cycles(), inputs }, Step { cycles: LAG, inputs: 0 }]
    }

    fn story(&self) -> String {
        let state = match self.0.outcome() {
            Some(outcome) => format!("winner = {:02b} ({outcome})", self.0.encode_winner()),
            None => format!("player {} to move", self.0.turn().number()),
        };
        format!("{}\n{state}", drawn(self.0.encode()))
    }

    fn judge(&self, trace: &Trace) -> Verdict {
        if self.0.outcome().is_none() {
            return eye::watch(trace, LAG..self.cycles(), self.0, false);
        }
        eye::watch(trace, LAG..VERDICT_UNTIL, self.0, true)?;
        eye::watch(trace, FINAL_BOARD, self.0, false)
    }
}
