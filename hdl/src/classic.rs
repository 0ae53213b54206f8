use crate::common::{Sampler, Timebase};
use crate::display::{Blinker, DisplayDriver, GameView};
use crate::game::{GameControl, WinChecker};
use crate::keypad::{Debouncer, KeyDecoder, Scanner, WireMap, Wiring};
use crate::{Action, Timing};
use rust_hdl::prelude::*;
use rust_hdl_bsp_basys3::pins::{self, Button, Pmod};
use rust_hdl_bsp_basys3::{OpenDrainPads, OutputPad, Synchroniser};

/// The original game: two people, a keypad on `JA`, and the 7-segment display.
///
/// The ports have the names of Digilent's master XDC.
#[derive(LogicBlock, Clone)]
#[allow(non_snake_case, missing_docs)]
pub struct Classic {
    pub clk: Signal<In, Clock>,
    pub btnC: Signal<In, Bit>,
    pub JA: Signal<InOut, Bits<8>>,
    pub led: Signal<Out, Bits<16>>,
    pub seg: Signal<Out, Bits<7>>,
    pub dp: Signal<Out, Bit>,
    pub an: Signal<Out, Bits<4>>,

    timebase: Timebase,
    keypad_pads: OpenDrainPads<8>,
    keypad_sync: Synchroniser<Bits<8>>,
    scanner: Scanner<2>,
    debouncer: Debouncer,
    wiring: Constant<Bits<24>>,
    wire_map: WireMap,
    decoder: KeyDecoder,
    button_sync: Synchroniser<Bit>,
    button: Sampler<1>,
    action: DFF<Action>,
    control: GameControl,
    win_checker: WinChecker,
    blinker: Blinker,
    game_view: GameView,
    display: DisplayDriver,
    led_pads: OutputPad<Bits<16>>,
}

impl Classic {
    /// The design for this clock and this keypad.
    pub fn new(timing: Timing, wiring: Wiring) -> Self {
        Self {
            clk: pins::clock(timing.clock_hz()),
            btnC: pins::button(Button::Centre),
            JA: pins::pulled_up_pmod(Pmod::JA),
            led: pins::leds(),
            seg: pins::segments(),
            dp: pins::decimal_point(),
            an: pins::anodes(),
            timebase: Timebase::new(timing),
            keypad_pads: OpenDrainPads::default(),
            keypad_sync: Synchroniser::new(Bits::mask()),
            scanner: Scanner::columns(wiring),
            debouncer: Debouncer::default(),
            wiring: Constant::new(wiring.encode()),
            wire_map: WireMap::default(),
            decoder: KeyDecoder::default(),
            button_sync: Synchroniser::new(false),
            button: Sampler::default(),
            action: DFF::default(),
            control: GameControl::default(),
            win_checker: WinChecker::default(),
            blinker: Blinker::default(),
            game_view: GameView::default(),
            display: DisplayDriver::default(),
            led_pads: OutputPad::new(0.into()),
        }
    }

    /// The pins of `JA` that are driven low. rust-hdl's port cannot show this for each pin.
    pub fn ja_pulled_low(&self) -> Bits<8> {
        self.keypad_pads.pulled_low()
    }
}

impl Logic for Classic {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, timebase, keypad_pads, keypad_sync, scanner, debouncer, button_sync);
        clock!(self, clk, button, action, control, win_checker, blinker, display, led_pads);

        // Pins to keys. Four columns of 250 µs make the debouncer's millisecond.
        Signal::<InOut, Bits<8>>::link(&mut self.JA, &mut self.keypad_pads.pins);
        self.keypad_pads.pull_low.next = self.scanner.pull_low.val();
        self.keypad_sync.pin.next = self.keypad_pads.level.val();
        self.scanner.step.next = self.timebase.every_250us.val();
        self.scanner.wires_n.next = self.keypad_sync.synchronised.val();
        self.debouncer.scan_done.next = self.scanner.done.val();
        self.debouncer.scan.next = self.scanner.joined.val();
        self.wire_map.wiring.next = self.wiring.val();
        self.wire_map.wires.next = self.debouncer.joined.val();
        self.decoder.lines.next = self.wire_map.lines.val();

        self.button_sync.pin.next = self.btnC.val();
        self.button.sample.next = self.timebase.every_16ms.val();
        self.button.contacts.next = self.button_sync.synchronised.val().into();

        // Keys to actions. A move and then a new game leave what a new game alone leaves, so
        // the button may simply win.
        if self.button.closed.val().any() {
            self.action.d.next = Action::NewGame;
        } else if self.debouncer.press.val() && self.decoder.one_key.val() {
            self.action.d.next = self.decoder.action.val();
        } else {
            self.action.d.next = Action::None;
        }

        // The game. It keeps no history, so there is never a cell to take back.
        self.control.action.next = self.action.q.val();
        self.control.winner.next = self.win_checker.winner.val();
        self.control.last_cell.next = 0.into();
        self.win_checker.position.next = self.control.position.val();

        // The view.
        self.blinker.every_32ms.next = self.timebase.every_32ms.val();
        self.blinker.changed.next = self.control.changed.val();
        self.blinker.refused.next = self.control.refused.val();
        self.game_view.position.next = self.control.position.val();
        self.game_view.o_to_move.next = self.control.o_to_move.val();
        self.game_view.winner.next = self.win_checker.winner.val();
        self.game_view.noughts_lit.next = self.blinker.noughts_lit.val();
        self.game_view.verdict_due.next = self.blinker.verdict_due.val();
        self.game_view.refusal.next = self.blinker.refusal.val();
        self.game_view.contact.next = self.debouncer.contact.val();
        self.game_view.digit.next = self.display.digit.val();
        self.display.phase.next = self.timebase.phase.val();
        self.display.pattern.next = self.game_view.pattern.val();
        self.led_pads.d.next = self.game_view.leds.val();

        self.led.next = self.led_pads.q.val();
        self.seg.next = self.display.segments_n.val();
        self.dp.next = self.display.point_n.val();
        self.an.next = self.display.anodes_n.val();
    }
}
