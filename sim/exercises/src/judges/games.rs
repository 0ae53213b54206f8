//! The games that the cases are made of, and words for them.

use firmware_model::{Cell, LINES, Position};
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Every position that a game can reach, with moves that lead to it. Short games come first.
pub static GAMES: LazyLock<Vec<(Position, Vec<Cell>)>> = LazyLock::new(|| {
    let mut games = vec![(Position::default(), Vec::new())];
    let mut seen = BTreeSet::new();
    let mut next = 0;
    while let Some((position, moves)) = games.get(next).cloned() {
        let unseen = position.moves().filter(|&(_, after)| seen.insert(after));
        games.extend(unseen.map(|(cell, after)| (after, [&moves[..], &[cell]].concat())));
        next += 1;
    }
    games
});

/// The shortest game whose position is wanted.
pub fn first(wanted: impl Fn(Position) -> bool) -> Option<&'static (Position, Vec<Cell>)> {
    GAMES.iter().find(|(position, _)| wanted(*position))
}

/// A sentence about a finished game.
pub fn why_it_ended(position: Position) -> String {
    match LINES.into_iter().find_map(|line| Some((position.line_owner(line)?, line))) {
        Some((side, [a, b, c])) => format!("{side} has the line {a}-{b}-{c}."),
        None => "The board is full, and neither side has a line.".into(),
    }
}

pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
