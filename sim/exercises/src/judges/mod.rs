//! For each exercise, the cases and how they are judged.

pub mod classic_game;
pub mod display_driver;
pub mod game_control;
pub mod keypad_scanner;
pub mod win_checker;

mod eye;
mod gestures;
mod wires;

use firmware_model::{Cell, LINES, Position};
use std::collections::BTreeSet;

const BOARD_HZ: usize = rust_hdl_bsp_basys3::CLOCK_HZ as usize;

/// Every position that a game can reach, with moves that lead to it. Short games come first.
fn games() -> Vec<(Position, Vec<Cell>)> {
    let mut games = vec![(Position::default(), Vec::new())];
    let mut seen = BTreeSet::new();
    let mut next = 0;
    while let Some((position, moves)) = games.get(next).cloned() {
        let unseen = position.moves().filter(|&(_, after)| seen.insert(after));
        games.extend(unseen.map(|(cell, after)| (after, [&moves[..], &[cell]].concat())));
        next += 1;
    }
    games
}

/// A position register as a board. A cell that holds 11 is drawn as `?`.
fn drawn(register: u32) -> String {
    let cell = |index: u32| [".", "X", "O", "?"][(register >> (2 * index) & 3) as usize];
    [0, 3, 6].map(|first| [first, first + 1, first + 2].map(cell).join(" ")).join("\n")
}

/// A sentence about a finished game.
fn why_it_ended(position: Position) -> String {
    match LINES.into_iter().find_map(|line| Some((position.line_owner(line)?, line))) {
        Some((side, [a, b, c])) => format!("{side} has the line {a}-{b}-{c}."),
        None => "The board is full, and neither side has a line.".into(),
    }
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
