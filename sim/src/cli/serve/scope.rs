//! The lab's logic analyser: it triggers on a key, and records that key's way into the game.

use super::protocol::Strip;
use std::collections::VecDeque;
use tictactoe::Bench;
use tictactoe::devices::Key;
use tictactoe_hdl::Action;
use tictactoe_hdl::keypad::Wiring;

/// Long enough for a quick press, with its release.
const RECORDING_MS: f64 = 70.0;
const BEFORE_TRIGGER_MS: f64 = 5.0;
/// A closure triggers only after this much quiet, so bounce does not. It is also the length of
/// the close-up that follows single steps.
const HISTORY_MS: f64 = 20.0;

/// One cycle. `accepted` and `position` are probes inside the design.
#[derive(Clone, Copy)]
pub struct Sample {
    pub keys: u16,
    pub wiring: Wiring,
    pub pulled_low: u8,
    pub held_low: u8,
    pub accepted: Action,
    pub position: u32,
}

pub struct Scope {
    recording_cycles: usize,
    cycles_before_trigger: usize,
    history_cycles: usize,
    history: VecDeque<Sample>,
    /// The key that triggered last.
    key: Key,
    recording: Vec<Sample>,
    /// The cycles that `recording` is to have.
    length: usize,
    has_news: bool,
}

impl Scope {
    pub fn new(bench: &Bench) -> Self {
        Self {
            recording_cycles: bench.cycles_in(RECORDING_MS) as usize,
            cycles_before_trigger: bench.cycles_in(BEFORE_TRIGGER_MS) as usize,
            history_cycles: bench.cycles_in(HISTORY_MS) as usize,
            history: VecDeque::new(),
            key: Key::with_legend('1').expect("the keypad has a 1"),
            recording: Vec::new(),
            length: 0,
            has_news: false,
        }
    }

    /// Call it in every cycle.
    pub fn record(&mut self, sample: Sample) {
        if sample.keys != 0
            && let Some(key) = Key::all().find(|&key| is_closed(key, &sample))
            && self.history.iter().all(|earlier| earlier.keys == 0)
        {
            let start = self.history.len().saturating_sub(self.cycles_before_trigger);
            self.recording = self.history.range(start..).copied().collect();
            (self.key, self.length) = (key, self.recording_cycles);
        }
        if self.recording.len() < self.length {
            self.recording.push(sample);
            self.has_news = true;
        }
        if self.history.len() == self.history_cycles {
            self.history.pop_front();
        }
        self.history.push_back(sample);
    }

    /// Replaces the recording with the last few milliseconds, in which a single cycle shows.
    pub fn show_latest(&mut self) {
        self.recording = self.history.iter().copied().collect();
        (self.length, self.has_news) = (self.history_cycles, true);
    }

    /// The recording, if it has changed since it was last taken.
    pub fn take_news(&mut self) -> Option<Strip> {
        let wires =
            std::mem::take(&mut self.has_news).then(|| self.recording.last())??.wiring.wires();
        let (row_wire, column_wire) = (wires[self.key.row()], wires[4 + self.key.column()]);
        let trace = |level: &dyn Fn(&Sample) -> char| self.recording.iter().map(level).collect();
        let has = |wires: u8, wire: u8| wires >> wire & 1 == 1;
        let samples = || self.recording.iter().enumerate();
        let mut positions: Vec<_> = samples().map(|(at, sample)| (at, sample.position)).collect();
        positions.dedup_by_key(|&mut (_, position)| position);
        Some(Strip {
            key: self.key.legend(),
            length: self.length,
            column_wire,
            row_wire,
            contact: trace(&|sample| if is_closed(self.key, sample) { '1' } else { '0' }),
            column: trace(&|sample| if has(sample.pulled_low, column_wire) { '0' } else { '1' }),
            row: trace(&|sample| match has(sample.held_low, row_wire) {
                true => '0',
                false if has(sample.pulled_low, row_wire) => 'p',
                false => '1',
            }),
            // An action's code is its key's legend, in hexadecimal.
            accepted: samples()
                .filter(|(_, sample)| sample.accepted != Action::None)
                .map(|(at, sample)| (at, format!("{:X}", sample.accepted as u8)))
                .collect(),
            positions,
        })
    }
}

fn is_closed(key: Key, sample: &Sample) -> bool {
    sample.keys >> key.index() & 1 == 1
}
