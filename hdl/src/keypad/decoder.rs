use crate::Action;
use crate::common::Table;
use rust_hdl::prelude::*;

/// The keys in reading order. The first three of the bottom row do nothing, because their
/// legends differ between keypads.
#[rustfmt::skip]
const KEYS: [Action; 16] = [
    Action::Cell1, Action::Cell2, Action::Cell3, Action::NewGame,
    Action::Cell4, Action::Cell5, Action::Cell6, Action::Undo,
    Action::Cell7, Action::Cell8, Action::Cell9, Action::ComputerMove,
    Action::None,  Action::None,  Action::None,  Action::ShowScore,
];

/// A one-hot to binary encoder and a ROM: names the key that joins one row to one column.
/// Combinational.
///
/// Any other set of lines is a chord.
#[derive(LogicBlock, Clone)]
pub struct KeyDecoder {
    /// Rows in bits 0 to 3, and columns in bits 4 to 7.
    pub lines: Signal<In, Bits<8>>,
    /// Exactly one row, and exactly one column.
    pub one_key: Signal<Out, Bit>,
    /// What that key asks for. It means nothing unless `one_key`.
    pub action: Signal<Out, Action>,
    one_row: Table<4, Bit>,
    one_column: Table<4, Bit>,
    keys: Table<4, Action>,
    key: Signal<Local, Bits<4>>,
    row_starts: [Constant<Bits<4>>; 4],
    columns: [Constant<Bits<4>>; 4],
}

impl Default for KeyDecoder {
    fn default() -> Self {
        let exactly_one = || Table::new((0..16).map(u8::is_power_of_two));
        Self {
            lines: Signal::default(),
            one_key: Signal::default(),
            action: Signal::default(),
            one_row: exactly_one(),
            one_column: exactly_one(),
            keys: Table::new(KEYS),
            key: Signal::default(),
            row_starts: [0, 4, 8, 12].map(bits).map(Constant::new),
            columns: [0, 1, 2, 3].map(bits).map(Constant::new),
        }
    }
}

impl Logic for KeyDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        self.one_row.address.next = self.lines.val().get_bits::<4>(0);
        self.one_column.address.next = self.lines.val().get_bits::<4>(4);
        self.one_key.next = self.one_row.entry.val() && self.one_column.entry.val();

        // Four times the row, plus the column.
        self.key.next = 0.into();
        for index in 1..4 {
            if self.lines.val().get_bit(index) {
                self.key.next = self.key.val() | self.row_starts[index].val();
            }
            if self.lines.val().get_bit(4 + index) {
                self.key.next = self.key.val() | self.columns[index].val();
            }
        }
        self.keys.address.next = self.key.val();
        self.action.next = self.keys.entry.val();
    }
}
