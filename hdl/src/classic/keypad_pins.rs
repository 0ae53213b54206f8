use crate::keypad::Wiring;
use rust_hdl::prelude::*;
use rust_hdl_bsp_basys3::{OpenDrainPads, Synchroniser};

/// The keypad's eight pins, sorted into rows and columns.
///
/// A key joins its row to its column. Each pin has a pull-up, so it reads 1 unless something pulls
/// it low. The levels come back three cycles after `pull_low` changes.
#[derive(LogicBlock, Clone)]
pub(super) struct KeypadPins {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// The keypad's socket.
    pub pins: Signal<InOut, Bits<8>>,
    /// The columns to pull low, the left one in bit 0.
    pub pull_low: Signal<In, Bits<4>>,
    /// The levels of the rows, the top one in bit 0.
    pub rows_n: Signal<Out, Bits<4>>,
    /// The levels of the columns.
    pub columns_n: Signal<Out, Bits<4>>,
    /// The bit of `pins` that each row and column is wired to.
    row_1: Constant<Bits<3>>,
    row_2: Constant<Bits<3>>,
    row_3: Constant<Bits<3>>,
    row_4: Constant<Bits<3>>,
    column_1: Constant<Bits<3>>,
    column_2: Constant<Bits<3>>,
    column_3: Constant<Bits<3>>,
    column_4: Constant<Bits<3>>,
    pins_to_pull: Signal<Local, Bits<8>>,
    levels: Signal<Local, Bits<8>>,
    pub pads: OpenDrainPads<8>,
    key_pins: Synchroniser<Bits<8>>,
}

impl KeypadPins {
    pub fn new(wiring: Wiring) -> Self {
        let [row_1, row_2, row_3, row_4, column_1, column_2, column_3, column_4] =
            wiring.wires().map(|wire| Constant::new(wire.to_bits()));
        Self {
            clock: Signal::default(),
            pins: Signal::default(),
            pull_low: Signal::default(),
            rows_n: Signal::default(),
            columns_n: Signal::default(),
            row_1,
            row_2,
            row_3,
            row_4,
            column_1,
            column_2,
            column_3,
            column_4,
            pins_to_pull: Signal::default(),
            levels: Signal::default(),
            pads: OpenDrainPads::default(),
            key_pins: Synchroniser::new(Bits::mask()),
        }
    }
}

impl Logic for KeypadPins {
    #[hdl_gen]
    #[rustfmt::skip]
    fn update(&mut self) {
        clock!(self, clock, pads, key_pins);
        self.pins_to_pull.next = 0.into();
        self.pins_to_pull.next = self.pins_to_pull.val().replace_bit(self.column_1.val().index(), self.pull_low.val().get_bit(0));
        self.pins_to_pull.next = self.pins_to_pull.val().replace_bit(self.column_2.val().index(), self.pull_low.val().get_bit(1));
        self.pins_to_pull.next = self.pins_to_pull.val().replace_bit(self.column_3.val().index(), self.pull_low.val().get_bit(2));
        self.pins_to_pull.next = self.pins_to_pull.val().replace_bit(self.column_4.val().index(), self.pull_low.val().get_bit(3));

        Signal::<InOut, Bits<8>>::link(&mut self.pins, &mut self.pads.pins);
        self.pads.pull_low.next = self.pins_to_pull.val();
        self.key_pins.pin.next = self.pads.level.val();
        self.levels.next = self.key_pins.synchronised.val();

        self.rows_n.next = 0.into();
        self.rows_n.next = self.rows_n.val().replace_bit(0, self.levels.val().get_bit(self.row_1.val().index()));
        self.rows_n.next = self.rows_n.val().replace_bit(1, self.levels.val().get_bit(self.row_2.val().index()));
        self.rows_n.next = self.rows_n.val().replace_bit(2, self.levels.val().get_bit(self.row_3.val().index()));
        self.rows_n.next = self.rows_n.val().replace_bit(3, self.levels.val().get_bit(self.row_4.val().index()));
        self.columns_n.next = 0.into();
        self.columns_n.next = self.columns_n.val().replace_bit(0, self.levels.val().get_bit(self.column_1.val().index()));
        self.columns_n.next = self.columns_n.val().replace_bit(1, self.levels.val().get_bit(self.column_2.val().index()));
        self.columns_n.next = self.columns_n.val().replace_bit(2, self.levels.val().get_bit(self.column_3.val().index()));
        self.columns_n.next = self.columns_n.val().replace_bit(3, self.levels.val().get_bit(self.column_4.val().index()));
    }
}
