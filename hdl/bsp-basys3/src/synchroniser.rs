use rust_hdl::prelude::*;

/// A synchroniser: two flip-flops in a row, for pins that may change at any time. If the first
/// catches a change half-way, it has a whole cycle to settle. `ASYNC_REG` tells Vivado so.
///
/// `synchronised` follows `pin` two cycles late. Each bit crosses on its own, so bits that change
/// together may arrive a cycle apart: do not pass a number through it.
#[derive(LogicBlock, Clone)]
pub struct Synchroniser<T: Synth> {
    /// The clock to cross into.
    pub clock: Signal<In, Clock>,
    /// May change at any time.
    pub pin: Signal<In, T>,
    /// Safe to use.
    pub synchronised: Signal<Out, T>,
    _first_stage: T,
    _idle: T,
}

impl<T: Synth> Synchroniser<T> {
    /// `idle` is what comes out at power-on, before the pin's own level has got through.
    pub fn new(idle: T) -> Self {
        Self {
            clock: Signal::default(),
            pin: Signal::default(),
            synchronised: Signal::new_with_default(idle),
            _first_stage: idle,
            _idle: idle,
        }
    }
}

impl<T: Synth> Logic for Synchroniser<T> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            self.synchronised.next = self._first_stage;
            self._first_stage = self.pin.val();
        }
    }

    fn connect(&mut self) {
        self.synchronised.connect();
    }

    // rust-hdl cannot write an attribute, and nextpnr refuses one that is set in the XDC.
    fn hdl(&self) -> Verilog {
        let (top, idle) = (T::BITS - 1, self._idle.verilog());
        let code = format!(
            "\
(* ASYNC_REG = \"TRUE\" *) reg [{top}:0] first_stage = {idle:x};
(* ASYNC_REG = \"TRUE\" *) reg [{top}:0] second_stage = {idle:x};
always @(posedge clock) first_stage <= pin;
always @(posedge clock) second_stage <= first_stage;
assign synchronised = second_stage;"
        );
        Verilog::Wrapper(Wrapper { code, cores: String::new() })
    }
}
