//! The two tops behind one set of pins.

use crate::probes::ProbeWires;
use crate::reference::Reference;
use crate::{Config, Inputs, Outputs, Probes, Variant, scene};
use rust_hdl::prelude::Block;
use rust_hdl_netlist::{Netlist, Simulation, Wire};
use std::sync::{Arc, OnceLock};
use tictactoe_hdl::Full;
use tictactoe_hdl::video::Scene;

/// In the order of [`Button`](crate::devices::Button).
const BUTTONS: [&str; 5] = ["btnC", "btnU", "btnL", "btnR", "btnD"];

/// The signals that are set or read in every cycle.
struct Wires {
    keypad: Wire,
    buttons: Vec<Wire>,
    display: [Wire; 4],
    probes: ProbeWires,
    full: Option<FullWires>,
}

struct FullWires {
    switches: Wire,
    serial_in: Wire,
    serial_out: Wire,
    vga: [Wire; 5],
    scene: Wire,
    settled: Wire,
}

impl Wires {
    fn new(simulation: &Simulation, variant: Variant) -> Self {
        let wire = |path| simulation.wire(path).unwrap_or_else(|error| panic!("{error}"));
        let is_full = variant == Variant::Full;
        Self {
            keypad: wire("JA"),
            buttons: BUTTONS.into_iter().take(if is_full { 5 } else { 1 }).map(wire).collect(),
            display: ["led", "seg", "dp", "an"].map(wire),
            probes: ProbeWires::new(simulation, variant),
            full: is_full.then(|| FullWires {
                switches: wire("sw"),
                serial_in: wire("RsRx"),
                serial_out: wire("RsTx"),
                vga: ["vgaRed", "vgaGreen", "vgaBlue", "Hsync", "Vsync"].map(wire),
                scene: wire("game.state"),
                settled: wire("game.sequencer.settled"),
            }),
        }
    }
}

/// A top in the netlist's simulator.
#[derive(Clone)]
pub struct Design {
    config: Config,
    simulation: Simulation,
    wires: Arc<Wires>,
    inputs: Inputs,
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
            wires,
            inputs: Inputs::IDLE,
            history: None,
            reference: OnceLock::new(),
        };
        design.drive(Inputs::IDLE);
        design.simulation.settle();
        design
    }

    /// Runs one cycle with these inputs, and returns the outputs after its rising edge.
    pub fn tick(&mut self, inputs: Inputs) -> Outputs {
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

        let get = |wire| self.simulation.get(wire);
        let [leds, segments, point, anodes] = self.wires.display.map(get);
        let mut outputs = Outputs {
            ja_pulled_low: (self.simulation.driven(self.wires.keypad) & !get(self.wires.keypad))
                as u8,
            leds: leds as u16,
            cathodes_n: (point << 7 | segments) as u8,
            anodes_n: anodes as u8,
            ..Outputs::IDLE
        };
        if let Some(full) = &self.wires.full {
            let [red, green, blue, hsync, vsync] = full.vga.map(get);
            outputs.colour = (red << 8 | green << 4 | blue) as u16;
            (outputs.hsync_n, outputs.vsync_n) = (hsync == 1, vsync == 1);
            outputs.serial = get(full.serial_out) == 1;
        }
        outputs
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
        let full =
            self.wires.full.as_ref().filter(|full| self.simulation.get(full.settled) == 1)?;
        Some(scene::decode(self.simulation.get(full.scene)))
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

    fn drive(&mut self, inputs: Inputs) {
        self.inputs = inputs;
        self.simulation.set(self.wires.keypad, (!inputs.ja_held_low).into());
        for (number, &button) in self.wires.buttons.iter().enumerate() {
            self.simulation.set(button, (inputs.buttons >> number & 1).into());
        }
        if let Some(full) = &self.wires.full {
            self.simulation.set(full.switches, inputs.switches.into());
            self.simulation.set(full.serial_in, inputs.serial.into());
        }
        if let Some(reference) = self.reference.get_mut() {
            reference.drive(inputs);
        }
    }
}
