use crate::common::{SwitchDebouncer, Timebase};
use crate::display::{DisplayDriver, Lights};
use crate::game::{GameControl, WinChecker};
use crate::keypad::{ColumnScanner, Debouncer, Matrix, Wiring};
use crate::{Action, Timing};
use rust_hdl::prelude::*;
use rust_hdl_bsp_basys3::Synchroniser;
use rust_hdl_bsp_basys3::pins::{self, Button};

/// The original game: two people, a keypad, and the 7-segment display.
///
/// Its four blocks are a chain: column scanner, game control, win checker, display driver. The
/// ports have the names of Digilent's master XDC.
#[derive(LogicBlock, Clone)]
#[allow(non_snake_case)]
pub struct Classic {
    /// The only clock.
    pub clk: Signal<In, Clock>,
    /// Starts a new game.
    pub btnC: Signal<In, Bit>,
    /// The keypad: Pmod pins 1-4, then 7-10.
    pub JA: Signal<InOut, Bits<8>>,
    /// Cell n on bit 16 - n; any closed key on bit 0.
    pub led: Signal<Out, Bits<16>>,
    /// Segments a to g, active low.
    pub seg: Signal<Out, Bits<7>>,
    /// The decimal point, active low.
    pub dp: Signal<Out, Bit>,
    /// The digits from the right, active low.
    pub an: Signal<Out, Bits<4>>,

    // The four blocks.
    scanner: ColumnScanner,
    control: GameControl,
    win_checker: WinChecker,
    driver: DisplayDriver,

    // What they need on a real board.
    timebase: Timebase,
    matrix: Matrix,
    debouncer: Debouncer,
    button_pin: Synchroniser<Bit>,
    button: SwitchDebouncer,
    action: DFF<Action>,
    lights: Lights,
}

impl Classic {
    /// The design for this clock and this keypad.
    pub fn new(timing: Timing, wiring: Wiring) -> Self {
        Self {
            clk: pins::clock(timing.clock_hz()),
            btnC: pins::button(Button::Centre),
            JA: pins::pulled_up_pmod(wiring.socket()),
            led: pins::leds(),
            seg: pins::segments(),
            dp: pins::decimal_point(),
            an: pins::anodes(),
            scanner: ColumnScanner::default(),
            control: GameControl::default(),
            win_checker: WinChecker::default(),
            driver: DisplayDriver::default(),
            timebase: Timebase::new(timing),
            matrix: Matrix::new(wiring),
            debouncer: Debouncer::default(),
            button_pin: Synchroniser::new(false),
            button: SwitchDebouncer::default(),
            action: DFF::default(),
            lights: Lights::default(),
        }
    }

    /// The keypad's pins that are driven low. rust-hdl's port cannot show this for each pin.
    #[doc(hidden)]
    pub fn ja_pulled_low(&self) -> Bits<8> {
        self.matrix.pads.pulled_low()
    }
}

impl Logic for Classic {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, scanner, control, win_checker, driver);
        clock!(self, clk, timebase, matrix, debouncer, button_pin, button, action, lights);

        Signal::<InOut, Bits<8>>::link(&mut self.JA, &mut self.matrix.pins);
        self.matrix.pull_low.next = self.scanner.pull_low.val();

        // 1. The column scanner. Four columns of 250 µs make the debouncer's millisecond.
        self.scanner.step.next = self.timebase.every_250us.val();
        self.scanner.rows_n.next = self.matrix.rows_n.val();
        self.scanner.columns_n.next = self.matrix.columns_n.val();
        self.debouncer.scan_done.next = self.scanner.done.val();
        self.debouncer.scan.next = (bit_cast::<8, 1>(self.scanner.closed.val().into()) << 4)
            | bit_cast::<8, 4>(self.scanner.key.val().into());
        self.button_pin.pin.next = self.btnC.val();
        self.button.every_2ms.next = self.timebase.every_2ms.val();
        self.button.contact.next = self.button_pin.synchronised.val();

        // A move and then a new game leave what a new game alone leaves, so the button may win.
        if self.button.pressed.val() {
            self.action.d.next = Action::NewGame;
        } else if self.debouncer.press.val() {
            self.action.d.next = self.debouncer.joined.val().get_bits::<4>(0).into();
        } else {
            self.action.d.next = Action::None;
        }

        // 2. Game control. It keeps no history, so there is never a cell to take back.
        self.control.action.next = self.action.q.val();
        self.control.winner.next = self.win_checker.winner.val();
        self.control.last_cell.next = 0.into();

        // 3. The win checker.
        self.win_checker.position.next = self.control.position.val();

        // What the digits and the LEDs are to show.
        self.lights.every_32ms.next = self.timebase.every_32ms.val();
        self.lights.position.next = self.control.position.val();
        self.lights.o_to_move.next = self.control.o_to_move.val();
        self.lights.winner.next = self.win_checker.winner.val();
        self.lights.changed.next = self.control.changed.val();
        self.lights.refused.next = self.control.refused.val();
        self.lights.contact.next = self.debouncer.contact.val();
        self.lights.digit.next = self.driver.digit.val();
        self.led.next = self.lights.leds.val();

        // 4. The display driver.
        self.driver.phase.next = self.timebase.phase.val();
        self.driver.pattern.next = self.lights.pattern.val();
        self.seg.next = self.driver.segments_n.val();
        self.dp.next = self.driver.point_n.val();
        self.an.next = self.driver.anodes_n.val();
    }
}
