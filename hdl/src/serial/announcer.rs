use super::Message;
use crate::Action;
use crate::game::Winner;
use rust_hdl::prelude::*;

/// Request flags and a priority encoder: notes what the console has to say, and hands it on a
/// message at a time.
///
/// The game does not wait for a board to be printed. Changes made meanwhile share the next
/// print, which shows a copy taken while the game was settled, and so is one real position.
#[derive(LogicBlock, Clone, Default)]
pub struct Announcer {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// The first tick brings the welcome. By then the line has been idle for a whole frame.
    pub every_125us: Signal<In, Bit>,
    /// Each action of a person.
    pub request: Signal<In, Action>,
    /// A move, an undo or a new game has happened.
    pub changed: Signal<In, Bit>,
    /// An action was refused.
    pub refused: Signal<In, Bit>,
    /// Which: a move on a taken cell, or none for input that was dropped.
    pub cause: Signal<In, Action>,
    /// The position register.
    pub position: Signal<In, Bits<18>>,
    /// It is player 2's turn.
    pub o_to_move: Signal<In, Bit>,
    /// How the game stands.
    pub winner: Signal<In, Winner>,
    /// Four decimal digits.
    pub score: Signal<In, Bits<16>>,
    /// A lesson is complete.
    pub learned: Signal<In, Bit>,
    /// The position, the winner and the score agree.
    pub settled: Signal<In, Bit>,
    /// A message may be handed on.
    pub printer_idle: Signal<In, Bit>,
    /// That message; it lasts one cycle.
    pub message: Signal<Out, Message>,
    /// From a cycle later: the values for its fields.
    pub details: Signal<Out, Bits<18>>,
    /// A line is waiting that must not be shared or overtaken: any but a board.
    pub backlog: Signal<Out, Bit>,
    greeted: DFF<Bit>,
    welcome_due: DFF<Bit>,
    board_due: DFF<Bit>,
    taken_due: DFF<Bit>,
    score_due: DFF<Bit>,
    keypad_due: DFF<Bit>,
    /// The status that belongs under the board being printed.
    status_due: DFF<Message>,
    taken_cell: DFF<Bits<4>>,
    chosen: DFF<Message>,
    copy: DFF<Bits<18>>,
}

impl Logic for Announcer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, greeted, welcome_due, board_due, taken_due, score_due, keypad_due);
        dff_setup!(self, clock, status_due, taken_cell, chosen, copy);

        self.chosen.d.next = Message::None;
        if self.printer_idle.val() && self.settled.val() {
            if self.status_due.q.val() != Message::None {
                self.chosen.d.next = self.status_due.q.val();
            } else if self.welcome_due.q.val() {
                self.chosen.d.next = Message::Welcome;
            } else if self.board_due.q.val() {
                self.chosen.d.next = Message::Board;
            } else if self.taken_due.q.val() {
                self.chosen.d.next = Message::Taken;
            } else if self.score_due.q.val() {
                self.chosen.d.next = Message::Score;
            } else if self.keypad_due.q.val() {
                self.chosen.d.next = Message::Keypad;
            }
        }

        // A cycle later. The game is still as it was: an action takes effect a cycle after
        // `settled` has fallen.
        if self.chosen.q.val() != Message::None {
            self.status_due.d.next = Message::None;
        }
        match self.chosen.q.val() {
            Message::Welcome => {
                self.welcome_due.d.next = false;
                self.board_due.d.next = true;
            }
            Message::Board => {
                self.board_due.d.next = false;
                self.copy.d.next = self.position.val();
                match self.winner.val() {
                    Winner::X => self.status_due.d.next = Message::XWins,
                    Winner::O => self.status_due.d.next = Message::OWins,
                    Winner::Tie => self.status_due.d.next = Message::Tie,
                    Winner::Playing => {
                        self.status_due.d.next = Message::XToMove;
                        if self.o_to_move.val() {
                            self.status_due.d.next = Message::OToMove;
                        }
                    }
                }
            }
            Message::Taken => {
                self.taken_due.d.next = false;
                self.copy.d.next = bit_cast::<18, 4>(self.taken_cell.q.val());
            }
            Message::Score => {
                self.score_due.d.next = false;
                self.copy.d.next = bit_cast::<18, 16>(self.score.val());
            }
            Message::Keypad => self.keypad_due.d.next = false,
            _ => {}
        }

        self.greeted.d.next = self.greeted.q.val() || self.every_125us.val();
        if self.request.val() == Action::PrintHelp
            || (self.every_125us.val() && !self.greeted.q.val())
        {
            self.welcome_due.d.next = true;
        }
        if self.request.val() == Action::PrintBoard || self.changed.val() {
            self.board_due.d.next = true;
        }
        if self.refused.val() {
            self.taken_due.d.next = true;
            self.taken_cell.d.next = self.cause.val().into();
        }
        if self.request.val() == Action::ShowScore {
            self.score_due.d.next = true;
        }
        if self.learned.val() {
            self.keypad_due.d.next = true;
        }
        self.message.next = self.chosen.q.val();
        self.details.next = self.copy.q.val();
        self.backlog.next = self.welcome_due.q.val()
            || self.taken_due.q.val()
            || self.score_due.q.val()
            || self.keypad_due.q.val();
    }
}
