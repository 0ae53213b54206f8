//! Cycles and real time.

/// The rate of `clk`, in hertz.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock(pub u64);

impl Clock {
    /// The Basys 3's own 100 MHz.
    pub const BOARD: Self = Self(rust_hdl_bsp_basys3::CLOCK_HZ);

    /// The cycles in so many milliseconds.
    pub(crate) fn ms(self, milliseconds: u64) -> u64 {
        self.0 * milliseconds / 1000
    }

    /// So many cycles as a time, in the unit that suits it: `250 us`.
    pub(crate) fn time(self, cycles: u64) -> String {
        let seconds = cycles as f64 / self.0 as f64;
        let units = [(1e3, "ms"), (1e6, "us"), (1e9, "ns")];
        let fits = |&(scale, _): &(f64, &str)| cycles == 0 || seconds * scale >= 1.0;
        let (scale, unit) = units.into_iter().find(fits).unwrap_or(units[2]);
        format!("{} {unit}", (seconds * scale * 1000.0).round() / 1000.0)
    }

    /// A sentence that says how far a counter must count for so many cycles.
    pub(crate) fn count_for(self, cycles: u64) -> String {
        let bits = u64::BITS - cycles.saturating_sub(1).leading_zeros();
        format!("At {self}, {} is {cycles} cycles, and needs {bits} bits.", self.time(cycles))
    }
}

impl std::fmt::Display for Clock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            1_000_000.. => write!(f, "{} MHz", self.0 / 1_000_000),
            _ => write!(f, "{} kHz", self.0 / 1000),
        }
    }
}
