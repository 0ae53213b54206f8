//! How the game stands, for the front ends to put into words.
//!
//! It comes from the design's labelled probes. The digits would not do: the score or a lesson can
//! hide them just when they matter.

use firmware_model::{Cell, Outcome, Player, Position, console};
use tictactoe_bench::{Bench, Probes};
use tictactoe_hdl::game::Winner;

/// Long enough to read.
const TAKEN_SHOWN_MS: f64 = 2000.0;

pub struct Status {
    /// From the last cycle in which the winner had caught up with the position.
    probes: Probes,
    moves: Vec<Cell>,
    /// The cell of a refused move, and the cycles for which that is still news.
    taken: Option<(Cell, u64)>,
    taken_cycles: u64,
}

impl Status {
    /// The board has at most one mark.
    pub fn new(bench: &Bench) -> Self {
        let (probes, taken_cycles) = (bench.design().probes(), bench.cycles_in(TAKEN_SHOWN_MS));
        let mut status = Self { probes, moves: Vec::new(), taken: None, taken_cycles };
        status.note_marks(probes.position);
        status
    }

    /// Call it in every cycle.
    pub fn observe(&mut self, probes: &Probes) {
        if probes.changed {
            self.taken = None;
            return;
        }
        if probes.position != self.probes.position {
            self.note_marks(probes.position);
        }
        self.probes = *probes;
        if probes.refused {
            self.taken = Cell::new(probes.cause as u8).map(|cell| (cell, self.taken_cycles));
        } else if let Some((cell, cycles)) = self.taken {
            self.taken = (cycles > 0).then(|| (cell, cycles - 1));
        }
    }

    fn note_marks(&mut self, register: u32) {
        let position = Position::decode(register).unwrap_or_default();
        let is_marked = |cell: &Cell| position.mark(*cell).is_some();
        self.moves.retain(is_marked);
        let new = Cell::all().filter(is_marked).find(|cell| !self.moves.contains(cell));
        self.moves.extend(new);
    }

    pub fn position(&self) -> Position {
        Position::decode(self.probes.position).unwrap_or_default()
    }

    /// This game's, in the order of play.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn outcome(&self) -> Option<Outcome> {
        outcome(&self.probes)
    }

    /// `X to move`, `O wins` and so on.
    pub fn words(&self) -> String {
        console::status(self.position(), self.outcome())
    }

    /// The person's side against the computer.
    pub fn person(&self) -> Option<Player> {
        let side = if self.probes.computer_is_x { Player::O } else { Player::X };
        self.probes.against_computer.then_some(side)
    }

    pub fn is_thinking(&self) -> bool {
        self.probes.thinking
    }

    /// The cell that someone has just tried, although it was taken.
    pub fn taken(&self) -> Option<Cell> {
        self.taken.map(|(cell, _)| cell)
    }

    /// The key that a lesson asks for.
    pub fn lesson(&self) -> Option<char> {
        legend(self.probes.wanted_key)
    }
}

/// The win checker's verdict.
pub fn outcome(probes: &Probes) -> Option<Outcome> {
    match probes.winner {
        Winner::Playing => None,
        Winner::X => Some(Outcome::Win(Player::X)),
        Winner::O => Some(Outcome::Win(Player::O)),
        Winner::Tie => Some(Outcome::Tie),
    }
}

/// An action's code is its key's legend, in hexadecimal; 0 is no key.
pub fn legend(code: u8) -> Option<char> {
    char::from_digit(code.into(), 16).filter(|_| code != 0).map(|digit| digit.to_ascii_uppercase())
}
