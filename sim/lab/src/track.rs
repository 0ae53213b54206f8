//! One value over time, kept as its changes.

use std::collections::VecDeque;
use std::ops::Range;

/// More than the close-up of one of our designs has cycles.
const MAX_CHANGES: usize = 4096;

#[derive(Clone, Default)]
pub struct Track<T> {
    /// Each cycle in which the value changed, and what to. The first stands for all time before.
    changes: VecDeque<(u64, T)>,
}

impl<T: Copy + Default + PartialEq> Track<T> {
    /// The value from this cycle on. The oldest changes are forgotten.
    pub fn set(&mut self, cycle: u64, value: T) {
        if self.changes.len() == MAX_CHANGES {
            self.changes.pop_front();
        }
        self.set_thinly(cycle, value, 0);
    }

    /// The same, but nothing old is forgotten. Instead, at most two changes are kept in any `gap`
    /// cycles. That is enough for a pulse, however short.
    pub fn set_thinly(&mut self, cycle: u64, value: T, gap: u64) {
        if self.changes.back().is_some_and(|&(_, last)| last == value) {
            return;
        }
        let last_but_one = self.changes.iter().nth_back(1);
        if last_but_one.is_some_and(|&(before, _)| cycle < before + gap) {
            self.changes.pop_back();
        }
        self.changes.push_back((cycle, value));
    }

    pub fn at(&self, cycle: u64) -> T {
        let after = self.changes.partition_point(|&(changed, _)| changed <= cycle);
        self.changes.get(after.saturating_sub(1)).map_or_else(T::default, |&(_, value)| value)
    }

    /// The first value in these cycles and each change, counted from their start.
    pub fn within(&self, cycles: Range<u64>) -> impl Iterator<Item = (u64, T)> {
        let Range { start, end } = cycles;
        let later = self.changes.iter().skip(1).filter(move |&&(at, _)| start < at && at < end);
        [(0, self.at(start))].into_iter().chain(later.map(move |&(at, value)| (at - start, value)))
    }

    /// A copy that starts in this cycle, thinned to this gap.
    pub fn since(&self, start: u64, gap: u64) -> Self {
        let mut copy = Self::default();
        self.within(start..u64::MAX)
            .for_each(|(at, value)| copy.set_thinly(start + at, value, gap));
        copy
    }
}
