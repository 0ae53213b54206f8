//! A person at the bench, for `play` and `trace`: works the controls, and waits for the computer.

use firmware_model::{Action, Cell, Opponent, Player, Seat, Settings, console, keypad};
use tictactoe::devices::{Button, Contact, Key};
use tictactoe::{Bench, Config, Variant};

/// The computer has moved by then.
const THINKING_CYCLES: u64 = 10_000;
/// By then an action has shown on the LEDs, and a verdict on the digits.
const SHOWING_MS: f64 = 25.0;
/// The longest random pause before an action. The hardware's dice are its only use.
const HESITATION_MS: f64 = 32.0;

/// The console can keep about ten lines, each with its board. At a simulated clock it is so slow
/// that a script could get further ahead than that, and the game would then wait for it.
const MAX_UNPRINTED_LINES: u32 = 8;
const LONGEST_BACKLOG_BYTES: u64 = 4000;

/// Something that a person does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Key(Key),
    Button(Button),
    Flip(u8),
    Set(Settings),
    Type(u8),
}

impl Gesture {
    /// What the hardware should make of it, so that we know what to wait for.
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Key(key) => keypad::action(key.legend()),
            Self::Type(byte) => console::actions(&[byte]).pop(),
            Self::Flip(switch) => Cell::new(16 - switch).map(Action::Play),
            Self::Button(Button::Centre) => Some(Action::NewGame),
            Self::Button(Button::Left) => Some(Action::Undo),
            Self::Button(Button::Right) => Some(Action::ComputerMove),
            Self::Button(Button::Down) => Some(Action::ShowScore),
            Self::Button(Button::Up) | Self::Set(_) => None,
        }
    }
}

/// Called after every cycle.
pub type Watcher<'a> = &'a mut dyn FnMut(&Bench);

pub struct Session {
    bench: Bench,
    hesitation: fastrand::Rng,
    /// With a seed: the bench as the last gesture left it. The next starts from there, so that the
    /// game depends on the seed and the gestures, and not on the time between them.
    resting: Option<Bench>,
    /// After a coin toss, only watching tells which side the computer has.
    tossed_side: Option<Player>,
    /// What `finish` has to wait for: the end of the gesture, and a move that it asked for.
    busy_until: u64,
    requested_at: Option<usize>,
    /// The gestures that may have printed a line since the console was last seen silent.
    unprinted_lines: u32,
    changes_before: u64,
}

impl Session {
    /// Sets the switches of a board that has just been powered on, and starts a game.
    pub fn new(bench: Bench, settings: Settings, seed: Option<u64>, watcher: Watcher) -> Self {
        let mut session = Self {
            bench,
            hesitation: seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
            resting: None,
            tossed_side: Some(Player::O),
            busy_until: 0,
            requested_at: None,
            unprinted_lines: 0,
            changes_before: 0,
        };
        session.bench.set_switches(0xf, settings.switches());
        session.run_ms(2.0 * SHOWING_MS, watcher);
        if settings.opponent != Opponent::Human {
            session.finish(watcher);
            // What the board does before anyone has acted is the same at each power-on.
            let pause = session.hesitation.f64() * 8.0 * HESITATION_MS;
            session.run_ms(pause, watcher);
            if settings.seat != Seat::X {
                session.perform(Gesture::Type(b'a'), watcher);
            }
        }
        session.resting = seed.map(|_| session.bench.clone());
        session
    }

    pub fn bench(&self) -> &Bench {
        &self.bench
    }

    /// What the switches select.
    pub fn settings(&self) -> Settings {
        Settings::from_switches(self.bench.contacts().switches())
    }

    /// Lets the board's time pass.
    pub fn run_ms(&mut self, ms: f64, watcher: Watcher) {
        self.run_until(self.bench.cycles_in(ms), |_| false, watcher);
    }

    /// Makes a gesture and waits for all that follows from it.
    pub fn perform(&mut self, gesture: Gesture, watcher: Watcher) {
        self.begin(gesture, watcher);
        self.finish(watcher);
    }

    /// Makes a gesture, and runs until a key's effect shows. [`finish`](Self::finish) must follow.
    pub fn begin(&mut self, gesture: Gesture, watcher: Watcher) {
        if let Some(resting) = &self.resting {
            self.bench.clone_from(resting);
        }
        let pause = self.hesitation.f64() * HESITATION_MS;
        self.run_ms(pause, watcher);

        let bench = &mut self.bench;
        let switch_time = bench.cycles_in(2.0 * SHOWING_MS);
        let duration = match gesture {
            Gesture::Key(key) => bench.plan_tap(key),
            Gesture::Button(button) => bench.plan_tap(button),
            Gesture::Flip(switch) => {
                let switch = Contact::Switch(switch);
                bench.plan(switch, !bench.contacts().is_closed(switch), 0.0);
                switch_time
            }
            Gesture::Set(settings) => {
                bench.set_switches(0xf, settings.switches());
                switch_time
            }
            Gesture::Type(byte) => {
                bench.terminal.send(&[byte]);
                switch_time
            }
        };
        self.busy_until = bench.cycle() + duration;
        self.requested_at = None;
        self.changes_before = bench.board().changes();
        match gesture.action().filter(|_| bench.config().variant == Variant::Full) {
            Some(Action::NewGame) => self.tossed_side = None,
            Some(Action::ComputerMove) => self.requested_at = Some(bench.board().moves().len()),
            _ => {}
        }
        self.run_ms(SHOWING_MS, watcher);
    }

    /// Runs until the gesture is over and the computer has made the moves that it owes.
    pub fn finish(&mut self, watcher: Watcher) {
        self.run_until(self.busy_until.saturating_sub(self.bench.cycle()), |_| false, watcher);
        if self.requested_at.take() == Some(self.bench.board().moves().len()) {
            self.await_move(watcher);
        }
        let Settings { opponent, seat } = self.settings();
        let turn = self.bench.board().position().turn();
        match seat {
            _ if opponent == Opponent::Human => {}
            Seat::X if turn == Player::X => {}
            Seat::O if turn == Player::O => {}
            Seat::CoinToss if self.tossed_side == Some(turn.other()) => {}
            _ => {
                let moved = self.await_move(watcher);
                if seat == Seat::CoinToss && self.bench.board().outcome().is_none() {
                    self.tossed_side = Some(if moved { turn } else { turn.other() });
                }
            }
        }
        self.unprinted_lines += u32::from(self.bench.board().changes() == self.changes_before);
        if self.unprinted_lines == MAX_UNPRINTED_LINES {
            self.await_console(watcher);
        }
        if let Some(resting) = &mut self.resting {
            resting.clone_from(&self.bench);
        }
    }

    fn await_console(&mut self, watcher: Watcher) {
        let frame = 10 * self.bench.config().timing.cycles_per_bit();
        let is_silent = |bench: &Bench| {
            bench
                .terminal
                .received()
                .back()
                .is_none_or(|&(began, _)| bench.cycle() > began + 3 * frame)
        };
        self.run_until(LONGEST_BACKLOG_BYTES * frame, is_silent, watcher);
        self.unprinted_lines = 0;
    }

    /// Whether a move came.
    fn await_move(&mut self, watcher: Watcher) -> bool {
        let changes = self.bench.board().changes();
        let over =
            |bench: &Bench| bench.board().changes() != changes || bench.board().outcome().is_some();
        self.run_until(THINKING_CYCLES, over, watcher);
        self.run_ms(SHOWING_MS, watcher);
        self.bench.board().changes() != changes
    }

    fn run_until(&mut self, cycles: u64, done: impl Fn(&Bench) -> bool, watcher: Watcher) {
        for _ in 0..cycles {
            if done(&self.bench) {
                break;
            }
            self.bench.tick();
            watcher(&self.bench);
        }
    }
}

/// The options that set the switches.
#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Args {
    /// Only the original game: keypad and 7-segment display, for two people
    #[arg(long, conflicts_with_all = ["opponent", "side"])]
    classic: bool,
    /// Who plays the other side
    #[arg(long, value_enum, ignore_case = true, default_value = "human")]
    opponent: OpponentArg,
    /// Your side against the computer; X starts
    #[arg(long = "as", value_name = "SIDE", value_enum, ignore_case = true, default_value = "x")]
    side: SideArg,
    /// The same seed and the same moves give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum OpponentArg {
    /// A second person
    #[default]
    Human,
    /// Plays any free cell
    Random,
    /// Wins if it can, else blocks, else plays any free cell
    Casual,
    /// Never loses
    Perfect,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum SideArg {
    #[default]
    X,
    O,
    Random,
}

impl Args {
    /// The chosen design at power-on, with the clock of `base`.
    pub fn bench(&self, base: Config) -> anyhow::Result<Bench> {
        Ok(Bench::endless(if self.classic { base.classic() } else { base })?)
    }

    pub fn settings(&self) -> Settings {
        let opponent = match self.opponent {
            OpponentArg::Human => Opponent::Human,
            OpponentArg::Random => Opponent::Random,
            OpponentArg::Casual => Opponent::Casual,
            OpponentArg::Perfect => Opponent::Perfect,
        };
        let seat = match self.side {
            SideArg::X => Seat::X,
            SideArg::O => Seat::O,
            SideArg::Random => Seat::CoinToss,
        };
        Settings { opponent, seat }
    }
}
