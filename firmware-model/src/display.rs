//! What the four digits and the LEDs show.
//!
//! A digit is a byte with a bit set for each lit segment: a in bit 0 to g in bit 6, then the
//! point. Digits are listed from the left.

use crate::{Cell, Outcome, Player, Position, Score};

/// The decimal point.
pub const POINT: u8 = 0x80;

/// Where the display is in its slow rhythms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// O's marks are in the lit half of their blink.
    pub noughts_lit: bool,
    /// A finished game shows its verdict, not its board.
    pub verdict_due: bool,
    /// A move was refused in the last half second.
    pub refusal: bool,
}

impl Moment {
    /// Just after the position has changed.
    pub const FRESH: Self = Self { noughts_lit: true, verdict_due: true, refusal: false };
}

/// The segments of a character: a numeral, `A`, `E`, `I`, `P` or `t`. Any other is blank.
pub fn glyph(character: char) -> u8 {
    let segments = match character {
        '0' => "abcdef",
        '1' | 'I' => "bc",
        '2' => "abdeg",
        '3' => "abcdg",
        '4' => "bcfg",
        '5' => "acdfg",
        '6' => "acdefg",
        '7' => "abc",
        '8' => "abcdefg",
        '9' => "abcdfg",
        'A' => "abcefg",
        'E' => "adefg",
        'P' => "abefg",
        't' => "defg",
        _ => "",
    };
    segments.bytes().map(segment).sum()
}

fn segment(name: u8) -> u8 {
    1 << (name - b'a')
}

fn spell(text: &str) -> [u8; 4] {
    let mut characters = text.chars();
    std::array::from_fn(|_| characters.next().map_or(0, glyph))
}

fn is_lit(position: Position, cell: Cell, noughts_lit: bool) -> bool {
    position.mark(cell).is_some_and(|mark| mark == Player::X || noughts_lit)
}

/// The digits that announce how a game ended.
pub fn verdict(outcome: Outcome) -> [u8; 4] {
    spell(match outcome {
        Outcome::Win(Player::X) => "1111",
        Outcome::Win(Player::O) => "2222",
        Outcome::Tie => "tIE",
    })
}

/// The digits for a game, running or finished.
pub fn game(position: Position, moment: Moment) -> [u8; 4] {
    let mut digits = [0; 4];
    for cell in Cell::all().filter(|&cell| is_lit(position, cell, moment.noughts_lit)) {
        digits[1 + cell.index() % 3] |= segment(b"agd"[cell.index() / 3]);
    }
    match position.outcome() {
        None => digits[0] = glyph(char::from(b'0' + position.turn().number())),
        Some(outcome) if moment.verdict_due => digits = verdict(outcome),
        Some(_) => {}
    }
    if moment.refusal {
        digits[0] |= POINT;
    }
    digits
}

/// The digits for the score.
pub fn score(score: Score) -> [u8; 4] {
    let mut digits = spell(&format!("{:02}{:02}", score.left, score.right));
    digits[1] |= POINT;
    digits
}

/// The digits that ask for a key while the keypad's wiring is being learned.
pub fn prompt(key: char) -> [u8; 4] {
    spell(&format!("P  {key}"))
}

/// `led[15:0]`, with no keypad contact closed: cell n is on `led[16-n]`.
pub fn leds(position: Position, noughts_lit: bool) -> u16 {
    let lit = Cell::all().filter(|&cell| is_lit(position, cell, noughts_lit));
    lit.map(|cell| 1 << (16 - cell.number())).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_a_digit_and_noughts_blink() {
        let position = "X.. .O. X..".parse().unwrap();
        assert_eq!(game(position, Moment::FRESH), [0b101_1011, 0b000_1001, 0b100_0000, 0]);
        let off = Moment { noughts_lit: false, ..Moment::FRESH };
        assert_eq!(game(position, off), [0b101_1011, 0b000_1001, 0, 0]);
        assert_eq!(leds(position, false), 0b1000_0010_0000_0000);
    }
}
