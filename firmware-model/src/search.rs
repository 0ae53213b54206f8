//! Textbook minimax and alpha-beta.
//!
//! A score is from X's side: a win for X is worth one more than the number of cells left free,
//! so quicker wins score higher. A win for O is the negative of that, and a tie is 0. Cells are
//! tried in order 1 to 9, the first best move is kept, and the root counts as a node.

use crate::{Cell, Outcome, Player, Position};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The position's score under best play.
    pub score: i8,
    /// The move to make, or `None` if the game is over.
    pub best: Option<Cell>,
    /// How many positions the search looked at.
    pub nodes: u64,
}

impl Analysis {
    /// How the game ends under best play.
    pub fn outcome(self) -> Outcome {
        match self.score {
            0 => Outcome::Tie,
            1.. => Outcome::Win(Player::X),
            _ => Outcome::Win(Player::O),
        }
    }

    /// How many cells are still free at the end of the game, under best play.
    pub fn cells_left(self) -> usize {
        usize::from(self.score.unsigned_abs().saturating_sub(1))
    }
}

/// Searches the whole game tree.
pub fn minimax(position: Position) -> Analysis {
    let mut analysis = unexpanded(position);
    for (cell, next) in position.moves() {
        consider(&mut analysis, position.turn(), cell, minimax(next));
    }
    analysis
}

/// Finds what [`minimax`] finds, but skips the moves that cannot change the answer.
pub fn alpha_beta(position: Position) -> Analysis {
    within(position, i8::MIN, i8::MAX)
}

/// X is already sure of `alpha` elsewhere, and O of `beta`.
fn within(position: Position, mut alpha: i8, mut beta: i8) -> Analysis {
    let mut analysis = unexpanded(position);
    for (cell, next) in position.moves() {
        consider(&mut analysis, position.turn(), cell, within(next, alpha, beta));
        match position.turn() {
            Player::X => alpha = alpha.max(analysis.score),
            Player::O => beta = beta.min(analysis.score),
        }
        if alpha >= beta {
            break;
        }
    }
    analysis
}

/// Every move that keeps the position's score.
pub fn best_moves(position: Position) -> Vec<Cell> {
    // A test asks about the same few positions again and again, and the early ones are slow.
    static KNOWN: Mutex<BTreeMap<Position, Vec<Cell>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let search = || {
        let score = alpha_beta(position).score;
        let best = position.moves().filter(|&(_, next)| alpha_beta(next).score == score);
        best.map(|(cell, _)| cell).collect()
    };
    known.entry(position).or_insert_with(search).clone()
}

/// A node before any of its moves is tried, which is all there is to a final position.
fn unexpanded(position: Position) -> Analysis {
    let win = 1 + position.free_cells().count() as i8;
    let score = match position.outcome() {
        Some(Outcome::Win(Player::X)) => win,
        Some(Outcome::Win(Player::O)) => -win,
        _ => 0,
    };
    Analysis { score, best: None, nodes: 1 }
}

fn consider(analysis: &mut Analysis, mover: Player, cell: Cell, reply: Analysis) {
    let better = match mover {
        Player::X => reply.score > analysis.score,
        Player::O => reply.score < analysis.score,
    };
    if better || analysis.best.is_none() {
        analysis.score = reply.score;
        analysis.best = Some(cell);
    }
    analysis.nodes += reply.nodes;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn node_counts_match_the_published_ones() {
        assert_eq!(minimax(Position::default()).nodes, 549_946);
        assert_eq!(alpha_beta(Position::default()).nodes, 20_866);
    }

    #[test]
    fn the_searches_agree_on_every_position() {
        for position in Position::reachable() {
            let (full, pruned) = (minimax(position), alpha_beta(position));
            assert_eq!((full.score, full.best), (pruned.score, pruned.best), "{position}");
        }
    }

    #[test]
    fn a_win_now_beats_a_win_later() {
        let position = "... XX. OO.".parse().unwrap();
        assert_eq!(best_moves(position), [Cell::new(6).unwrap()]);
        assert_eq!(alpha_beta(position).cells_left(), 4);
    }
}
