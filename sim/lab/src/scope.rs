//! The lab's logic analyser: it triggers on a key, and records that key's way into the game.

use crate::press::QUIET_MS;
use crate::protocol::Strip;
use crate::status::legend;
use tictactoe_bench::Bench;
use tictactoe_bench::devices::Key;
use tictactoe_hdl::Action;
use tictactoe_hdl::keypad::Wiring;

/// Long enough for a quick press, with its release.
const RECORDING_MS: f64 = 70.0;
const BEFORE_TRIGGER_MS: f64 = 5.0;
/// The length of the close-up that follows single steps.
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

impl Sample {
    pub fn is_closed(&self, key: Key) -> bool {
        self.keys >> key.index() & 1 == 1
    }
}

pub struct Scope {
    recording_cycles: usize,
    cycles_before_trigger: usize,
    history_cycles: usize,
    /// A closure triggers only after this much quiet, so bounce does not.
    quiet_cycles: u64,
    quiet_for: u64,
    /// Ends with the last `history_cycles`, or all if there are fewer.
    history: Vec<Sample>,
    /// The key that triggered last, and what has been recorded since.
    key: Key,
    recording: Vec<Sample>,
    is_recording: bool,
    shows_close_up: bool,
    has_news: bool,
}

impl Scope {
    pub fn new(bench: &Bench) -> Self {
        Self {
            recording_cycles: bench.cycles_in(RECORDING_MS) as usize,
            cycles_before_trigger: bench.cycles_in(BEFORE_TRIGGER_MS) as usize,
            history_cycles: bench.cycles_in(HISTORY_MS) as usize,
            quiet_cycles: bench.cycles_in(QUIET_MS as f64),
            quiet_for: 0,
            history: Vec::new(),
            key: Key::with_legend('1').expect("the keypad has a 1"),
            recording: Vec::new(),
            is_recording: false,
            shows_close_up: false,
            has_news: false,
        }
    }

    /// Call it in every cycle. Returns the key that triggers in this one, if any does.
    pub fn record(&mut self, sample: Sample) -> Option<Key> {
        let mut trigger = None;
        if sample.keys != 0 && self.quiet_for >= self.quiet_cycles {
            trigger = Key::all().find(|&key| sample.is_closed(key));
            self.key = trigger.unwrap_or(self.key);
            self.recording = self.latest(self.cycles_before_trigger).to_vec();
            self.is_recording = true;
        }
        self.quiet_for = if sample.keys == 0 { self.quiet_for + 1 } else { 0 };
        if self.is_recording {
            self.recording.push(sample);
            self.is_recording = self.recording.len() < self.recording_cycles;
            self.has_news = true;
        }
        if self.history.len() == 2 * self.history_cycles {
            self.history.drain(..self.history_cycles);
        }
        self.history.push(sample);
        trigger
    }

    /// Chooses between the last few milliseconds and the recording, which goes on meanwhile.
    pub fn show_close_up(&mut self, wanted: bool) {
        (self.shows_close_up, self.has_news) = (wanted, true);
    }

    fn latest(&self, cycles: usize) -> &[Sample] {
        &self.history[self.history.len().saturating_sub(cycles)..]
    }

    /// What is to be shown, if it has changed since it was last taken.
    pub fn take_news(&mut self) -> Option<Strip> {
        let has_news = std::mem::take(&mut self.has_news);
        let (shown, length) = match self.shows_close_up {
            true => (self.latest(self.history_cycles), self.history_cycles),
            false => (&self.recording[..], self.recording_cycles),
        };
        let wires = shown.last().filter(|_| has_news)?.wiring.wires();
        let (row_wire, column_wire) = (wires[self.key.row()], wires[4 + self.key.column()]);
        let trace = |level: &dyn Fn(&Sample) -> char| shown.iter().map(level).collect();
        let has = |wires: u8, wire: u8| wires >> wire & 1 == 1;
        let samples = || shown.iter().enumerate();
        let mut positions: Vec<_> = samples().map(|(at, sample)| (at, sample.position)).collect();
        positions.dedup_by_key(|&mut (_, position)| position);
        Some(Strip {
            key: self.key.legend(),
            length,
            column_wire,
            row_wire,
            contact: trace(&|sample| if sample.is_closed(self.key) { '1' } else { '0' }),
            column: trace(&|sample| if has(sample.pulled_low, column_wire) { '0' } else { '1' }),
            row: trace(&|sample| match has(sample.held_low, row_wire) {
                true => '0',
                false if has(sample.pulled_low, row_wire) => 'p',
                false => '1',
            }),
            accepted: samples()
                .filter_map(|(at, sample)| Some((at, legend(sample.accepted as u8)?.into())))
                .collect(),
            positions,
        })
    }
}
