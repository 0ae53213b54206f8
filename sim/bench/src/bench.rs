use crate::devices::{BoardReader, Contact, Contacts, Eye, Keypad, Terminal};
use crate::{Config, Design, Inputs, Outputs};
use firmware_model::{display, keypad};

/// A design on the bench: a keypad and a serial terminal plugged in, and someone watching.
///
/// Cloning it forks the whole simulation.
#[derive(Clone)]
pub struct Bench {
    /// The keypad on `JA`.
    pub keypad: Keypad,
    /// The terminal on the serial port.
    pub terminal: Terminal,
    /// How long each contact chatters when it is moved from now on; 2 ms at first.
    pub bounce_ms: f64,
    design: Design,
    contacts: Contacts,
    eye: Eye,
    board: BoardReader,
    cycle: u64,
    inputs: Inputs,
    outputs: Outputs,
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
        let config = design.config();
        let clock_hz = config.timing.clock_hz();
        Self {
            keypad: Keypad::new(config.wiring, clock_hz),
            terminal: Terminal::new(config.timing.cycles_per_bit() as f64),
            bounce_ms: 2.0,
            design,
            contacts: Contacts::default(),
            eye: Eye::new(clock_hz),
            board: BoardReader::default(),
            cycle: 0,
            inputs: Inputs::IDLE,
            outputs: Outputs::IDLE,
        }
    }

    /// Runs one clock cycle.
    pub fn tick(&mut self) {
        self.contacts.advance(self.cycle);
        let pulled_low = self.outputs.ja_pulled_low;
        self.inputs = Inputs {
            switches: self.contacts.switches(),
            buttons: self.contacts.buttons(),
            serial: self.terminal.transmit(self.cycle),
            ja_held_low: self.keypad.low_wires(self.cycle, self.contacts.keys(), pulled_low)
                & !pulled_low,
        };
        self.outputs = self.design.tick(self.inputs);
        self.cycle += 1;
        self.eye.observe(self.cycle, self.outputs);
        self.board.observe(self.cycle, self.outputs.leds, &self.eye);
        self.terminal.receive(self.cycle, self.outputs.serial);
    }

    /// Runs this many cycles.
    pub fn run(&mut self, cycles: u64) {
        (0..cycles).for_each(|_| self.tick());
    }

    /// Runs for this much of the board's time.
    pub fn run_ms(&mut self, ms: f64) {
        self.run(self.cycles_in(ms));
    }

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
        let (contact, release) = (contact.into(), self.bounce_ms + Self::HOLD_MS);
        self.plan(contact, true, 0.0);
        self.plan(contact, false, release);
        self.cycles_in(release + Self::PAUSE_MS)
    }

    /// Presses and releases a key or a button, and runs until the next press may start.
    pub fn tap(&mut self, contact: impl Into<Contact>) {
        let cycles = self.plan_tap(contact);
        self.run(cycles);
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
        (ms * self.config().timing.clock_hz() as f64 / 1000.0).round() as u64
    }

    /// The cycles run since power-on.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    /// What it was built from.
    pub fn config(&self) -> Config {
        self.design.config()
    }

    /// The design itself.
    pub fn design(&self) -> &Design {
        &self.design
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

    /// The key that the digits ask for while the wiring is being learned.
    pub fn prompted_key(&self) -> Option<char> {
        keypad::LESSON.into_iter().find(|&key| display::prompt(key) == self.digits())
    }

    /// The game, as read from the LEDs and the digits.
    pub fn board(&self) -> &BoardReader {
        &self.board
    }
}
