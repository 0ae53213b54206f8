use crate::devices::{BoardReader, Contact, Contacts, Eye, Inspector, Keypad, Monitor, Terminal};
use crate::{Config, Design, Drives, Fpga, Imported, Inputs, Outputs, Parts};
use firmware_model::{display, keypad};
use rust_hdl_bsp_basys3::pins::Pmod;
use rust_hdl_netlist::Wire;
use tictactoe_hdl::keypad::Wiring;

/// A Basys 3 with a circuit in its FPGA, a keypad and a terminal plugged in, and someone watching.
///
/// The circuit is one of our [`Design`]s, or any other [`Fpga`]. Cloning a bench forks the whole
/// simulation.
#[derive(Clone)]
pub struct Bench<F: ?Sized = Design> {
    /// The keypad on a Pmod socket.
    pub keypad: Keypad,
    /// The terminal on the serial port.
    pub terminal: Terminal,
    /// The monitor on the VGA socket. At first none is plugged in.
    pub monitor: Option<Monitor>,
    /// How long each contact chatters when it is moved from now on; 2 ms at first.
    pub bounce_ms: f64,
    contacts: Contacts,
    eye: Eye,
    board: BoardReader,
    inspector: Inspector,
    cycle: u64,
    pulls: Drives,
    drives: Drives,
    inputs: Inputs,
    outputs: Outputs,
    fpga: F,
}

impl Bench {
    /// The shortest press, after its bounce, that the keypad promises to accept.
    pub const HOLD_MS: f64 = 30.0;
    /// The shortest pause between two presses that it promises to accept.
    pub const PAUSE_MS: f64 = 40.0;

    /// Powers the design on, with the keypad wired as it expects and the terminal at its rate.
    pub fn new(config: Config) -> Self {
        Self::with_design(Design::new(config))
    }

    /// The same for a run of any length, which keeps no history: see [`Design::of_netlist`].
    pub fn endless(config: Config) -> Result<Self, rust_hdl_netlist::Error> {
        Ok(Self::with_design(Design::of_netlist(config, &config.netlist()?)))
    }

    /// The same around a design that has not run yet.
    pub fn with_design(design: Design) -> Self {
        let Config { timing, wiring, .. } = design.config();
        let mut bench = Self::with_circuit(design, wiring, 115_200);
        bench.terminal.cycles_per_bit = timing.cycles_per_bit() as f64;
        bench
    }

    /// What it was built from.
    pub fn config(&self) -> Config {
        self.fpga.config()
    }

    /// The design itself.
    pub fn design(&self) -> &Design {
        &self.fpga
    }

    /// The key that the digits ask for while the wiring is being learned.
    pub fn prompted_key(&self) -> Option<char> {
        keypad::LESSON.into_iter().find(|&key| display::prompt(key) == self.digits())
    }

    /// The game, as read from the LEDs and the digits.
    pub fn board(&self) -> &BoardReader {
        &self.board
    }
}

impl Bench<Imported> {
    /// From now on, a [`step`](Self::step) also ends when one of these signals changes.
    pub fn watch(&mut self, wires: &[Wire]) {
        self.fpga.watch(wires);
    }
}

impl<F: Fpga + 'static> Bench<F> {
    /// Puts a circuit that has not run yet on the bench, with a terminal of this baud rate.
    ///
    /// If the circuit has no keypad in the socket of `wiring`, but has one in another socket, the
    /// keypad is plugged in there.
    pub fn with_circuit(fpga: F, wiring: Wiring, baud: u32) -> Self {
        let (clock_hz, pads, drives) = (fpga.clock_hz(), fpga.pads(), fpga.drives());
        let mut sockets = [wiring.socket(), Pmod::JA, Pmod::JB, Pmod::JC].into_iter();
        let socket = sockets.find(|&it| Parts::new(pads, it).keypad).unwrap_or(wiring.socket());
        let mut bench = Self {
            keypad: Keypad::new(wiring.on(socket), clock_hz),
            terminal: Terminal::new(clock_hz as f64 / f64::from(baud)),
            monitor: None,
            bounce_ms: 2.0,
            contacts: Contacts::default(),
            eye: Eye::new(clock_hz),
            board: BoardReader::default(),
            inspector: Inspector::new(clock_hz, pads, socket),
            cycle: 0,
            pulls: pads.pulls,
            drives,
            inputs: Inputs::IDLE,
            outputs: Outputs::new(drives, socket.port()),
            fpga,
        };
        Bench::<dyn Fpga>::observe(&mut bench);
        bench
    }

    /// Runs one clock cycle.
    pub fn tick(&mut self) {
        self.step(1);
    }

    /// Runs until a pin changes or a device has something to do, but at least one cycle and at
    /// most `most`. Returns how many.
    pub fn step(&mut self, most: u64) -> u64 {
        Bench::<dyn Fpga>::advance(self, most)
    }

    /// Runs this many cycles.
    pub fn run(&mut self, mut cycles: u64) {
        while cycles > 0 {
            cycles -= self.step(cycles);
        }
    }

    /// Runs for this much of the board's time.
    pub fn run_ms(&mut self, ms: f64) {
        self.run(self.cycles_in(ms));
    }

    /// Presses and releases a key or a button, and runs until the next press may start.
    pub fn tap(&mut self, contact: impl Into<Contact>) {
        let cycles = self.plan_tap(contact);
        self.run(cycles);
    }
}

// Not generic, so that it is compiled in this crate, which is always optimised.
impl Bench<dyn Fpga> {
    fn advance(&mut self, most: u64) -> u64 {
        let (now, socket) = (self.cycle, self.keypad.wiring.socket().port());
        self.contacts.advance(now);
        let driven = self.drives.at(socket);
        let high = self.keypad.high_wires(now, self.contacts.keys(), driven, self.pulls.at(socket));
        self.inspector.observe_keypad(now, driven, &self.keypad);
        self.inputs = Inputs {
            switches: self.contacts.switches(),
            buttons: self.contacts.buttons(),
            serial: self.terminal.transmit(now),
            ja_held_low: !high & !driven.low,
        };
        let most = if most > 1 { most.min(self.next_event().saturating_sub(now)) } else { most };
        let high = self.inputs.high_pins(socket) | self.pulls.high & Inputs::unconnected(socket);
        let cycles = self.fpga.run(high, most.max(1));
        self.cycle += cycles;
        let drives = self.fpga.drives();
        if drives != self.drives {
            (self.drives, self.outputs) = (drives, Outputs::new(drives, socket));
        }
        self.observe();
        cycles
    }

    fn observe(&mut self) {
        self.eye.observe(self.cycle, self.outputs);
        self.board.observe(self.cycle, self.outputs.leds, &self.eye);
        self.inspector.observe_display(self.cycle, self.outputs);
        self.terminal.receive(self.cycle, self.outputs.serial);
        if let Some(monitor) = &mut self.monitor {
            monitor.observe(self.cycle, self.outputs);
        }
    }

    /// The first cycle in which a device acts although no pin has changed.
    fn next_event(&self) -> u64 {
        let events = [
            self.contacts.next_event(),
            self.keypad.next_event(),
            self.terminal.next_event(self.cycle),
            self.board.next_event(self.cycle, &self.eye),
        ];
        events.into_iter().flatten().min().unwrap_or(u64::MAX)
    }
}

impl<F: Fpga + ?Sized> Bench<F> {
    /// Plans a contact to close or open `after_ms` from now, and to bounce from then.
    pub fn plan(&mut self, contact: impl Into<Contact>, closed: bool, after_ms: f64) {
        let (at, bounce) = (self.cycle + self.cycles_in(after_ms), self.cycles_in(self.bounce_ms));
        self.contacts.plan(contact.into(), closed, at, bounce);
    }

    /// Plans a clean closure: no bounce, from `after_ms` for `length_ms`.
    pub fn plan_touch(&mut self, contact: impl Into<Contact>, after_ms: f64, length_ms: f64) {
        let (contact, at) = (contact.into(), self.cycle + self.cycles_in(after_ms));
        self.contacts.plan(contact, true, at, 0);
        self.contacts.plan(contact, false, at + self.cycles_in(length_ms), 0);
    }

    /// Plans a press and release, and returns the cycles until the next press may start.
    pub fn plan_tap(&mut self, contact: impl Into<Contact>) -> u64 {
        let (contact, release) = (contact.into(), self.bounce_ms + Bench::HOLD_MS);
        self.plan(contact, true, 0.0);
        self.plan(contact, false, release);
        self.cycles_in(release + Bench::PAUSE_MS)
    }

    /// Starts to move the switches in `mask` to their places in `value`.
    pub fn set_switches(&mut self, mask: u16, value: u16) {
        let moving = mask & (value ^ self.contacts.switches());
        for number in (0..16).filter(|number| moving >> number & 1 == 1) {
            self.plan(Contact::Switch(number), value >> number & 1 == 1, 0.0);
        }
    }

    /// The cycles in this much of the board's time.
    pub fn cycles_in(&self, ms: f64) -> u64 {
        (ms * self.fpga.clock_hz() as f64 / 1000.0).round() as u64
    }

    /// The cycles run since power-on.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    /// The circuit itself.
    pub fn fpga(&self) -> &F {
        &self.fpga
    }

    /// The parts of the board that the circuit uses.
    pub fn parts(&self) -> Parts {
        Parts::new(self.fpga.pads(), self.keypad.wiring.socket())
    }

    /// The pins that the circuit drives low, and those that it drives high.
    pub fn drives(&self) -> Drives {
        self.drives
    }

    /// The keys, switches and buttons.
    pub fn contacts(&self) -> &Contacts {
        &self.contacts
    }

    /// The input pins before the last edge.
    pub fn inputs(&self) -> Inputs {
        self.inputs
    }

    /// The output pins after it.
    pub fn outputs(&self) -> Outputs {
        self.outputs
    }

    /// The four digits, as an eye sees them.
    pub fn digits(&self) -> [u8; 4] {
        self.eye.digits()
    }

    /// What would go wrong on a real bench, and why: a few sentences for each trouble.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.inspector.warnings(self.cycle, &self.keypad);
        warnings.extend(self.monitor.as_ref().and_then(|it| it.warning(self.fpga.clock_hz())));
        warnings
    }
}
