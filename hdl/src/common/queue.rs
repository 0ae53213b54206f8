use rust_hdl::prelude::*;

/// Up to 33 values of `N` bits, first in, first out.
///
/// A value is offered at `front` two cycles after it was put in, at the earliest. Zero means
/// "nothing" at both ends, so it cannot be queued. When the queue is full, new values are
/// dropped and the waiting ones are kept.
#[derive(LogicBlock, Clone)]
pub struct Queue<const N: usize> {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// A value to add, in each cycle in which it is not zero.
    pub back: Signal<In, Bits<N>>,
    /// The oldest value, or zero.
    pub front: Signal<Out, Bits<N>>,
    /// Remove the value at `front`.
    pub take: Signal<In, Bit>,
    /// One shift register for each bit of a value. On the Artix-7 each fits in a single LUT.
    lanes: [DFF<Bits<32>>; N],
    /// How far along the lanes the oldest value is.
    oldest: DFF<Bits<5>>,
    occupied: DFF<Bit>,
    offered: DFF<Bits<N>>,
    shifted: Signal<Local, Bits<32>>,
    tapped: Signal<Local, Bits<N>>,
    entering: Signal<Local, Bit>,
    leaving: Signal<Local, Bit>,
}

impl<const N: usize> Default for Queue<N> {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            back: Signal::default(),
            front: Signal::default(),
            take: Signal::default(),
            lanes: std::array::from_fn(|_| DFF::default()),
            oldest: DFF::default(),
            occupied: DFF::default(),
            offered: DFF::default(),
            shifted: Signal::default(),
            tapped: Signal::default(),
            entering: Signal::default(),
            leaving: Signal::default(),
        }
    }
}

impl<const N: usize> Logic for Queue<N> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, oldest, occupied, offered);
        self.entering.next = self.back.val().any() && !self.oldest.q.val().all();
        self.leaving.next = self.occupied.q.val() && !self.offered.q.val().any();

        self.tapped.next = 0.into();
        for lane in 0..N {
            self.shifted.next = self.lanes[lane].q.val() << 1;
            self.lanes[lane].clock.next = self.clock.val();
            self.lanes[lane].d.next = self.lanes[lane].q.val();
            if self.entering.val() {
                self.lanes[lane].d.next =
                    self.shifted.val().replace_bit(0, self.back.val().get_bit(lane));
            }
            self.tapped.next = self
                .tapped
                .val()
                .replace_bit(lane, self.lanes[lane].q.val().get_bit(self.oldest.q.val().index()));
        }

        if self.entering.val() && !self.leaving.val() {
            self.occupied.d.next = true;
            if self.occupied.q.val() {
                self.oldest.d.next = self.oldest.q.val() + 1;
            }
        } else if self.leaving.val() && !self.entering.val() {
            if self.oldest.q.val().any() {
                self.oldest.d.next = self.oldest.q.val() - 1;
            } else {
                self.occupied.d.next = false;
            }
        }

        if self.leaving.val() {
            self.offered.d.next = self.tapped.val();
        } else if self.take.val() {
            self.offered.d.next = 0.into();
        }
        self.front.next = self.offered.q.val();
    }
}
