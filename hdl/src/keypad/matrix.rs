use super::{WireMap, Wiring};
use rust_hdl::prelude::*;
use rust_hdl_bsp_basys3::{OpenDrainPads, Synchroniser};

/// The pins of a keypad whose wiring is known, as rows and columns.
///
/// A level comes back three cycles after its column was asked for.
#[derive(LogicBlock, Clone)]
pub(crate) struct Matrix {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// The keypad's socket.
    pub pins: Signal<InOut, Bits<8>>,
    /// The columns to pull low, the left one in bit 0.
    pub pull_low: Signal<In, Bits<4>>,
    /// The rows' levels, synchronised.
    pub rows_n: Signal<Out, Bits<4>>,
    /// The columns' levels, likewise.
    pub columns_n: Signal<Out, Bits<4>>,
    /// The wire of each column, as a set of one.
    column_wires: [Constant<Bits<8>>; 4],
    /// The wire of each row, then of each column, in three bits.
    wiring: Constant<Bits<24>>,
    wires: Signal<Local, Bits<8>>,
    pub pads: OpenDrainPads<8>,
    levels: Synchroniser<Bits<8>>,
    wire_map: WireMap,
}

impl Matrix {
    pub fn new(wiring: Wiring) -> Self {
        let wire_of = |column: usize| Constant::new(bits(1 << wiring.wires()[4 + column]));
        Self {
            clock: Signal::default(),
            pins: Signal::default(),
            pull_low: Signal::default(),
            rows_n: Signal::default(),
            columns_n: Signal::default(),
            column_wires: std::array::from_fn(wire_of),
            wiring: Constant::new(wiring.encode()),
            wires: Signal::default(),
            pads: OpenDrainPads::default(),
            levels: Synchroniser::new(Bits::mask()),
            wire_map: WireMap::default(),
        }
    }
}

impl Logic for Matrix {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, pads, levels);
        self.wires.next = 0.into();
        for column in 0..4 {
            if self.pull_low.val().get_bit(column) {
                self.wires.next = self.wires.val() | self.column_wires[column].val();
            }
        }
        Signal::<InOut, Bits<8>>::link(&mut self.pins, &mut self.pads.pins);
        self.pads.pull_low.next = self.wires.val();
        self.levels.pin.next = self.pads.level.val();
        self.wire_map.wiring.next = self.wiring.val();
        self.wire_map.wires.next = self.levels.synchronised.val();
        self.rows_n.next = self.wire_map.lines.val().get_bits::<4>(0);
        self.columns_n.next = self.wire_map.lines.val().get_bits::<4>(4);
    }
}
