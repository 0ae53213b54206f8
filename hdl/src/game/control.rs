use super::Winner;
use crate::Action;
use rust_hdl::prelude::*;

/// Holds the position and the turn, and applies the rules to each action.
///
/// An action takes effect at the next edge. A move on a taken cell changes nothing, and once
/// there is a winner only a new game does anything. The [`WinChecker`](super::WinChecker) needs
/// a cycle to see a move, so leave one idle cycle between actions.
#[derive(LogicBlock, Clone, Default)]
pub struct GameControl {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// Lasts one cycle.
    pub action: Signal<In, Action>,
    /// From the win checker.
    pub winner: Signal<In, Winner>,
    /// The number of the cell that an undo empties. With 0, an undo does nothing.
    pub last_cell: Signal<In, Bits<4>>,
    /// Cell n in bits `[2n-1:2n-2]`: `00` empty, `01` player 1 (X), `10` player 2 (O).
    pub position: Signal<Out, Bits<18>>,
    /// It is player 2's turn.
    pub o_to_move: Signal<Out, Bit>,
    /// The last cycle's action was a move, an undo or a new game.
    pub changed: Signal<Out, Bit>,
    /// The last cycle's action was a move on a taken cell.
    pub refused: Signal<Out, Bit>,
    /// The last cycle's action, which `changed` or `refused` is about.
    pub cause: Signal<Out, Action>,
    marks: DFF<Bits<18>>,
    turn: DFF<Bit>,
    did_change: DFF<Bit>,
    did_refuse: DFF<Bit>,
    last_action: DFF<Action>,
    code: Signal<Local, Bits<4>>,
    new_game: Signal<Local, Bits<4>>,
    agreeing: Signal<Local, Bits<4>>,
    playing: Signal<Local, Bit>,
    placing: Signal<Local, Bit>,
    names_a_cell: Signal<Local, Bit>,
    /// The cell that gets a mark, if any.
    filling: Signal<Local, Bits<9>>,
    undoing: Signal<Local, Bit>,
    x_to_move: Signal<Local, Bit>,
    next_marks: Signal<Local, Bits<18>>,
}

impl Logic for GameControl {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, marks, turn, did_change, did_refuse, last_action);
        self.code.next = self.action.val().into();
        self.playing.next = self.winner.val() == Winner::Playing;
        self.x_to_move.next = !self.turn.q.val();
        self.undoing.next =
            self.playing.val() && self.action.val() == Action::Undo && self.last_cell.val().any();

        self.names_a_cell.next = false;
        self.filling.next = 0.into();
        self.next_marks.next = self.marks.q.val();
        for index in 0..9 {
            if self.code.val().index() == index + 1 {
                self.names_a_cell.next = true;
            }
            if self.playing.val()
                && self.code.val().index() == index + 1
                && !self.marks.q.val().get_bits::<2>(2 * index).any()
            {
                self.filling.next = self.filling.val().replace_bit(index, true);
                self.next_marks.next =
                    self.next_marks.val().replace_bit(2 * index, self.x_to_move.val());
                self.next_marks.next =
                    self.next_marks.val().replace_bit(2 * index + 1, self.turn.q.val());
            }
            if self.undoing.val() && self.last_cell.val().index() == index + 1 {
                self.next_marks.next = self.next_marks.val().replace_bit(2 * index, false);
                self.next_marks.next = self.next_marks.val().replace_bit(2 * index + 1, false);
            }
        }
        self.placing.next = self.filling.val().any();
        self.marks.d.next = self.next_marks.val();
        self.turn.d.next = self.turn.q.val() ^ (self.placing.val() || self.undoing.val());
        self.did_change.d.next = self.placing.val() || self.undoing.val();
        // Not `==`, which Yosys would build once for each of the 19 flip-flops that it resets.
        self.new_game.next = Action::NewGame.into();
        self.agreeing.next = !(self.code.val() ^ self.new_game.val());
        if self.agreeing.val().all() {
            self.marks.d.next = 0.into();
            self.turn.d.next = false;
            self.did_change.d.next = true;
        }
        self.did_refuse.d.next =
            self.playing.val() && self.names_a_cell.val() && !self.placing.val();
        self.last_action.d.next = self.action.val();

        self.position.next = self.marks.q.val();
        self.o_to_move.next = self.turn.q.val();
        self.changed.next = self.did_change.q.val();
        self.refused.next = self.did_refuse.q.val();
        self.cause.next = self.last_action.q.val();
    }
}
