use rust_hdl::prelude::*;

/// Debounces `N` buttons or switches by looking at them seldom.
///
/// If the looks are further apart than a bounce is long, at most one falls in the bounce, and it
/// sees either the old level or the new: one edge, whichever it is. This does not reject a short
/// touch, so the keypad has a [`Debouncer`](crate::keypad::Debouncer) instead.
#[derive(LogicBlock, Clone, Default)]
pub struct Sampler<const N: usize> {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// Look now.
    pub sample: Signal<In, Bit>,
    /// The contacts, synchronised.
    pub contacts: Signal<In, Bits<N>>,
    /// What the last look saw.
    pub level: Signal<Out, Bits<N>>,
    /// During a look: the contacts that have closed since the last one.
    pub closed: Signal<Out, Bits<N>>,
    /// During a look: the contacts that have moved either way.
    pub moved: Signal<Out, Bits<N>>,
    seen: DFF<Bits<N>>,
}

impl<const N: usize> Logic for Sampler<N> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, seen);
        self.moved.next = 0.into();
        if self.sample.val() {
            self.seen.d.next = self.contacts.val();
            self.moved.next = self.contacts.val() ^ self.seen.q.val();
        }
        self.closed.next = self.moved.val() & self.contacts.val();
        self.level.next = self.seen.q.val();
    }
}
