//! The two tops behind one set of pins.

use crate::probes::ProbeWires;
use crate::reference::Reference;
use crate::{Config, Drives, Fpga, Inputs, Outputs, Pads, PinSet, Probes, Variant, scene};
use rust_hdl::prelude::Block;
use rust_hdl_bsp_basys3::pins::{Button, Port};
use rust_hdl_netlist::{Netlist, Role, Simulation, Wire};
use std::sync::{Arc, OnceLock};
use tictactoe_hdl::Full;
use tictactoe_hdl::video::Scene;

/// Our tops name their ports as the board does. The classic one has only some of these.
const PORTS: [Port; 17] = [
    Port::SWITCHES,
    Button::Centre.port(),
    Button::Up.port(),
    Button::Left.port(),
    Button::Right.port(),
    Button::Down.port(),
    Port::SERIAL_RX,
    Port::LEDS,
    Port::SEGMENTS,
    Port::POINT,
    Port::ANODES,
    Port::VGA_RED,
    Port::VGA_GREEN,
    Port::VGA_BLUE,
    Port::HSYNC,
    Port::VSYNC,
    Port::SERIAL_TX,
];

/// The signals that are set or read in every cycle.
struct Wires {
    keypad: Wire,
    inputs: Vec<(Port, Wire)>,
    outputs: Vec<(Port, Wire)>,
    probes: ProbeWires,
    /// The game's state, and whether it has settled. Only the full design has them.
    scene: Option<[Wire; 2]>,
}

impl Wires {
    fn new(simulation: &Simulation, variant: Variant) -> Self {
        let wire = |path| simulation.wire(path).unwrap_or_else(|error| panic!("{error}"));
        let ports = |role| {
            let probes = simulation.probes().iter().filter(|probe| probe.role == role);
            let port = |path| PORTS.into_iter().find(|port| port.name() == path);
            probes.filter_map(|probe| Some((port(&probe.path)?, probe.wire))).collect()
        };
        Self {
            keypad: wire("JA"),
            inputs: ports(Role::Input),
            outputs: ports(Role::Output),
            probes: ProbeWires::new(simulation, variant),
            scene: (variant == Variant::Full)
                .then(|| ["game.state", "game.sequencer.settled"].map(wire)),
        }
    }
}

/// One of our two tops, in the netlist's simulator. Unlike other circuits, it offers [`Probes`].
#[derive(Clone)]
pub struct Design {
    config: Config,
    simulation: Simulation,
    wires: Arc<Wires>,
    inputs: Inputs,
    /// The values of `wires.outputs`, and all that is driven.
    values: Vec<u64>,
    drives: Drives,
    /// Each setting of the inputs since power-on, and the cycles for which it was held.
    history: Option<Vec<(Inputs, u64)>>,
    reference: OnceLock<Reference>,
}

impl Design {
    /// Powers the design on, with idle inputs.
    ///
    /// # Panics
    /// If [`Config::netlist`] finds a mistake in `hdl/`.
    pub fn new(config: Config) -> Self {
        let netlist = config.netlist().unwrap_or_else(|error| panic!("{error}"));
        Self { history: Some(Vec::new()), ..Self::of_netlist(config, &netlist) }
    }

    /// Powers on the netlist of `config`, or one with a fault planted in it.
    ///
    /// This design keeps no history, so it can run for ever. In return [`block`](Self::block) and
    /// [`full`](Self::full) must first be called before its first cycle, if at all.
    pub fn of_netlist(config: Config, netlist: &Netlist) -> Self {
        let simulation = netlist.simulation();
        let wires = Arc::new(Wires::new(&simulation, config.variant));
        let mut design = Self {
            config,
            simulation,
            values: vec![u64::MAX; wires.outputs.len()],
            drives: Drives::default(),
            wires,
            inputs: Inputs::IDLE,
            history: None,
            reference: OnceLock::new(),
        };
        design.drive(Inputs::IDLE);
        design.simulation.settle();
        design.read_outputs();
        design
    }

    /// Runs one cycle with these inputs, and returns the outputs after its rising edge.
    pub fn tick(&mut self, inputs: Inputs) -> Outputs {
        self.cycle(inputs);
        Outputs::new(self.drives, self.socket())
    }

    /// What it was built from.
    pub fn config(&self) -> Config {
        self.config
    }

    /// Each setting of the inputs since power-on, with the cycles for which it was held.
    #[doc(hidden)]
    pub fn history(&self) -> &[(Inputs, u64)] {
        self.history.as_deref().unwrap_or_default()
    }

    /// For reading any signal by its path, and for waveforms.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// What is going on inside, in this cycle.
    pub fn probes(&self) -> Probes {
        self.wires.probes.read(&self.simulation)
    }

    /// What the next VGA frame will show, for a [`LiveMonitor`](crate::LiveMonitor). `None` in
    /// the classic design, and for the few cycles in which an action is taking effect.
    pub fn next_scene(&self) -> Option<Scene> {
        let [state, settled] = self.wires.scene?.map(|wire| self.simulation.get(wire));
        (settled == 1).then(|| scene::decode(state))
    }

    /// The rust-hdl block, in the state that rust-hdl's own simulator reaches from the same inputs.
    ///
    /// The first call replays the run so far, and from then on both simulators run every cycle.
    /// rust-hdl's is the slower by far.
    pub fn block(&self) -> &dyn Block {
        self.reference().block()
    }

    /// The full top, as [`block`](Self::block) gives it. `None` in the classic design.
    pub fn full(&self) -> Option<&Full> {
        match self.reference() {
            Reference::Classic(_) => None,
            Reference::Full(top) => Some(top),
        }
    }

    fn reference(&self) -> &Reference {
        self.reference.get_or_init(|| {
            let mut reference = Reference::new(self.config);
            for &(inputs, cycles) in self.history.iter().flatten() {
                reference.drive(inputs);
                (0..cycles).for_each(|_| reference.tick());
            }
            reference
        })
    }

    fn socket(&self) -> Port {
        self.config.wiring.socket().port()
    }

    /// Runs one cycle, and returns whether an output changed.
    fn cycle(&mut self, inputs: Inputs) -> bool {
        if inputs != self.inputs {
            self.drive(inputs);
        }
        self.simulation.tick();
        match (self.reference.get_mut(), &mut self.history) {
            (Some(reference), _) => reference.tick(),
            (None, Some(history)) => match history.last_mut() {
                Some((held, cycles)) if *held == inputs => *cycles += 1,
                _ => history.push((inputs, 1)),
            },
            (None, None) => {}
        }
        self.read_outputs()
    }

    fn drive(&mut self, inputs: Inputs) {
        self.inputs = inputs;
        let high = inputs.high_pins(self.socket());
        self.simulation.set(self.wires.keypad, high.at(self.socket()).into());
        for &(port, wire) in &self.wires.inputs {
            self.simulation.set(wire, high.at(port).into());
        }
        if let Some(reference) = self.reference.get_mut() {
            reference.drive(inputs);
        }
    }

    /// Returns whether any has changed.
    fn read_outputs(&mut self) -> bool {
        let (before, socket, keypad) = (self.drives, self.socket(), self.wires.keypad);
        for (&(port, wire), known) in self.wires.outputs.iter().zip(&mut self.values) {
            let value = self.simulation.get(wire);
            if std::mem::replace(known, value) != value {
                self.drives.set(port, value as u16, u16::MAX);
            }
        }
        let (value, driven) = (self.simulation.get(keypad), self.simulation.driven(keypad));
        self.drives.set(socket, value as u16, driven as u16);
        self.drives != before
    }
}

impl Fpga for Design {
    fn clock_hz(&self) -> u64 {
        self.config.timing.clock_hz()
    }

    fn pads(&self) -> Pads {
        let keypad = PinSet::whole(&[self.socket()]);
        let [inputs, outputs] = [&self.wires.inputs, &self.wires.outputs]
            .map(|ports| ports.iter().fold(keypad, |all, &(port, _)| all | PinSet::whole(&[port])));
        Pads::new(inputs, outputs, Drives { high: keypad, ..Drives::default() })
    }

    fn drives(&self) -> Drives {
        self.drives
    }

    fn run(&mut self, high: PinSet, most: u64) -> u64 {
        let inputs = Inputs::from_high_pins(high, self.socket());
        (1..=most).find(|_| self.cycle(inputs)).unwrap_or(most)
    }
}
