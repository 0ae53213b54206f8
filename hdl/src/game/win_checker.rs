use super::{LINES, cell_set};
use rust_hdl::prelude::*;

/// How the game stands, in two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, LogicState)]
pub enum Winner {
    /// `00`
    Playing,
    /// `01`: player 1.
    X,
    /// `10`: player 2.
    O,
    /// `11`
    Tie,
}

/// Looks for three in a line, and for a full board. Its outputs follow `position` by one cycle.
///
/// A line on a full board is a win. Should both players have a line, which no game reaches, X's
/// counts.
#[derive(LogicBlock, Clone)]
pub struct WinChecker {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// The position register.
    pub position: Signal<In, Bits<18>>,
    /// The verdict.
    pub winner: Signal<Out, Winner>,
    /// The complete lines, from bit 0: three rows, three columns, 1-5-9 and 3-5-7.
    pub lines: Signal<Out, Bits<8>>,
    verdict: DFF<Winner>,
    complete: DFF<Bits<8>>,
    crosses: Signal<Local, Bits<9>>,
    noughts: Signal<Local, Bits<9>>,
    x_lines: Signal<Local, Bits<8>>,
    o_lines: Signal<Local, Bits<8>>,
    line_cells: [Constant<Bits<9>>; 8],
}

impl Default for WinChecker {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            position: Signal::default(),
            winner: Signal::default(),
            lines: Signal::default(),
            verdict: DFF::default(),
            complete: DFF::default(),
            crosses: Signal::default(),
            noughts: Signal::default(),
            x_lines: Signal::default(),
            o_lines: Signal::default(),
            line_cells: LINES.map(|line| cell_set(&line)),
        }
    }
}

impl Logic for WinChecker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, verdict, complete);
        self.crosses.next = 0.into();
        self.noughts.next = 0.into();
        for index in 0..9 {
            self.crosses.next =
                self.crosses.val().replace_bit(index, self.position.val().get_bit(2 * index));
            self.noughts.next =
                self.noughts.val().replace_bit(index, self.position.val().get_bit(2 * index + 1));
        }

        self.x_lines.next = 0.into();
        self.o_lines.next = 0.into();
        for line in 0..8 {
            if (self.crosses.val() & self.line_cells[line].val()) == self.line_cells[line].val() {
                self.x_lines.next = self.x_lines.val().replace_bit(line, true);
            }
            if (self.noughts.val() & self.line_cells[line].val()) == self.line_cells[line].val() {
                self.o_lines.next = self.o_lines.val().replace_bit(line, true);
            }
        }
        self.complete.d.next = self.x_lines.val() | self.o_lines.val();

        if self.x_lines.val().any() {
            self.verdict.d.next = Winner::X;
        } else if self.o_lines.val().any() {
            self.verdict.d.next = Winner::O;
        } else if (self.crosses.val() | self.noughts.val()).all() {
            self.verdict.d.next = Winner::Tie;
        } else {
            self.verdict.d.next = Winner::Playing;
        }
        self.winner.next = self.verdict.q.val();
        self.lines.next = self.complete.q.val();
    }
}
