//! A person at the bench, for `play` and `trace`: works the controls, and waits for the computer.

use crate::hand::{Hand, Pace};
use crate::status::Status;
use firmware_model::{Opponent, Seat, Settings};
use tictactoe_bench::Bench;
use tictactoe_bench::devices::{Button, Key};

/// By then an action has shown on the LEDs, and a verdict or the score on the digits.
const SHOWING_MS: f64 = 25.0;
/// The longest random pause before an action. The hardware's dice are its only use.
const HESITATION_MS: f64 = 32.0;
/// Far longer than a search and the console's longest backlog. Only a broken design waits for this.
const PATIENCE_CYCLES: u64 = 1_000_000;

/// Something that a person does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Presses a key, and lets it go.
    Key(Key),
    /// The same with a button.
    Button(Button),
    /// Moves a switch, 0 to 15, the other way.
    Flip(u8),
    /// Moves the four switches of the settings.
    Set(Settings),
    /// Sends a byte from the serial terminal.
    Type(u8),
}

/// Called after every cycle.
pub type Watcher<'a> = &'a mut dyn FnMut(&Bench);

#[derive(Clone)]
struct State {
    bench: Bench,
    hand: Hand,
    status: Status,
}

/// A game on one of our designs, one gesture after another.
pub struct Session {
    now: State,
    /// In a repeatable game: how the last gesture left things. The next starts from there.
    resting: Option<State>,
    hesitation: fastrand::Rng,
}

impl Session {
    /// Sets the switches of a bench that has just been powered on, and starts a game. The seed
    /// decides how long the person hesitates, and so what the hardware's dice show.
    pub fn new(bench: Bench, settings: Settings, seed: u64, watcher: Watcher) -> Self {
        let hand = Hand::new(&bench, Pace::QUICKEST);
        let now = State { hand, status: Status::new(&bench), bench };
        let mut session = Self { now, resting: None, hesitation: fastrand::Rng::with_seed(seed) };
        session.ask(Gesture::Set(settings));
        session.finish(watcher);
        if settings.opponent != Opponent::Human {
            // What the board does before anyone has acted is the same at each power-on.
            let pause = session.hesitation.f64() * 8.0 * HESITATION_MS;
            session.run_ms(pause, watcher);
            if settings.seat != Seat::X {
                session.perform(Gesture::Type(b'a'), watcher);
            }
        }
        session
    }

    /// Makes the game depend only on the seed and the gestures, and not on the time between them.
    pub fn repeatable(self) -> Self {
        Self { resting: Some(self.now.clone()), ..self }
    }

    /// The bench.
    pub fn bench(&self) -> &Bench {
        &self.now.bench
    }

    /// How the game stands.
    pub fn status(&self) -> &Status {
        &self.now.status
    }

    /// What the switches select.
    pub fn settings(&self) -> Settings {
        Settings::from_switches(self.now.hand.switches())
    }

    /// Lets the board's time pass.
    pub fn run_ms(&mut self, ms: f64, watcher: Watcher) {
        (0..self.now.bench.cycles_in(ms)).for_each(|_| self.tick(watcher));
    }

    /// Makes a gesture and waits for all that follows from it.
    pub fn perform(&mut self, gesture: Gesture, watcher: Watcher) {
        self.begin(gesture, watcher);
        self.finish(watcher);
    }

    /// Makes a gesture, and runs until a key's effect shows. [`finish`](Self::finish) must follow.
    pub fn begin(&mut self, gesture: Gesture, watcher: Watcher) {
        if let Some(resting) = &self.resting {
            self.now.clone_from(resting);
        }
        let pause = self.hesitation.f64() * HESITATION_MS;
        self.run_ms(pause, watcher);
        self.ask(gesture);
        self.run_ms(SHOWING_MS, watcher);
    }

    /// Runs until the gesture is over, the design has done all that it owes, and that shows.
    pub fn finish(&mut self, watcher: Watcher) {
        let showing = self.now.bench.cycles_in(SHOWING_MS);
        for _ in 0..PATIENCE_CYCLES {
            let State { bench, hand, status } = &self.now;
            if hand.is_idle(bench.cycle()) && status.idle_cycles() >= showing {
                break;
            }
            self.tick(watcher);
        }
        if let Some(resting) = &mut self.resting {
            resting.clone_from(&self.now);
        }
    }

    fn ask(&mut self, gesture: Gesture) {
        self.now.hand.begin(gesture, &self.now.bench);
    }

    fn tick(&mut self, watcher: Watcher) {
        let State { bench, hand, status } = &mut self.now;
        hand.act(bench);
        bench.tick();
        status.observe(&bench.design().probes());
        watcher(bench);
    }
}
