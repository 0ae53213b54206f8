//! Whole games, a key at a time. The bench stands in for the win checker.

use super::{BOARD_HZ, drawn, games, listed};
use crate::case::{Case, Mismatch, Step, Suite, Verdict, boxed, shortened};
use crate::trace::Trace;
use firmware_model::{Cell, IllegalMove, Player, Position};

const NEW_GAME: u8 = 10;
const LATENCY: usize = 4;
/// A win checker may add two cycles.
const VERDICT_LATENCY: usize = LATENCY + 2;
const CYCLES_PER_KEY: usize = 8;

pub fn suites() -> Vec<Suite> {
    let mut cases = vec![boxed(Keys(Vec::new()))];
    for (position, moves) in games() {
        let refused = Cell::all().filter(|&cell| position.play(cell).is_err());
        let keys = moves.into_iter().chain(refused).map(Cell::number).chain([NEW_GAME]);
        cases.push(boxed(Keys(keys.collect())));
    }
    // These also go on after a refusal, and reach positions by other ways.
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        cases.push(boxed(Keys((0..24).map(|_| random.u8(1..=9)).chain([NEW_GAME]).collect())));
    }
    vec![Suite { clock_hz: BOARD_HZ, warm_up: CYCLES_PER_KEY, cases }]
}

struct Keys(Vec<u8>);

impl Keys {
    /// Each key, with the positions before and after it. A pause comes first, as key 0.
    fn turns(&self) -> impl Iterator<Item = (u8, Position, Position)> {
        [0].iter().chain(&self.0).scan(Position::default(), |position, &key| {
            let before = *position;
            *position = match Cell::new(key) {
                Some(cell) => before.play(cell).unwrap_or(before),
                None => Position::default(),
            };
            Some((key, before, *position))
        })
    }
}

impl Case for Keys {
    fn steps(&self) -> Vec<Step> {
        let step = |cycles, position: Position, key| Step {
            cycles,
            inputs: u32::from(position.encode_winner() << 4 | key),
        };
        let steps = self.turns().flat_map(|(key, before, after)| {
            [
                step(1, before, key),
                step(VERDICT_LATENCY - 1, before, 0),
                step(CYCLES_PER_KEY - VERDICT_LATENCY, after, 0),
            ]
        });
        steps.collect()
    }

    fn story(&self) -> String {
        let name = |&key| if key == NEW_GAME { "10 (new game)".into() } else { format!("{key}") };
        match self.0.len() {
            0 => "power-on, and no key".into(),
            1 => format!("the key {}", name(&self.0[0])),
            _ => format!("the keys {}", listed(self.0.iter().map(name))),
        }
    }

    fn judge(&self, trace: &Trace) -> Verdict {
        for (index, (key, before, after)) in self.turns().enumerate() {
            let settled = index * CYCLES_PER_KEY + LATENCY..(index + 1) * CYCLES_PER_KEY;
            let expected = after.encode();
            let registers = trace.values("position", settled.clone())?;
            if let Some(&got) = registers.iter().find(|&&got| got != expected) {
                let hint = if registers.last() == Some(&expected) {
                    "It comes right in the end, but may be only four cycles late.".into()
                } else {
                    hint(key, before, got)
                };
                let problem = "the position is wrong";
                return Err(Mismatch::new(problem, drawn(expected), drawn(got)).hint(hint));
            }
            let turn = u32::from(after.turn() == Player::O);
            if after.outcome().is_none()
                && trace.values("o_to_move", settled)?.contains(&(1 - turn))
            {
                let said =
                    |turn| format!("o_to_move = {turn} ({}'s turn)", ["X", "O"][turn as usize]);
                let hint = "X starts each game, and only a move that is made passes the turn.";
                let problem = "the turn is wrong";
                return Err(Mismatch::new(problem, said(turn), said(1 - turn)).hint(hint));
            }
        }
        Ok(())
    }

    fn simpler(&self) -> Vec<Box<dyn Case>> {
        shortened(&self.0).map(|keys| boxed(Self(keys))).collect()
    }
}

fn hint(key: u8, before: Position, got: u32) -> String {
    let Some(cell) = Cell::new(key) else { return "A game starts with an empty board.".into() };
    let (side, low_bit) = (before.turn(), 2 * cell.index());
    let place = format!("position[{}:{low_bit}]", low_bit + 1);
    match before.play(cell) {
        Err(IllegalMove::GameOver) => {
            "The game was over. While winner is not 00, a move must do nothing.".into()
        }
        Err(IllegalMove::Taken(_)) => {
            format!("Cell {cell} was taken, so the move must do nothing.")
        }
        Ok(_) if got >> low_bit & 3 == u32::from(side.other().number()) => format!(
            "{side}'s mark was stored as {}'s: {place} must become {:02b}.",
            side.other(),
            side.number()
        ),
        Ok(_) => format!("{place} must become {:02b}, and the rest stay.", side.number()),
    }
}
