//! A position as nine characters of text, in reading order.

mod layout;

use crate::{Cell, Player, Position};
use std::fmt;
use std::str::FromStr;

/// Why a text is not a position that a game can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// It has this many cells, not nine.
    #[error("wrong length: a position has 9 cells, and this has {0}; write an empty cell as '.'")]
    WrongLength(usize),
    /// This character is neither a cell nor a separator.
    #[error("unknown character {0:?}: write X, O, or '.' for an empty cell")]
    UnknownCharacter(char),
    /// The sides cannot have taken turns.
    #[error(
        "impossible counts: {x} X and {o} O; X starts, so X has as many marks as O, or one more"
    )]
    ImpossibleCounts {
        /// The number of crosses.
        x: usize,
        /// The number of noughts.
        o: usize,
    },
    /// Both sides have a line.
    #[error("two winners: X and O both have three in a line; a game ends with the first line")]
    TwoWinners,
    /// The other side moved after this one had won.
    #[error("a move was made after {0} had won; take {other}'s last mark away", other = .0.other())]
    MoveAfterWin(Player),
}

impl FromStr for Position {
    type Err = PositionError;

    /// Reads `X`, `O` or `0`, and `.`, `-`, `_`, `b` or the cell's own number for empty, in either
    /// case. The cells may be in a row, a list or a drawn grid; blanks are empty cells where the
    /// layout shows which they are.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let marks = (1..)
            .zip(layout::cells(text)?)
            .map(|(number, c)| match c.to_ascii_lowercase() {
                'x' => Ok(Some(Player::X)),
                'o' | '0' => Ok(Some(Player::O)),
                '.' | '-' | '_' | 'b' => Ok(None),
                _ if c.to_digit(10) == Some(number) => Ok(None),
                _ => Err(PositionError::UnknownCharacter(c)),
            })
            .collect::<Result<Vec<_>, _>>()?;
        let length = marks.len();
        let marks = marks.try_into().map_err(|_| PositionError::WrongLength(length))?;
        check_reachable(Self::from_marks(marks))
    }
}

fn check_reachable(position: Position) -> Result<Position, PositionError> {
    let (x, o) = (position.count(Player::X), position.count(Player::O));
    if x != o && x != o + 1 {
        Err(PositionError::ImpossibleCounts { x, o })
    } else if position.has_line(Player::X) && position.has_line(Player::O) {
        Err(PositionError::TwoWinners)
    } else if position.has_line(position.turn()) {
        Err(PositionError::MoveAfterWin(position.turn()))
    } else {
        Ok(position)
    }
}

impl fmt::Display for Position {
    /// Writes nine characters: `X`, `O` or `.`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::all().try_for_each(|cell| match self.mark(cell) {
            Some(player) => write!(f, "{player}"),
            None => f.write_str("."),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_reachable_boards_parse() {
        let boards = (0..1 << 18).filter_map(Position::decode);
        let parsed = boards.filter_map(|board| board.to_string().parse::<Position>().ok());
        assert_eq!(parsed.collect::<std::collections::BTreeSet<_>>(), Position::reachable());
    }

    #[test]
    fn every_spelling_reads_alike() {
        for text in [
            "x0-/_X_/bB.",
            "\u{feff}X|o|.\r\n.|x|.\r\n.|.|.\r\n",
            "'x',\"o\",b,b,x,b,b,b,b",
            "XO-\n-X-\n---\n\n\n",
            "x,o,b,b,x,b,b,b,b,negative,\r\n",
            "XO\n X\n\n",
            "XO\n---\n X\n---",
            "---\nXO \n X \n   \n---\n",
            "X O\n  X\n     ",
            "```text\nX,O,\n  \n,X,\n,,\n```\n",
            "XO  X    ",
            "XO / X /   ",
            "x,o,,,x,,,,",
            "X\tO\t\r\tX\t\r\t\t\r",
            "[\n  \"XO \",\n  \" X \",\n  \"   \"\n]\n",
            "[['X', 'O', ' '],\n ['', 'X', None],\n [null, '', '']]",
            "| X | O |   |\n|---|---|---|\n|   | X |   |\n|   |   |   |",
            "┌───┬───┬───┐\n│ X │ O │ 3 │\n│ 4 │ X │ 6 │\n│ 7 │ 8 │ 9 │\n└───┴───┴───┘",
        ] {
            assert_eq!(
                text.parse().map(|p: Position| p.to_string()),
                Ok("XO..X....".into()),
                "{text}"
            );
        }
    }

    #[test]
    fn every_position_is_read_back_from_each_drawing() {
        for position in Position::reachable() {
            let rows = |empty: &str, between: &str| {
                let cells: Vec<_> = position.to_string().chars().map(String::from).collect();
                cells.chunks(3).map(|row| row.join(between).replace('.', empty)).collect::<Vec<_>>()
            };
            let printed = crate::console::board(position, position.outcome());
            for text in [
                printed.trim_end().rsplit_once('\n').unwrap().0.into(),
                printed.replace('\n', "\r\n"),
                rows(" ", "").join("\n"),
                rows("-", "").join("\n"),
                rows(" ", "").join("\n---\n"),
                rows("-", "").join("\n---\n"),
                rows(" ", "").join("/---/"),
                rows(" ", "|").join("\n-----\n"),
                rows(" ", " | ").join("\n---------\n"),
                rows("", ",").join("\n"),
                format!("{:?}", rows(" ", "")),
                format!("{:#?}", rows(" ", "")),
            ] {
                assert_eq!(text.parse(), Ok(position), "{text:?}");
            }
        }
    }

    #[test]
    fn a_layout_with_two_readings_is_refused() {
        for text in ["X O\nX\n\n", "XO \n---\n X \n\n", " XO \n---\n  X \n---\n    ", "X.. .O. X"] {
            assert!(
                matches!(text.parse::<Position>(), Err(PositionError::WrongLength(_))),
                "{text}"
            );
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (text, error) in [
            ("XO", PositionError::WrongLength(2)),
            ("XO?......", PositionError::UnknownCharacter('?')),
            ("XX.......", PositionError::ImpossibleCounts { x: 2, o: 0 }),
            ("XXXOOO...", PositionError::TwoWinners),
            ("XXXOO.O..", PositionError::MoveAfterWin(Player::X)),
            ("OOOXX.XX.", PositionError::MoveAfterWin(Player::O)),
        ] {
            assert_eq!(text.parse::<Position>(), Err(error));
        }
    }
}
