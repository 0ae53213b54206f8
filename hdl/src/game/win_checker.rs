use super::{LINES, Marks, cell_set};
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

/// The win checker: eight three-input ANDs for each player, and a test for a full board.
///
/// Its outputs follow `position` by one cycle. A line on a full board is a win. Should both players
/// have a line, which no game reaches, X's counts.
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
    marks: Marks,
    x_lines: Signal<Local, Bits<8>>,
    o_lines: Signal<Local, Bits<8>>,
    /// Each line as a set of cells, with cell 1 in bit 0.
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
            marks: Marks::default(),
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
        self.marks.position.next = self.position.val();
        self.x_lines.next = 0.into();
        self.o_lines.next = 0.into();
        for line in 0..8 {
            if (self.marks.crosses.val() & self.line_cells[line].val())
                == self.line_cells[line].val()
            {
                self.x_lines.next = self.x_lines.val().replace_bit(line, true);
            }
            if (self.marks.noughts.val() & self.line_cells[line].val())
                == self.line_cells[line].val()
            {
                self.o_lines.next = self.o_lines.val().replace_bit(line, true);
            }
        }
        self.complete.d.next = self.x_lines.val() | self.o_lines.val();

        if self.x_lines.val().any() {
            self.verdict.d.next = Winner::X;
        } else if self.o_lines.val().any() {
            self.verdict.d.next = Winner::O;
        } else if (self.marks.crosses.val() | self.marks.noughts.val()).all() {
            self.verdict.d.next = Winner::Tie;
        } else {
            self.verdict.d.next = Winner::Playing;
        }
        self.winner.next = self.verdict.q.val();
        self.lines.next = self.complete.q.val();
    }
}
