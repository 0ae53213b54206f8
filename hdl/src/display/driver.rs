use rust_hdl::prelude::*;
use rust_hdl_bsp_basys3::OutputPad;

/// Multiplexes the 7-segment display: each digit gets 1 ms in every 4.
///
/// The first quarter of a digit's turn is dark. The segments change in the second tick of it,
/// when the last anode has had 125 µs to turn off, so no digit shows its neighbour's ghost.
/// `pattern` may lag `digit` by a tick.
#[derive(LogicBlock, Clone)]
pub struct DisplayDriver {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// From the timebase: the digit in the top two bits, and the tick of its turn below.
    pub phase: Signal<In, Bits<5>>,
    /// The digit whose pattern is wanted; 3 is the leftmost.
    pub digit: Signal<Out, Bits<2>>,
    /// That digit's pattern.
    pub pattern: Signal<In, Bits<8>>,
    /// `an`
    pub anodes_n: Signal<Out, Bits<4>>,
    /// `seg`
    pub segments_n: Signal<Out, Bits<7>>,
    /// `dp`
    pub point_n: Signal<Out, Bit>,
    anodes: OutputPad<Bits<4>>,
    cathodes: OutputPad<Bits<8>>,
    tick: Signal<Local, Bits<3>>,
    all_dark: Constant<Bits<4>>,
}

impl Default for DisplayDriver {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            phase: Signal::default(),
            digit: Signal::default(),
            pattern: Signal::default(),
            anodes_n: Signal::default(),
            segments_n: Signal::default(),
            point_n: Signal::default(),
            anodes: OutputPad::new(Bits::mask()),
            cathodes: OutputPad::new(Bits::mask()),
            tick: Signal::default(),
            all_dark: Constant::new(Bits::mask()),
        }
    }
}

impl Logic for DisplayDriver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, anodes, cathodes);
        self.digit.next = self.phase.val().get_bits::<2>(3);
        self.tick.next = self.phase.val().get_bits::<3>(0);
        self.anodes.d.next = self.all_dark.val();
        if self.tick.val() == 1 {
            self.cathodes.d.next = !self.pattern.val();
        } else if self.tick.val() != 0 {
            self.anodes.d.next = self.all_dark.val().replace_bit(self.digit.val().index(), false);
        }
        self.anodes_n.next = self.anodes.q.val();
        self.segments_n.next = self.cathodes.q.val().get_bits::<7>(0);
        self.point_n.next = self.cathodes.q.val().get_bit(7);
    }
}
