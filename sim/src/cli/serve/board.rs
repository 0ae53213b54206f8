//! One tab's bench: commands go to its pins, and reports come from them. It knows no wall clock.

use super::hand::Hand;
use super::protocol::{Command, Report, ScreenLayout, View};
use super::scope::{Sample, Scope};
use firmware_model::console;
use tictactoe::Bench;
use tictactoe_hdl::keypad::Wiring;
use tictactoe_hdl::video::{Scene, layout};

/// 10 ms of the board's time, so that steps at the highest message rate cost little of a core.
const MAX_STEP_CYCLES: u64 = 640;
const MAX_SERIAL_BYTES: usize = 256;
const BITS_PER_BYTE: usize = 10;

pub struct Board {
    bench: Bench,
    hand: Hand,
    scope: Scope,
    paused: bool,
    measured_hz: u64,
    /// The wires of `JA` in the last cycle: those that the design pulled, and those that followed.
    low_wires: (u8, u8),
    clock_unreported: bool,
    view_reported: Option<View>,
}

impl Board {
    /// `bench` has just been powered on.
    pub fn new(bench: Bench) -> Self {
        Self {
            hand: Hand::new(&bench),
            scope: Scope::new(&bench),
            paused: false,
            measured_hz: bench.config().timing.clock_hz(),
            low_wires: (0, 0),
            clock_unreported: true,
            view_reported: None,
            bench,
        }
    }

    /// Carries out a command, or says why not.
    pub fn obey(&mut self, command: Command) -> Result<(), String> {
        let now = self.cycle();
        match command {
            Command::Press { contact } => self.hand.press(contact.0, now)?,
            Command::Release { contact } => self.hand.release(contact.0, now),
            Command::Flip { switch } => {
                let mask = 1_u16.checked_shl(switch.into()).ok_or("The switches are 0 to 15.")?;
                self.hand.set_switches(mask, !self.hand.switches(), now)?;
            }
            Command::Switches { mask, value } => self.hand.set_switches(mask, value, now)?,
            Command::Serial { text } => self.type_in(&text)?,
            Command::Bounce { ms } => self.hand.set_bounce_ms(ms)?,
            Command::Flex => self.hand.flex(now)?,
            Command::Shuffle => self.bench.keypad.wiring = shuffled(self.bench.keypad.wiring),
            Command::Unshuffle => self.bench.keypad.wiring = self.bench.config().wiring,
            Command::Pause => (self.paused, self.clock_unreported) = (true, true),
            Command::Resume => (self.paused, self.clock_unreported) = (false, true),
            Command::Step { cycles } => self.step(cycles)?,
        }
        Ok(())
    }

    /// Runs these cycles, unless the clock is paused.
    pub fn run(&mut self, cycles: u32) {
        if !self.paused {
            (0..cycles).for_each(|_| self.tick());
        }
    }

    /// What never changes.
    pub fn hello(&self) -> Report {
        Report::Hello {
            clock_hz: self.clock_hz(),
            baud: self.clock_hz() / self.bench.config().timing.cycles_per_bit(),
            screen: ScreenLayout {
                width: layout::WIDTH,
                height: layout::HEIGHT,
                edge: layout::BOARD_EDGE,
                cell: layout::CELL,
            },
        }
    }

    /// Something that has changed since it was last reported, if anything has.
    pub fn next_report(&mut self) -> Option<Report> {
        let view = self.view();
        if self.view_reported.as_ref() != Some(&view) {
            self.view_reported = Some(view.clone());
            Some(Report::View(view))
        } else if !self.bench.terminal.received().is_empty() {
            Some(Report::Serial { text: self.bench.terminal.take_text() })
        } else if let Some(strip) = self.scope.take_news() {
            Some(Report::Strip(strip))
        } else {
            std::mem::take(&mut self.clock_unreported).then(|| Report::Clock {
                paused: self.paused,
                cycle: self.cycle(),
                measured_hz: self.measured_hz,
                pulled_low: self.low_wires.0,
                held_low: self.low_wires.1,
            })
        }
    }

    /// Records how many cycles a second are really being run.
    pub fn note_speed(&mut self, hz: u64) {
        (self.measured_hz, self.clock_unreported) = (hz, true);
    }

    pub fn clock_hz(&self) -> u64 {
        self.bench.config().timing.clock_hz()
    }

    pub fn cycle(&self) -> u64 {
        self.bench.cycle()
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn scene(&self) -> Option<Scene> {
        self.bench.design().next_scene()
    }

    fn tick(&mut self) {
        self.hand.act(&mut self.bench);
        let pulled_low = self.bench.outputs().ja_pulled_low;
        self.bench.tick();
        let held_low = self.bench.inputs().ja_held_low;
        self.low_wires = (pulled_low, held_low);

        let probes = self.bench.design();
        self.scope.record(Sample {
            keys: self.bench.contacts().keys(),
            wiring: self.bench.keypad.wiring,
            pulled_low,
            held_low,
            accepted: probes.accepted_key(),
            position: probes.position(),
        });
    }

    fn step(&mut self, cycles: u64) -> Result<(), String> {
        if !(1..=MAX_STEP_CYCLES).contains(&cycles) {
            return Err(format!("A step is 1 to {MAX_STEP_CYCLES} cycles."));
        }
        (self.paused, self.clock_unreported) = (true, true);
        (0..cycles).for_each(|_| self.tick());
        self.scope.show_latest();
        Ok(())
    }

    fn type_in(&mut self, text: &str) -> Result<(), String> {
        let waiting = self.bench.terminal.bits_waiting().div_ceil(BITS_PER_BYTE);
        if waiting + text.len() > MAX_SERIAL_BYTES {
            return Err(format!(
                "At most {MAX_SERIAL_BYTES} bytes can wait to be sent. Type less."
            ));
        }
        self.bench.terminal.send(text.as_bytes());
        Ok(())
    }

    fn view(&self) -> View {
        let game = self.bench.board();
        View {
            digits: self.bench.digits(),
            leds: self.bench.outputs().leds,
            switches: self.hand.switches(),
            position: game.position().to_string(),
            status: console::status(game.position(), game.outcome()),
            lesson: self.bench.prompted_key(),
            wires: self.bench.keypad.wiring.wires(),
            bounce_ms: self.hand.bounce_ms(),
        }
    }
}

fn shuffled(old: Wiring) -> Wiring {
    let mut wires = old.wires();
    while wires == old.wires() {
        fastrand::shuffle(&mut wires);
    }
    Wiring::from_wires(wires).expect("a shuffle keeps every wire")
}
