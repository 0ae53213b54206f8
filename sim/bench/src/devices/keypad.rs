use firmware_model::keypad::LEGEND;
use tictactoe_hdl::keypad::Wiring;

/// How long a pull-up takes to raise a line, at worst.
const RISE_MICROSECONDS: u64 = 15;

/// One of the sixteen keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u8);

impl Key {
    /// All sixteen, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..16).map(Self)
    }

    /// The key that bears this character, in either case.
    pub fn with_legend(legend: char) -> Option<Self> {
        Self::all().find(|key| key.legend().eq_ignore_ascii_case(&legend))
    }

    /// The character on it.
    pub fn legend(self) -> char {
        LEGEND[self.row()][self.column()]
    }

    /// 0 to 15, in reading order.
    pub fn index(self) -> u8 {
        self.0
    }

    /// 0 is the top.
    pub fn row(self) -> usize {
        usize::from(self.0 / 4)
    }

    /// 0 is the left.
    pub fn column(self) -> usize {
        usize::from(self.0 % 4)
    }

    /// The two pins of `JA` that it joins, as a set.
    pub fn wires(self, wiring: Wiring) -> u8 {
        1 << wiring.wires()[self.row()] | 1 << wiring.wires()[4 + self.column()]
    }
}

/// A 4 × 4 matrix with no diodes. A low level spreads through every closed key in both
/// directions, which is where ghost keys come from, and a released wire is slow to rise.
#[derive(Clone, Debug)]
pub struct Keypad {
    /// How it is plugged in, which need not be what the design expects.
    pub wiring: Wiring,
    rise_cycles: u64,
    low_until: [u64; 8],
}

impl Keypad {
    /// A keypad on a board with this clock.
    pub fn new(wiring: Wiring, clock_hz: u64) -> Self {
        Self { wiring, rise_cycles: clock_hz * RISE_MICROSECONDS / 1_000_000, low_until: [0; 8] }
    }

    /// The wires that are low in `cycle`, given the closed keys and the wires being pulled.
    pub fn low_wires(&mut self, cycle: u64, keys: u16, pulled_low: u8) -> u8 {
        let closed = Key::all().filter(|key| keys >> key.index() & 1 == 1);
        let mut low = pulled_low;
        while let Some(joined) = (closed.clone().map(|key| key.wires(self.wiring)))
            .find(|&pair| pair & low != 0 && pair & !low != 0)
        {
            low |= joined;
        }
        for (wire, low_until) in self.low_until.iter_mut().enumerate() {
            if low >> wire & 1 == 1 {
                *low_until = cycle + 1 + self.rise_cycles;
            } else if cycle < *low_until {
                low |= 1 << wire;
            }
        }
        low
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_corners_look_like_the_fourth() {
        let keys = ['1', '2', '4'].map(|legend| 1 << Key::with_legend(legend).unwrap().index());
        let mut keypad = Keypad::new(Wiring::MEMBRANE, 16_000);
        // Column 2 is pulled, and row 2 follows although key 5 is open.
        assert_eq!(keypad.low_wires(0, keys.iter().sum(), 0b0010_0000), 0b0011_0011);
    }

    #[test]
    fn a_released_wire_rises_slowly() {
        let mut keypad = Keypad::new(Wiring::MEMBRANE, 1_000_000);
        keypad.low_wires(0, 0, 1);
        assert_eq!((1..100).filter(|&cycle| keypad.low_wires(cycle, 0, 0) == 1).count(), 15);
    }
}
