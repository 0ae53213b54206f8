use rust_hdl::prelude::*;

/// Sixteen values of RAM, all zero at power-on. A read takes a cycle, and gives the old value
/// of a place that is being written.
///
/// # In Rust
/// The Verilog is that of rust-hdl's `RAM`, which cannot be cloned, with a power-on value for
/// its output.
#[derive(LogicBlock, Clone, Default)]
pub(super) struct Memory<T: Synth> {
    pub read_clock: Signal<In, Clock>,
    pub read_address: Signal<In, Bits<4>>,
    pub read_data: Signal<Out, T>,
    pub write_clock: Signal<In, Clock>,
    pub write_address: Signal<In, Bits<4>>,
    pub write_data: Signal<In, T>,
    pub write_enable: Signal<In, Bit>,
    _values: [T; 16],
}

impl<T: Synth> Logic for Memory<T> {
    fn update(&mut self) {
        if self.read_clock.pos_edge() {
            self.read_data.next = self._values[self.read_address.val().index()];
        }
        if self.write_clock.pos_edge() && self.write_enable.val() {
            self._values[self.write_address.val().index()] = self.write_data.val();
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        match RAM::<T, 4>::from([T::default(); 16].into_iter()).hdl() {
            Verilog::Custom(code) => Verilog::Custom(format!("initial read_data = 0;\n{code}")),
            other => other,
        }
    }
}
