//! One tab's bench: commands go to its pins, and reports come from them. It knows no wall clock.

use crate::hand::Hand;
use crate::protocol::{Command, Report, ScreenLayout, View};
use crate::scope::{Sample, Scope};
use crate::status::Status;
use crate::story::{self, Story};
use firmware_model::{Cell, display};
use tictactoe_bench::devices::{Button, Contact};
use tictactoe_bench::{Bench, Variant};
use tictactoe_hdl::keypad::Wiring;
use tictactoe_hdl::video::{Scene, layout};

/// 10 ms of the board's time, so that steps at the highest message rate cost little of a core.
const MAX_STEP_CYCLES: u64 = 640;
/// The digits have shown a change by then, unless something covers it.
const SHOWING_MS: f64 = 20.0;

pub struct Lab {
    bench: Bench,
    hand: Hand,
    scope: Scope,
    status: Status,
    story: Story,
    /// The cycle in which the position last changed.
    changed_at: u64,
    paused: bool,
    measured_hz: u64,
    /// The keypad's wires in the last cycle: those that the design pulled, and those that followed.
    low_wires: (u8, u8),
    clock_unreported: bool,
    view_reported: Option<View>,
}

impl Lab {
    /// `bench` has just been powered on.
    pub fn new(bench: Bench) -> Self {
        Self {
            hand: Hand::new(&bench),
            scope: Scope::new(&bench),
            status: Status::new(&bench),
            story: Story::new(&bench),
            changed_at: 0,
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
            _ if self.is_classic() && needs_full_design(&command) => {
                return Err("The classic design has only the keypad and BTNC.".into());
            }
            Command::Press { contact } => self.hand.press(contact.0, now)?,
            Command::Release { contact } => self.hand.release(contact.0, now),
            Command::Flip { switch } => {
                let mask = 1_u16.checked_shl(switch.into()).ok_or("The switches are 0 to 15.")?;
                self.hand.set_switches(mask, !self.hand.switches(), now)?;
            }
            Command::Switches { mask, value } => self.hand.set_switches(mask, value, now)?,
            Command::Serial { text } => self.hand.type_in(text, &self.bench)?,
            Command::Bounce { ms } => self.hand.set_bounce_ms(ms)?,
            Command::Flex => self.hand.flex(now)?,
            Command::Chord => self.hand.chord(now)?,
            Command::Shuffle => self.rewire(shuffled(self.bench.keypad.wiring), "Shuffled"),
            Command::Unshuffle => self.rewire(self.bench.config().wiring, "Straightened"),
            Command::Pause => (self.paused, self.clock_unreported) = (true, true),
            Command::Resume => {
                (self.paused, self.clock_unreported) = (false, true);
                self.scope.show_close_up(false);
            }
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
            classic: self.is_classic(),
            socket: self.bench.config().wiring.socket().name(),
        }
    }

    /// Something that has changed since it was last reported, if anything has.
    pub fn next_report(&mut self) -> Option<Report> {
        let view = self.view();
        if self.view_reported.as_ref() != Some(&view) && !self.awaits_verdict() {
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

    /// None during a search: its move is about to spoil the picture, and drawing would delay it.
    pub fn scene(&self) -> Option<Scene> {
        self.bench.design().next_scene().filter(|_| self.paused || !self.status.is_thinking())
    }

    /// The view waits for the digits to catch up with a verdict, so that the two agree.
    fn awaits_verdict(&self) -> bool {
        !self.paused
            && self.cycle() < self.changed_at + self.bench.cycles_in(SHOWING_MS)
            && self.status.outcome().is_some_and(|it| display::verdict(it) != self.bench.digits())
    }

    fn is_classic(&self) -> bool {
        self.bench.config().variant == Variant::Classic
    }

    fn rewire(&mut self, wiring: Wiring, how: &'static str) {
        self.bench.keypad.wiring = wiring;
        self.story.rewired(how);
    }

    fn tick(&mut self) {
        self.hand.act(&mut self.bench);
        let pulled_low = self.bench.outputs().ja_pulled_low;
        self.bench.tick();
        let held_low = self.bench.inputs().ja_held_low;
        self.low_wires = (pulled_low, held_low);

        let probes = self.bench.design().probes();
        let sample = Sample {
            keys: self.bench.contacts().keys(),
            wiring: self.bench.keypad.wiring,
            pulled_low,
            held_low,
            accepted: probes.accepted_key,
            position: probes.position,
        };
        if let Some(key) = self.scope.record(sample) {
            self.story.begin_press(key, &self.bench);
        }
        self.story.follow(&sample, &probes);
        self.status.observe(&probes);
        if probes.changed {
            self.changed_at = self.cycle();
        }
    }

    fn step(&mut self, cycles: u64) -> Result<(), String> {
        if !(1..=MAX_STEP_CYCLES).contains(&cycles) {
            return Err(format!("A step is 1 to {MAX_STEP_CYCLES} cycles."));
        }
        (self.paused, self.clock_unreported) = (true, true);
        (0..cycles).for_each(|_| self.tick());
        self.scope.show_close_up(true);
        Ok(())
    }

    fn view(&self) -> View {
        View {
            digits: self.bench.digits(),
            leds: self.bench.outputs().leds,
            switches: self.hand.switches(),
            position: self.status.position().to_string(),
            status: self.status.words(),
            moves: self.status.moves().iter().map(|cell| cell.number()).collect(),
            you: self.status.person().map(|side| side.to_string()),
            thinking: self.status.is_thinking(),
            taken: self.status.taken().map(Cell::number),
            lesson: self.status.lesson(),
            knows_wiring: story::knows_wiring(&self.bench),
            story: self.story.tell(&self.bench),
            wires: self.bench.keypad.wiring.wires(),
            bounce_ms: self.hand.bounce_ms(),
        }
    }
}

fn needs_full_design(command: &Command) -> bool {
    match command {
        Command::Press { contact } => {
            !matches!(contact.0, Contact::Key(_) | Contact::Button(Button::Centre))
        }
        Command::Flip { .. } | Command::Switches { .. } | Command::Serial { .. } => true,
        _ => false,
    }
}

fn shuffled(old: Wiring) -> Wiring {
    let mut wires = old.wires();
    while wires == old.wires() {
        fastrand::shuffle(&mut wires);
    }
    Wiring::from_wires(wires).expect("a shuffle keeps every wire").on(old.socket())
}

#[cfg(test)]
mod tests;
