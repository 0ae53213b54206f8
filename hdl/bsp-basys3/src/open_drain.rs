use rust_hdl::prelude::*;

/// Open-drain pads: each pin is driven low, or not driven at all (`z`). It is never driven high.
///
/// `pull_low` passes a flip-flop, so a pin never goes low by accident while the logic settles. All
/// pins float at power-on. `level` is not synchronised.
///
/// # In rust-hdl's simulator
/// rust-hdl simulates neither pull-ups nor a direction for each bit. So in simulation the world
/// outside reads [`pulled_low`](Self::pulled_low), works out the levels, and sets the port.
#[derive(LogicBlock, Clone, Default)]
pub struct OpenDrainPads<const N: usize> {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// The pins themselves, linked to the top's port.
    pub pins: Signal<InOut, Bits<N>>,
    /// A 1 pulls that pin low from the next rising edge.
    pub pull_low: Signal<In, Bits<N>>,
    /// The level at each pin.
    pub level: Signal<Out, Bits<N>>,
    _pulled_low: Bits<N>,
}

impl<const N: usize> OpenDrainPads<N> {
    /// The pins that the pads are pulling low now.
    pub fn pulled_low(&self) -> Bits<N> {
        self._pulled_low
    }
}

impl<const N: usize> Logic for OpenDrainPads<N> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            self._pulled_low = self.pull_low.val();
        }
        self.level.next = self.pins.val() & !self._pulled_low;
    }

    fn connect(&mut self) {
        self.pins.connect();
        self.level.connect();
    }

    fn hdl(&self) -> Verilog {
        // A Xilinx pad floats when its control is high, so holding that sense saves the inverters.
        let mut code = format!(
            "reg [{}:0] floating = {:x};\nalways @(posedge clock) floating <= ~pull_low;\n",
            N - 1,
            Bits::<N>::mask().verilog()
        );
        for pin in 0..N {
            let bit = if N == 1 { String::new() } else { format!("[{pin}]") };
            code += &format!("assign pins{bit} = floating[{pin}] ? 1'bz : 1'b0;\n");
        }
        code += "assign level = pins;";
        Verilog::Wrapper(Wrapper { code, cores: String::new() })
    }
}
