//! A user's own circuit, with its ports on the board's pins.

use crate::{Drives, Fpga, Pads, PinSet};
use rust_hdl_bsp_basys3::CLOCK_HZ;
use rust_hdl_bsp_basys3::pins::{Pin, Port};
use rust_hdl_netlist::{Circuit, Direction, Finding, Simulation, Wire};

/// A watched signal is only sampled once it changes more often than this in a millisecond.
const MAX_CHANGES_PER_MS: u32 = 500;

/// One bit of a port, and the pin that an XDC puts it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The port's name.
    pub port: String,
    /// The bit's index as it is written in the Verilog; 0 for a port with no range.
    pub index: i64,
    /// Where it is on the board.
    pub pin: Pin,
    /// The pin's own resistor, if it is switched on.
    pub pull: Option<Pull>,
}

/// A weak resistor inside the FPGA, which sets a pin's level while nothing drives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pull {
    /// To 3.3 V.
    Up,
    /// To 0 V.
    Down,
}

/// A signal inside an [`Imported`] circuit that a run stops for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Watched {
    /// After the last run.
    pub value: u64,
    /// It changed too often to stop for, as a counter does. Its value is still exact after a run.
    pub is_sampled: bool,
    wire: Wire,
    /// The millisecond of its last change, and how many it has had in that.
    changes: (u64, u32),
}

/// The pins of one port.
#[derive(Clone)]
struct OutputPort {
    wire: Wire,
    /// Each with its bit's place in the port's value.
    pins: Vec<(u32, Pin)>,
    /// Its value and its driven bits, when they were last put on the pins.
    known: (u64, u64),
}

/// A circuit that Yosys has read, on the board's pins and its 100 MHz clock.
#[derive(Clone)]
pub struct Imported {
    top: String,
    simulation: Simulation,
    port_names: Vec<(Pin, String)>,
    pads: Pads,
    inputs: Vec<(Pin, Wire)>,
    outputs: Vec<OutputPort>,
    watched: Vec<Watched>,
    high: Option<PinSet>,
    drives: Drives,
    cycle: u64,
}

impl Imported {
    /// Powers the circuit on. Its clock is the input on the oscillator's pin. A binding that names
    /// no bit of a port has no effect.
    ///
    /// It fails if the circuit has a loop that does not settle.
    pub fn new(circuit: &Circuit, bindings: &[Binding]) -> Result<Self, Finding> {
        let is_clock = |binding: &&Binding| binding.pin.place().0 == Port::CLOCK;
        let clock = bindings.iter().find(is_clock).map(|it| (it.port.as_str(), it.index));
        let mut design = Self {
            top: circuit.top().into(),
            simulation: circuit.simulation(clock)?,
            port_names: Vec::new(),
            pads: Pads::default(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            watched: Vec::new(),
            high: None,
            drives: Drives::default(),
            cycle: 0,
        };
        for port in circuit.ports() {
            let Ok(wire) = design.simulation.wire(&port.name) else { continue };
            let mut pins = Vec::new();
            for binding in bindings.iter().filter(|it| it.port == port.name && !is_clock(it)) {
                let Some(place) = port.position(binding.index) else { continue };
                design.set_up_pad(binding, port.direction, wire.bit(place), port.indices.len() > 1);
                pins.push((place, binding.pin));
            }
            if port.direction != Direction::In {
                design.outputs.push(OutputPort { wire, pins, known: (0, 0) });
            }
        }
        design.read_outputs();
        Ok(design)
    }

    /// The name of its top module.
    pub fn top(&self) -> &str {
        &self.top
    }

    /// For reading any signal by its name, and for waveforms.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Each pin that it uses, with its own name for it, such as `count[3]`.
    pub fn port_names(&self) -> impl Iterator<Item = (Pin, &str)> {
        self.port_names.iter().map(|(pin, name)| (*pin, name.as_str()))
    }

    /// The signals given to [`Bench::watch`](crate::Bench::watch), in that order.
    pub fn watched(&self) -> &[Watched] {
        &self.watched
    }

    pub(crate) fn watch(&mut self, wires: &[Wire]) {
        let watched = |&wire: &Wire| Watched {
            value: self.simulation.get(wire),
            is_sampled: false,
            wire,
            changes: (0, 0),
        };
        self.watched = wires.iter().map(watched).collect();
        self.simulation.watch(wires);
    }

    fn set_up_pad(&mut self, binding: &Binding, direction: Direction, bit: Wire, is_vector: bool) {
        let Binding { port, index, pin, pull } = binding.clone();
        self.port_names.push((pin, if is_vector { format!("{port}[{index}]") } else { port }));
        self.pads.inputs.set(pin, direction != Direction::Out);
        self.pads.outputs.set(pin, direction != Direction::In);
        self.pads.pulls.high.set(pin, pull == Some(Pull::Up));
        self.pads.pulls.low.set(pin, pull == Some(Pull::Down));
        if direction != Direction::Out {
            self.inputs.push((pin, bit));
        }
    }

    fn read_outputs(&mut self) {
        for port in &mut self.outputs {
            let (value, driven) =
                (self.simulation.get(port.wire), self.simulation.driven(port.wire));
            if std::mem::replace(&mut port.known, (value, driven)) != (value, driven) {
                for &(place, pin) in &port.pins {
                    self.drives.high.set(pin, (driven & value) >> place & 1 == 1);
                    self.drives.low.set(pin, (driven & !value) >> place & 1 == 1);
                }
            }
        }
    }

    fn read_watched(&mut self) {
        let (ms, mut has_dropped_one) = (self.cycle / (CLOCK_HZ / 1000), false);
        for watched in &mut self.watched {
            let value = self.simulation.get(watched.wire);
            if std::mem::replace(&mut watched.value, value) != value && !watched.is_sampled {
                watched.changes =
                    (ms, if watched.changes.0 == ms { watched.changes.1 + 1 } else { 1 });
                watched.is_sampled = watched.changes.1 > MAX_CHANGES_PER_MS;
                has_dropped_one |= watched.is_sampled;
            }
        }
        if has_dropped_one {
            let followed = self.watched.iter().filter(|it| !it.is_sampled).map(|it| it.wire);
            self.simulation.watch(&followed.collect::<Vec<_>>());
        }
    }
}

impl Fpga for Imported {
    fn clock_hz(&self) -> u64 {
        CLOCK_HZ
    }

    fn pads(&self) -> Pads {
        self.pads
    }

    fn drives(&self) -> Drives {
        self.drives
    }

    fn run(&mut self, high: PinSet, mut most: u64) -> u64 {
        let high = high & self.pads.inputs;
        if self.high.replace(high) != Some(high) {
            for &(pin, bit) in &self.inputs {
                self.simulation.set(bit, high.contains(pin).into());
            }
            // An output may follow an input with no register between them.
            most = 1;
        }
        let cycles = self.simulation.run(most);
        self.cycle += cycles;
        self.read_outputs();
        self.read_watched();
        cycles
    }
}
