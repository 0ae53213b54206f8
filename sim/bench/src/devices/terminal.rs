use std::collections::VecDeque;

/// Received bytes beyond this push the oldest out, as a terminal's scrollback does.
const SCROLLBACK: usize = 1 << 16;

/// A serial terminal, 8N1. It keeps its own baud clock, which need not be a whole number of the
/// board's cycles.
#[derive(Clone, Debug)]
pub struct Terminal {
    /// The length of its bits.
    pub cycles_per_bit: f64,
    /// Line levels still to send, one for each bit.
    outgoing: VecDeque<bool>,
    /// The level being sent, and when that bit ends.
    sending: Option<(bool, f64)>,
    /// The level last seen on `RsTx`.
    level: bool,
    /// The frame being received: when it began, the bits sampled so far, and how many.
    incoming: Option<(u64, u16, u8)>,
    received: VecDeque<(u64, u8)>,
    framing_errors: u64,
}

impl Terminal {
    /// The rates that a user may choose. The highest is that of the board's USB bridge.
    pub const BAUD_RATES: std::ops::RangeInclusive<u32> = 50..=12_000_000;

    /// A terminal with bits of this length.
    pub fn new(cycles_per_bit: f64) -> Self {
        Self {
            cycles_per_bit,
            outgoing: VecDeque::new(),
            sending: None,
            level: true,
            incoming: None,
            received: VecDeque::new(),
            framing_errors: 0,
        }
    }

    /// Sends these bytes after those already waiting, with no gaps.
    pub fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let frame = 0x200 | u16::from(byte) << 1;
            self.send_levels((0..10).map(|bit| frame >> bit & 1 == 1));
        }
    }

    /// Sends any levels, a bit time each: a break, a pause or a broken frame.
    pub fn send_levels(&mut self, levels: impl IntoIterator<Item = bool>) {
        self.outgoing.extend(levels);
    }

    /// How many bits are waiting to be sent.
    pub fn bits_waiting(&self) -> usize {
        self.outgoing.len()
    }

    /// The level that it puts on `RsRx`.
    pub fn transmit(&mut self, cycle: u64) -> bool {
        let next_begins = self.sending.map_or(cycle as f64, |(_, ends)| ends);
        if cycle as f64 >= next_begins {
            let ends = next_begins + self.cycles_per_bit;
            self.sending = self.outgoing.pop_front().map(|level| (level, ends));
        }
        self.sending.is_none_or(|(level, _)| level)
    }

    /// Looks at `RsTx`.
    pub fn receive(&mut self, cycle: u64, level: bool) {
        self.level = level;
        let Some((began, bits, count)) = &mut self.incoming else {
            self.incoming = (!level).then_some((cycle, 0, 0));
            return;
        };
        if ((cycle - *began) as f64) < (f64::from(*count) + 0.5) * self.cycles_per_bit {
            return;
        }
        *bits |= u16::from(level) << *count;
        *count += 1;
        if *count == 10 {
            if *bits & 0x201 != 0x200 {
                self.framing_errors += 1;
            } else {
                self.received.push_back((*began, (*bits >> 1) as u8));
            }
            if self.received.len() > SCROLLBACK {
                self.received.pop_front();
            }
            self.incoming = None;
        }
    }

    /// The next cycle after this one in which it changes `RsRx`, or samples `RsTx`.
    pub fn next_event(&self, cycle: u64) -> Option<u64> {
        let sampling = match self.incoming {
            Some((began, _, count)) => {
                Some(began + ((f64::from(count) + 0.5) * self.cycles_per_bit).ceil() as u64)
            }
            None => (!self.level).then_some(cycle + 1),
        };
        self.sending.map(|(_, ends)| ends.ceil() as u64).into_iter().chain(sampling).min()
    }

    /// The bytes received and not yet taken, each with the cycle in which its start bit began.
    pub fn received(&self) -> &VecDeque<(u64, u8)> {
        &self.received
    }

    /// Takes the bytes received, as text.
    pub fn take_text(&mut self) -> String {
        self.received.drain(..).map(|(_, byte)| char::from(byte)).collect()
    }

    /// How many frames lacked their start or stop bit.
    pub fn framing_errors(&self) -> u64 {
        self.framing_errors
    }
}
