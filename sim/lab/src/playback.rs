//! A list of gestures, made one after another on a user's design.

use crate::Gesture;
use crate::hand::{Hand, Pace};
use std::collections::VecDeque;
use tictactoe_bench::{Bench, Imported};

/// The hand is asked at least this often whether it has finished a gesture.
const LONGEST_STEP_MS: f64 = 1.0;

/// A person who makes some gestures at a finger's pace, sends a text, and watches for a while.
pub struct Playback {
    hand: Hand,
    gestures: VecDeque<Gesture>,
    text: Vec<u8>,
    watching_ms: f64,
    /// The last cycle. It is known once the last gesture is over.
    end: Option<u64>,
}

impl Playback {
    /// For a bench that has just been powered on. The text goes to the serial port.
    pub fn new(
        bench: &Bench<Imported>,
        gestures: &[Gesture],
        text: &[u8],
        watching_ms: f64,
    ) -> Self {
        Self {
            hand: Hand::new(bench, Pace::FINGER),
            gestures: gestures.iter().copied().collect(),
            text: text.into(),
            watching_ms,
            end: None,
        }
    }

    /// Runs one [step](Bench::step) of the bench. Returns `false`, and runs none, when all is done.
    pub fn step(&mut self, bench: &mut Bench<Imported>) -> bool {
        let now = bench.cycle();
        match self.end {
            Some(end) if now >= end => return false,
            None if self.hand.is_idle(now) => self.begin_the_next(bench),
            _ => {}
        }
        self.hand.act(bench);
        let limits = [self.hand.next_move(), self.end].into_iter().flatten();
        let until = limits.fold(now + bench.cycles_in(LONGEST_STEP_MS), u64::min);
        bench.step(until.saturating_sub(now).max(1));
        true
    }

    fn begin_the_next(&mut self, bench: &mut Bench<Imported>) {
        if let Some(gesture) = self.gestures.pop_front() {
            return self.hand.begin(gesture, bench);
        }
        bench.terminal.send(&self.text);
        let sending = bench.terminal.bits_waiting() as f64 * bench.terminal.cycles_per_bit;
        self.end = Some(bench.cycle() + sending as u64 + bench.cycles_in(self.watching_ms));
    }
}
