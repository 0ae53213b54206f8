use crate::Outputs;

/// How long a flash stays with the eye.
const PERSISTENCE_MS: u64 = 20;

#[derive(Clone, Copy, Debug, Default)]
struct Flash {
    pattern: u8,
    began: u64,
}

/// Reads the multiplexed display as a person does.
///
/// A digit is all that was lit during its last flash, however briefly, so a ghost of its
/// neighbour shows. A digit that is not refreshed fades.
#[derive(Clone, Debug)]
pub struct Eye {
    persistence: u64,
    now: u64,
    /// From the left.
    finished: [Flash; 4],
    under_way: [Option<Flash>; 4],
}

impl Eye {
    /// An eye on a board with this clock.
    pub fn new(clock_hz: u64) -> Self {
        Self {
            persistence: clock_hz * PERSISTENCE_MS / 1000,
            now: 0,
            finished: Default::default(),
            under_way: [None; 4],
        }
    }

    /// Looks at the pins. Call it in every cycle in which they change.
    pub fn observe(&mut self, cycle: u64, pins: Outputs) {
        self.now = cycle;
        for (digit, flash) in self.under_way.iter_mut().enumerate() {
            if pins.anodes_n >> (3 - digit) & 1 == 0 {
                flash.get_or_insert(Flash { pattern: 0, began: cycle }).pattern |= !pins.cathodes_n;
            } else if let Some(flash) = flash.take() {
                self.finished[digit] = flash;
            }
        }
    }

    /// The four digits from the left, as in [`firmware_model::display`].
    pub fn digits(&self) -> [u8; 4] {
        self.finished
            .map(|flash| if self.now - flash.began <= self.persistence { flash.pattern } else { 0 })
    }

    /// The cycle in which the oldest of those digits was lit.
    pub fn seen_since(&self) -> u64 {
        self.finished.iter().map(|flash| flash.began).min().unwrap_or(0)
    }
}
