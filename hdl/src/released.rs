//! Two released blocks with a port, `overdue`, that neither design uses. Each adds it to the
//! design's own block, so that programs written for them keep working.

use crate::Action;
use crate::game::PriorityArbiter;
use crate::panel::PanelEncoder;
use rust_hdl::prelude::*;

/// A fixed-priority arbiter: the keypad's offer first, then the panel's, then the serial port's.
#[derive(LogicBlock, Clone, Default)]
pub struct Arbiter {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// Choose now.
    pub ready: Signal<In, Bit>,
    /// The keypad's offer.
    pub keypad: Signal<In, Action>,
    /// The panel's offer.
    pub panel: Signal<In, Action>,
    /// The serial port's offer.
    pub serial: Signal<In, Action>,
    /// The serial port's offer must wait.
    pub backlog: Signal<In, Bit>,
    /// The chosen action; it lasts one cycle.
    pub request: Signal<Out, Action>,
    /// `request` is the keypad's.
    pub from_keypad: Signal<Out, Bit>,
    /// `request` is the panel's.
    pub from_panel: Signal<Out, Bit>,
    /// `request` is the serial port's.
    pub from_serial: Signal<Out, Bit>,
    /// The panel's offer may pass a backlog. Without this, it waits too.
    pub overdue: Signal<In, Bit>,
    inner: PriorityArbiter,
}

impl Logic for Arbiter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, inner);
        self.inner.ready.next = self.ready.val();
        self.inner.keypad.next = self.keypad.val();
        self.inner.panel.next = self.panel.val();
        self.inner.serial.next = self.serial.val();
        self.inner.backlog.next = self.backlog.val();
        self.request.next = self.inner.request.val();
        self.from_keypad.next = self.inner.from_keypad.val();
        self.from_panel.next = self.inner.from_panel.val();
        self.from_serial.next = self.inner.from_serial.val();
        if self.backlog.val() && !self.overdue.val() {
            self.inner.panel.next = Action::None;
        }
    }
}

/// Turns switches and buttons into actions and settings.
#[derive(LogicBlock, Clone, Default)]
pub struct Panel {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// Look at the contacts: every 16 ms if they bounce, or as often as you like if they do not.
    pub every_16ms: Signal<In, Bit>,
    /// `sw`, synchronised.
    pub switches: Signal<In, Bits<16>>,
    /// From bit 0: centre, left, right, down, up; synchronised.
    pub buttons: Signal<In, Bits<5>>,
    /// The wiring is being learned, so the centre button starts no game.
    pub learning: Signal<In, Bit>,
    /// An action that is waiting, if any. It is withdrawn two cycles after it was taken.
    pub offer: Signal<Out, Action>,
    /// The action that has just been chosen, from any source.
    pub request: Signal<In, Action>,
    /// That choice was our offer.
    pub taken: Signal<In, Bit>,
    /// `sw[3:0]`, debounced.
    pub settings: Signal<Out, Bits<4>>,
    /// `sw[1:0]` has changed.
    pub opponent_changed: Signal<Out, Bit>,
    /// The up button was pressed.
    pub learn: Signal<Out, Bit>,
    /// The centre button was pressed.
    pub cancel: Signal<Out, Bit>,
    /// An action was already waiting at the last look.
    pub overdue: Signal<Out, Bit>,
    inner: PanelEncoder,
    sample: DFF<Bit>,
    late: DFF<Bit>,
}

impl Logic for Panel {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sample, late);
        clock!(self, clock, inner);
        self.inner.every_16ms.next = self.every_16ms.val();
        self.inner.switches.next = self.switches.val();
        self.inner.buttons.next = self.buttons.val();
        self.inner.learning.next = self.learning.val();
        self.offer.next = self.inner.offer.val();
        self.inner.request.next = self.request.val();
        self.inner.taken.next = self.taken.val();
        self.settings.next = self.inner.settings.val();
        self.opponent_changed.next = self.inner.opponent_changed.val();
        self.learn.next = self.inner.learn.val();
        self.cancel.next = self.inner.cancel.val();
        self.sample.d.next = self.every_16ms.val();
        if self.sample.q.val() {
            self.late.d.next = self.inner.offer.val() != Action::None;
        }
        self.overdue.next = self.late.q.val();
    }
}
