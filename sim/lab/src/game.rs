//! One of our designs in the lab. Its probes tell how the game stands, and what came of a key.

use crate::protocol::{GameView, Strip};
use crate::scope::{LowWires, Scope, Shown};
use crate::status::{Status, legend};
use crate::story::{self, Story};
use firmware_model::{Cell, display};
use tictactoe_bench::Bench;
use tictactoe_bench::devices::Contact;
use tictactoe_hdl::video::Scene;

/// The digits have shown a change by then, unless something covers it.
const SHOWING_MS: f64 = 20.0;

pub struct Game {
    pub bench: Bench,
    pub story: Story,
    status: Status,
    /// The cycle in which the position last changed.
    changed_at: u64,
}

impl Game {
    pub fn new(bench: Bench) -> Self {
        Self { status: Status::new(&bench), story: Story::new(), changed_at: 0, bench }
    }

    /// Runs one cycle, since a probe may change in any.
    pub fn tick(&mut self, scope: &mut Scope) -> LowWires {
        let pulled = self.bench.outputs().ja_pulled_low;
        self.bench.tick();
        let wires = LowWires { pulled, held: self.bench.inputs().ja_held_low };
        let probes = self.bench.design().probes();
        let signals = [probes.accepted_key as u64, probes.position.into()];
        if let Some(Contact::Key(key)) = scope.record(&self.bench, wires, &signals) {
            self.story.begin_press(key, &self.bench);
        }
        self.status.observe(&probes);
        self.story.follow(&self.bench, &probes, &self.status);
        if probes.changed {
            self.changed_at = self.bench.cycle();
        }
        wires
    }

    /// None during a search, unless the clock is paused: its move is about to change the picture,
    /// and drawing would delay it.
    pub fn scene(&self, is_paused: bool) -> Option<Scene> {
        self.bench.design().next_scene().filter(|_| is_paused || !self.status.is_thinking())
    }

    /// The game has ended, and the digits are about to say so.
    pub fn awaits_verdict(&self) -> bool {
        self.bench.cycle() < self.changed_at + self.bench.cycles_in(SHOWING_MS)
            && self.status.outcome().is_some_and(|it| display::verdict(it) != self.bench.digits())
    }

    pub fn tell(&self) -> String {
        self.story.tell(&self.bench, &self.status)
    }

    pub fn view(&self) -> GameView {
        GameView {
            position: Some(self.status.position().to_string()),
            status: Some(self.status.words()),
            moves: Some(self.status.moves().iter().map(|cell| cell.number()).collect()),
            you: self.status.person().map(|side| side.to_string()),
            thinking: Some(self.status.is_thinking()),
            taken: self.status.taken().map(Cell::number),
            wanted_key: self.status.wanted_key(),
            wrong_key: Some(self.story.has_mistake()),
            knows_wiring: Some(story::knows_wiring(&self.bench)),
        }
    }
}

/// The strip, with the two signals that [`Game::tick`] records.
pub fn strip(Shown { strip, signals }: Shown) -> Strip {
    let mut signals = signals.into_iter().map(Vec::into_iter);
    let key = |(at, action): (u64, u64)| Some((at, legend(action as u8)?.into()));
    Strip {
        accepted: signals.next().map(|actions| actions.filter_map(key).collect()),
        positions: signals.next().map(Iterator::collect),
        ..strip
    }
}
