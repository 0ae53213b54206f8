//! One person's bench: commands go to its pins, and reports come from them.

use crate::AnyBench;
use crate::game::{self, Game};
use crate::hand::{Hand, Pace};
use crate::own::Own;
use crate::protocol::{Command, GameView, Report, ScreenLayout, Strip, View, contact_name};
use crate::scope::{LowWires, Scope};
use tictactoe_bench::devices::{Button, Contact, Key};
use tictactoe_bench::{Bench, Imported, Patch, Variant};
use tictactoe_hdl::keypad::Wiring;
use tictactoe_hdl::video::{Scene, layout};

/// Short, so that steps at the highest message rate cost little of a core.
const MAX_STEP_MS: f64 = 10.0;
/// The close-up of a user's design is this many steps long.
const STEPS_IN_CLOSE_UP: u64 = 20;
/// One call runs a user's design for about this many cycles that cannot be skipped.
const MAX_EVALUATED: u64 = 10_000;

enum Subject {
    Game(Box<Game>),
    Own(Box<Own>),
}

impl Subject {
    fn bench(&self) -> &AnyBench {
        match self {
            Self::Game(game) => &game.bench,
            Self::Own(own) => &own.bench,
        }
    }

    fn bench_mut(&mut self) -> &mut AnyBench {
        match self {
            Self::Game(game) => &mut game.bench,
            Self::Own(own) => &mut own.bench,
        }
    }
}

/// A live bench. It knows no wall clock: its host calls [`run`](Self::run) as time passes.
pub struct Lab {
    subject: Subject,
    hand: Hand,
    scope: Scope,
    /// How the keypad was plugged in at first.
    straight: Wiring,
    /// While the clock is paused: the cycles of a step that are still to run.
    paused: Option<u64>,
    measured_hz: u64,
    /// In the last cycle.
    low_wires: LowWires,
    clock_unreported: bool,
    view_reported: Option<View>,
}

impl Lab {
    /// A lab for one of our designs, which has just been powered on.
    pub fn new(bench: Bench) -> Self {
        let scope = Scope::new(&bench, Key::with_legend('1').map(Contact::Key), false);
        Self::with(Subject::Game(Box::new(Game::new(bench))), scope, Pace::QUICKEST)
    }

    /// The same for a user's own design.
    pub fn with_design(bench: Bench<Imported>) -> Self {
        let scope = Scope::new(&bench, None, true);
        Self::with(Subject::Own(Box::new(Own::new(bench))), scope, Pace::FINGER)
    }

    fn with(subject: Subject, scope: Scope, pace: Pace) -> Self {
        let bench = subject.bench();
        Self {
            hand: Hand::new(bench, pace),
            scope,
            straight: bench.keypad.wiring,
            paused: None,
            measured_hz: bench.fpga().clock_hz(),
            low_wires: LowWires::default(),
            clock_unreported: true,
            view_reported: None,
            subject,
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
            Command::Flip { switch } => self.hand.flip(switch, now)?,
            Command::Switches { mask, value } => self.hand.set_switches(mask, value, now)?,
            Command::Serial { text } => self.hand.type_in(text.as_bytes(), self.subject.bench())?,
            Command::Bounce { ms } => self.hand.set_bounce_ms(ms)?,
            Command::Flex => self.hand.flex(now)?,
            Command::Chord => self.hand.chord(now)?,
            Command::Shuffle => self.rewire(shuffled(self.subject.bench()), "Shuffled"),
            Command::Unshuffle => self.rewire(self.straight, "Straightened"),
            Command::Pause => {
                (self.paused, self.clock_unreported) = (self.paused.or(Some(0)), true)
            }
            Command::Resume => {
                (self.paused, self.clock_unreported) = (None, true);
                self.scope.show_close_up(None);
            }
            Command::Ping => self.clock_unreported = true,
            Command::Step { cycles } => self.step(cycles)?,
            Command::Watch { signals } => match &mut self.subject {
                Subject::Own(own) => own.watch(&signals, &mut self.scope)?,
                Subject::Game(_) => {
                    return Err("Only your own design has signals to choose.".into());
                }
            },
        }
        Ok(())
    }

    /// Runs these cycles, and returns how many of them it got through.
    ///
    /// A user's design may be too slow for all. Then it stops after a few milliseconds of work.
    /// While the clock is paused it returns 0, and only works on a long step that is unfinished.
    pub fn run(&mut self, cycles: u64) -> u64 {
        let Some(owed) = self.paused else { return self.advance(cycles) };
        if owed > 0 {
            (self.paused, self.clock_unreported) = (Some(owed - self.advance(owed)), true);
            self.scope.refresh();
        }
        0
    }

    /// What never changes.
    pub fn hello(&self) -> Report {
        let bench = self.subject.bench();
        Report::Hello {
            clock_hz: self.clock_hz(),
            baud: (self.clock_hz() as f64 / bench.terminal.cycles_per_bit).round() as u64,
            screen: ScreenLayout {
                width: layout::WIDTH,
                height: layout::HEIGHT,
                edge: layout::BOARD_EDGE,
                cell: layout::CELL,
            },
            classic: self.is_classic(),
            socket: self.straight.socket().name(),
            parts: bench.parts().into(),
            max_step: bench.cycles_in(MAX_STEP_MS),
            design: match &self.subject {
                Subject::Game(_) => None,
                Subject::Own(own) => Some(own.describe()),
            },
        }
    }

    /// Something that has changed since it was last reported, if anything has.
    pub fn next_report(&mut self) -> Option<Report> {
        let view = self.view();
        // The view waits for the digits to catch up with a verdict, so that the two agree.
        let must_wait = matches!(&self.subject, Subject::Game(game) if game.awaits_verdict());
        let terminal = &mut self.subject.bench_mut().terminal;
        if self.view_reported.as_ref() != Some(&view) && (self.paused.is_some() || !must_wait) {
            self.view_reported = Some(view.clone());
            Some(Report::View(view))
        } else if !terminal.received().is_empty() {
            Some(Report::Serial { text: terminal.take_text() })
        } else if let Some(strip) = self.take_strip() {
            Some(Report::Strip(strip))
        } else {
            std::mem::take(&mut self.clock_unreported).then(|| Report::Clock {
                paused: self.is_paused(),
                cycle: self.cycle(),
                measured_hz: self.measured_hz,
                pulled_low: self.low_wires.pulled,
                held_low: self.low_wires.held,
            })
        }
    }

    /// Records how many cycles a second are really being run.
    pub fn note_speed(&mut self, hz: u64) {
        (self.measured_hz, self.clock_unreported) = (hz, true);
    }

    /// How many cycles a second are real time.
    pub fn clock_hz(&self) -> u64 {
        self.subject.bench().fpga().clock_hz()
    }

    /// The cycles run since power-on.
    pub fn cycle(&self) -> u64 {
        self.subject.bench().cycle()
    }

    /// Whether the clock is paused.
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    /// What a [`LiveMonitor`](tictactoe_bench::LiveMonitor) should draw for our full design.
    pub fn scene(&self) -> Option<Scene> {
        match &self.subject {
            Subject::Game(game) => game.scene(self.is_paused()),
            Subject::Own(_) => None,
        }
    }

    /// A new picture from the VGA pins of a user's design.
    pub fn next_patch(&mut self) -> Option<Patch> {
        match &mut self.subject {
            Subject::Game(_) => None,
            Subject::Own(own) => own.next_patch(),
        }
    }

    fn is_classic(&self) -> bool {
        matches!(&self.subject, Subject::Game(game) if game.bench.config().variant == Variant::Classic)
    }

    fn rewire(&mut self, wiring: Wiring, how: &'static str) {
        self.subject.bench_mut().keypad.wiring = wiring;
        match &mut self.subject {
            Subject::Game(game) => game.story.rewired(how),
            Subject::Own(own) => own.rewired(how),
        }
    }

    fn advance(&mut self, cycles: u64) -> u64 {
        let (start, end) = (self.cycle(), self.cycle().saturating_add(cycles));
        match &mut self.subject {
            Subject::Game(game) => (0..cycles).for_each(|_| {
                self.hand.act(&mut game.bench);
                self.low_wires = game.tick(&mut self.scope);
            }),
            Subject::Own(own) => {
                let limit = own.evaluated() + MAX_EVALUATED;
                while own.bench.cycle() < end
                    && own.evaluated() < limit
                    && own.breakdown().is_none()
                {
                    self.hand.act(&mut own.bench);
                    let until = self.hand.next_move().map_or(end, |due| due.min(end));
                    let most = until.saturating_sub(own.bench.cycle()).max(1);
                    self.low_wires = own.step(most, &mut self.scope);
                }
            }
        }
        self.cycle() - start
    }

    fn step(&mut self, cycles: u64) -> Result<(), String> {
        let longest = self.subject.bench().cycles_in(MAX_STEP_MS);
        if !(1..=longest).contains(&cycles) {
            return Err(format!("A step is 1 to {longest} cycles."));
        }
        self.scope.show_close_up(Some(match self.subject {
            Subject::Game(_) => u64::MAX,
            Subject::Own(_) => STEPS_IN_CLOSE_UP * cycles,
        }));
        self.paused = Some(self.paused.unwrap_or(0) + cycles);
        self.run(0);
        Ok(())
    }

    fn take_strip(&mut self) -> Option<Strip> {
        let shown = self.scope.take_news(self.subject.bench().keypad.wiring)?;
        Some(match &self.subject {
            Subject::Game(_) => game::strip(shown),
            Subject::Own(own) => own.strip(shown),
        })
    }

    fn view(&self) -> View {
        let bench = self.subject.bench();
        let (mut leds, mut warnings) = (bench.outputs().leds, bench.warnings());
        let (game, story) = match &self.subject {
            Subject::Game(game) => (game.view(), game.tell()),
            Subject::Own(own) => {
                leds = if self.is_paused() { leds } else { own.leds() };
                warnings.extend(own.breakdown());
                (GameView::default(), own.tell())
            }
        };
        View {
            digits: bench.digits(),
            leds,
            switches: self.hand.switches(),
            game,
            story,
            wires: bench.keypad.wiring.wires(),
            bounce_ms: self.hand.bounce_ms(),
            waiting: self.hand.waiting_presses().map(contact_name).collect(),
            warnings,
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

/// The moment at which a person asks is chance enough.
fn shuffled(bench: &AnyBench) -> Wiring {
    let (old, mut dice) = (bench.keypad.wiring, fastrand::Rng::with_seed(bench.cycle()));
    let mut wires = old.wires();
    while wires == old.wires() {
        dice.shuffle(&mut wires);
    }
    Wiring::from_wires(wires).expect("a shuffle keeps every wire").on(old.socket())
}

#[cfg(test)]
mod tests;
