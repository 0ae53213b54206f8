use super::{NUMERALS, pattern};
use crate::game::{Marks, Winner};
use rust_hdl::prelude::*;

/// The segment decoder: what the digits and the LEDs show of a game. Combinational.
///
/// The leftmost digit is the player to move. The other three are the board's columns, with the
/// rows on segments a, g and d. A finished game alternates its verdict with its board.
#[derive(LogicBlock, Clone)]
pub struct GameView {
    /// The position register.
    pub position: Signal<In, Bits<18>>,
    /// It is player 2's turn.
    pub o_to_move: Signal<In, Bit>,
    /// How the game stands.
    pub winner: Signal<In, Winner>,
    /// O's marks are in the lit half of their blink.
    pub noughts_lit: Signal<In, Bit>,
    /// A finished game shows its verdict, not its board.
    pub verdict_due: Signal<In, Bit>,
    /// A move was refused a moment ago.
    pub refusal: Signal<In, Bit>,
    /// The scanner sees a closed contact.
    pub contact: Signal<In, Bit>,
    /// Which digit; 3 is the leftmost.
    pub digit: Signal<In, Bits<2>>,
    /// That digit's pattern.
    pub pattern: Signal<Out, Bits<8>>,
    /// Cell n on bit 16 - n, above its switch, and `contact` on bit 0.
    pub leds: Signal<Out, Bits<16>>,
    marks: Marks,
    /// The cells whose marks show now.
    lit: Signal<Local, Bits<9>>,
    one: Constant<Bits<8>>,
    two: Constant<Bits<8>>,
    /// "tIE", by digit.
    tie: [Constant<Bits<8>>; 4],
}

impl Default for GameView {
    fn default() -> Self {
        Self {
            position: Signal::default(),
            o_to_move: Signal::default(),
            winner: Signal::default(),
            noughts_lit: Signal::default(),
            verdict_due: Signal::default(),
            refusal: Signal::default(),
            contact: Signal::default(),
            digit: Signal::default(),
            pattern: Signal::default(),
            leds: Signal::default(),
            marks: Marks::default(),
            lit: Signal::default(),
            one: Constant::new(pattern(NUMERALS[1])),
            two: Constant::new(pattern(NUMERALS[2])),
            tie: ["", "adefg", "bc", "defg"].map(|segments| Constant::new(pattern(segments))),
        }
    }
}

impl Logic for GameView {
    #[hdl_gen]
    fn update(&mut self) {
        self.marks.position.next = self.position.val();
        self.lit.next = self.marks.crosses.val();
        if self.noughts_lit.val() {
            self.lit.next = self.marks.crosses.val() | self.marks.noughts.val();
        }
        self.leds.next = bit_cast::<16, 1>(self.contact.val().into());
        for index in 0..9 {
            self.leds.next = self.leds.val().replace_bit(15 - index, self.lit.val().get_bit(index));
        }

        self.pattern.next = 0.into();
        for column in 0..3 {
            if self.digit.val().index() == 2 - column {
                self.pattern.next =
                    self.pattern.val().replace_bit(0, self.lit.val().get_bit(column));
                self.pattern.next =
                    self.pattern.val().replace_bit(6, self.lit.val().get_bit(column + 3));
                self.pattern.next =
                    self.pattern.val().replace_bit(3, self.lit.val().get_bit(column + 6));
            }
        }

        if self.winner.val() == Winner::Playing {
            if self.digit.val() == 3 {
                self.pattern.next = self.one.val();
                if self.o_to_move.val() {
                    self.pattern.next = self.two.val();
                }
            }
        } else if self.verdict_due.val() {
            match self.winner.val() {
                Winner::X => self.pattern.next = self.one.val(),
                Winner::O => self.pattern.next = self.two.val(),
                _ => {
                    for index in 0..4 {
                        if self.digit.val().index() == index {
                            self.pattern.next = self.tie[index].val();
                        }
                    }
                }
            }
        }
        self.pattern.next =
            self.pattern.val().replace_bit(7, self.refusal.val() && self.digit.val() == 3);
    }
}
