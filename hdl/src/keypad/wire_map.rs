use rust_hdl::prelude::*;

/// Sorts a set of wires into rows and columns. Combinational; with a constant wiring, only wires.
#[derive(LogicBlock, Clone, Default)]
pub struct WireMap {
    /// See [`Wiring::encode`](super::Wiring::encode).
    pub wiring: Signal<In, Bits<24>>,
    /// In the order of `JA`.
    pub wires: Signal<In, Bits<8>>,
    /// Rows from the top in bits 0 to 3, and columns from the left in bits 4 to 7.
    pub lines: Signal<Out, Bits<8>>,
    wire_of_line: Signal<Local, Bits<3>>,
}

impl Logic for WireMap {
    #[hdl_gen]
    fn update(&mut self) {
        self.lines.next = 0.into();
        for line in 0..8 {
            self.wire_of_line.next = self.wiring.val().get_bits::<3>(3 * line);
            self.lines.next = self
                .lines
                .val()
                .replace_bit(line, self.wires.val().get_bit(self.wire_of_line.val().index()));
        }
    }
}
