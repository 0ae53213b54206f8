use crate::common::{Queue, Timebase};
use crate::computer::{Dice, Engine, Opponent, Seating};
use crate::display::{Blinker, DisplayDriver, GameView, Overlay};
use crate::game::{Arbiter, GameControl, History, Scorekeeper, Sequencer, WinChecker};
use crate::keypad::{Debouncer, KeyDecoder, Learner, Scanner, WireMap, Wiring};
use crate::panel::Panel;
use crate::serial::{Announcer, Interpreter, Printer, UartRx, UartTx};
use crate::video::{Picture, Raster, Scene, VgaOutput};
use crate::{Action, Timing};
use rust_hdl::prelude::*;
use rust_hdl_bsp_basys3::pins::{self, Button, Pmod};
use rust_hdl_bsp_basys3::{OpenDrainPads, OutputPad, Synchroniser};

/// The whole board: the classic game with a computer opponent, any keypad wiring, the switches
/// and buttons, a serial console and VGA.
///
/// The ports have the names of Digilent's master XDC. The hierarchy is flat because each level
/// costs the simulator two more passes over the design in every cycle.
#[derive(LogicBlock, Clone)]
#[allow(non_snake_case, missing_docs)]
pub struct Full {
    pub clk: Signal<In, Clock>,
    pub sw: Signal<In, Bits<16>>,
    pub btnC: Signal<In, Bit>,
    pub btnU: Signal<In, Bit>,
    pub btnL: Signal<In, Bit>,
    pub btnR: Signal<In, Bit>,
    pub btnD: Signal<In, Bit>,
    pub RsRx: Signal<In, Bit>,
    pub JA: Signal<InOut, Bits<8>>,
    pub led: Signal<Out, Bits<16>>,
    pub seg: Signal<Out, Bits<7>>,
    pub dp: Signal<Out, Bit>,
    pub an: Signal<Out, Bits<4>>,
    pub vgaRed: Signal<Out, Bits<4>>,
    pub vgaGreen: Signal<Out, Bits<4>>,
    pub vgaBlue: Signal<Out, Bits<4>>,
    pub Hsync: Signal<Out, Bit>,
    pub Vsync: Signal<Out, Bit>,
    pub RsTx: Signal<Out, Bit>,

    timebase: Timebase,

    keypad_pads: OpenDrainPads<8>,
    keypad_sync: Synchroniser<Bits<8>>,
    scanner: Scanner<3>,
    debouncer: Debouncer,
    press: DFF<Bit>,
    learner: Learner,
    wire_map: WireMap,
    lines: DFF<Bits<8>>,
    decoder: KeyDecoder,
    key_action: DFF<Action>,
    key_queue: Queue<4>,

    switch_sync: Synchroniser<Bits<16>>,
    button_sync: Synchroniser<Bits<5>>,
    panel: Panel,

    serial_sync: Synchroniser<Bit>,
    receiver: UartRx,
    interpreter: Interpreter,
    serial_queue: Queue<4>,

    dice: Dice,
    seating: Seating,
    opponent: Opponent,
    engine: Engine,

    arbiter: Arbiter,
    sequencer: Sequencer,
    control: GameControl,
    win_checker: WinChecker,
    history: History,
    scorekeeper: Scorekeeper,

    blinker: Blinker,
    game_view: GameView,
    overlay: Overlay,
    display: DisplayDriver,
    led_pads: OutputPad<Bits<16>>,

    announcer: Announcer,
    printer: Printer,
    transmitter: UartTx,

    raster: Raster,
    scene: Signal<Local, Scene>,
    frame_scene: DFF<Scene>,
    picture: Picture,
    vga: VgaOutput,
}

impl Full {
    /// The design for this clock, with this keypad wiring until another is learned.
    pub fn new(timing: Timing, wiring: Wiring) -> Self {
        Self {
            clk: pins::clock(timing.clock_hz()),
            sw: pins::switches(),
            btnC: pins::button(Button::Centre),
            btnU: pins::button(Button::Up),
            btnL: pins::button(Button::Left),
            btnR: pins::button(Button::Right),
            btnD: pins::button(Button::Down),
            RsRx: pins::serial_rx(),
            JA: pins::pulled_up_pmod(Pmod::JA),
            led: pins::leds(),
            seg: pins::segments(),
            dp: pins::decimal_point(),
            an: pins::anodes(),
            vgaRed: pins::vga_red(),
            vgaGreen: pins::vga_green(),
            vgaBlue: pins::vga_blue(),
            Hsync: pins::hsync(),
            Vsync: pins::vsync(),
            RsTx: pins::serial_tx(),
            timebase: Timebase::new(timing),
            keypad_pads: OpenDrainPads::default(),
            keypad_sync: Synchroniser::new(Bits::mask()),
            scanner: Scanner::all_wires(),
            debouncer: Debouncer::default(),
            press: DFF::default(),
            learner: Learner::new(wiring),
            wire_map: WireMap::default(),
            lines: DFF::default(),
            decoder: KeyDecoder::default(),
            key_action: DFF::default(),
            key_queue: Queue::default(),
            switch_sync: Synchroniser::new(0.into()),
            button_sync: Synchroniser::new(0.into()),
            panel: Panel::default(),
            serial_sync: Synchroniser::new(true),
            receiver: UartRx::new(timing.cycles_per_bit()),
            interpreter: Interpreter::default(),
            serial_queue: Queue::default(),
            dice: Dice::default(),
            seating: Seating::default(),
            opponent: Opponent::default(),
            engine: Engine::default(),
            arbiter: Arbiter::default(),
            sequencer: Sequencer::default(),
            control: GameControl::default(),
            win_checker: WinChecker::default(),
            history: History::default(),
            scorekeeper: Scorekeeper::default(),
            blinker: Blinker::default(),
            game_view: GameView::default(),
            overlay: Overlay::default(),
            display: DisplayDriver::default(),
            led_pads: OutputPad::new(0.into()),
            announcer: Announcer::default(),
            printer: Printer::default(),
            transmitter: UartTx::new(timing.cycles_per_bit()),
            raster: Raster::new(timing),
            scene: Signal::default(),
            frame_scene: DFF::default(),
            picture: Picture::default(),
            vga: VgaOutput::default(),
        }
    }

    /// The pins of `JA` that are driven low. rust-hdl's port cannot show this for each pin.
    pub fn ja_pulled_low(&self) -> Bits<8> {
        self.keypad_pads.pulled_low()
    }

    /// What the next frame will show, unless the game is between two states. A live monitor
    /// feeds this to a [`Picture`] of its own, because a simulated frame takes too long.
    pub fn next_scene(&self) -> Option<Scene> {
        self.sequencer.settled.val().then(|| self.scene.val())
    }

    /// A probe: the action of the key that counts in this cycle, if one does.
    pub fn accepted_key(&self) -> Action {
        self.key_action.q.val()
    }

    /// A probe: the position register.
    pub fn position(&self) -> Bits<18> {
        self.control.position.val()
    }
}

impl Logic for Full {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, timebase, keypad_pads, keypad_sync, scanner, debouncer, press);
        clock!(self, clk, learner, lines, key_action, key_queue, switch_sync, button_sync);
        clock!(self, clk, panel, serial_sync, receiver, interpreter, serial_queue, dice);
        clock!(self, clk, seating, opponent, engine, arbiter, sequencer, control, win_checker);
        clock!(self, clk, history, scorekeeper, blinker, overlay, display, led_pads, announcer);
        clock!(self, clk, printer, transmitter, raster, frame_scene, picture, vga);

        // The keypad. Eight wires of 125 µs make the debouncer's millisecond.
        Signal::<InOut, Bits<8>>::link(&mut self.JA, &mut self.keypad_pads.pins);
        self.keypad_pads.pull_low.next = self.scanner.pull_low.val();
        self.keypad_sync.pin.next = self.keypad_pads.level.val();
        self.scanner.step.next = self.timebase.every_125us.val();
        self.scanner.wires_n.next = self.keypad_sync.synchronised.val();
        self.debouncer.scan_done.next = self.scanner.done.val();
        self.debouncer.scan.next = self.scanner.joined.val();
        self.press.d.next = self.debouncer.press.val();
        self.learner.toggle.next = self.panel.learn.val();
        self.learner.cancel.next = self.panel.cancel.val();
        self.learner.press.next = self.press.q.val();
        self.learner.joined.next = self.debouncer.joined.val();
        self.wire_map.wiring.next = self.learner.wiring.val();
        self.wire_map.wires.next = self.debouncer.joined.val();
        self.lines.d.next = self.wire_map.lines.val();
        self.decoder.lines.next = self.lines.q.val();
        if self.press.q.val() && self.decoder.one_key.val() && !self.learner.learning.val() {
            self.key_action.d.next = self.decoder.action.val();
        } else {
            self.key_action.d.next = Action::None;
        }
        self.key_queue.back.next = self.key_action.q.val().into();
        self.key_queue.take.next = self.arbiter.from_keypad.val();

        // The switches and buttons.
        self.switch_sync.pin.next = self.sw.val();
        self.button_sync.pin.next = bit_cast::<5, 1>(self.btnC.val().into())
            | (bit_cast::<5, 1>(self.btnL.val().into()) << 1)
            | (bit_cast::<5, 1>(self.btnR.val().into()) << 2)
            | (bit_cast::<5, 1>(self.btnD.val().into()) << 3)
            | (bit_cast::<5, 1>(self.btnU.val().into()) << 4);
        self.panel.every_16ms.next = self.timebase.every_16ms.val();
        self.panel.switches.next = self.switch_sync.synchronised.val();
        self.panel.buttons.next = self.button_sync.synchronised.val();
        self.panel.learning.next = self.learner.learning.val();
        self.panel.request.next = self.arbiter.request.val();
        self.panel.taken.next = self.arbiter.from_panel.val();

        // Serial in.
        self.serial_sync.pin.next = self.RsRx.val();
        self.receiver.line.next = self.serial_sync.synchronised.val();
        self.interpreter.every_32ms.next = self.timebase.every_32ms.val();
        self.interpreter.valid.next = self.receiver.valid.val();
        self.interpreter.data.next = self.receiver.data.val();
        self.serial_queue.back.next = self.interpreter.action.val().into();
        self.serial_queue.take.next = self.arbiter.from_serial.val();

        // The computer.
        self.seating.settings.next = self.panel.settings.val();
        self.seating.action.next = self.sequencer.action.val();
        self.seating.coin.next = self.dice.roll.val().get_bit(0);
        self.seating.o_to_move.next = self.control.o_to_move.val();
        self.seating.winner.next = self.win_checker.winner.val();
        self.opponent.think.next = self.sequencer.think.val();
        self.opponent.on_request.next = self.sequencer.on_request.val();
        self.opponent.level.next = self.seating.level.val();
        self.opponent.position.next = self.control.position.val();
        self.opponent.o_to_move.next = self.control.o_to_move.val();
        self.opponent.roll.next = self.dice.roll.val();
        self.opponent.search_done.next = self.engine.done.val();
        self.opponent.best.next = self.engine.best.val();
        self.engine.start.next = self.opponent.search.val();
        self.engine.root_mine.next = self.opponent.mine.val();
        self.engine.root_theirs.next = self.opponent.theirs.val();
        self.engine.favourite.next = self.opponent.favourite.val();

        // One action at a time.
        self.arbiter.ready.next = self.sequencer.ready.val();
        self.arbiter.keypad.next = self.key_queue.front.val().into();
        self.arbiter.panel.next = self.panel.offer.val();
        self.arbiter.overdue.next = self.panel.overdue.val();
        self.arbiter.serial.next = self.serial_queue.front.val().into();
        self.arbiter.backlog.next = self.announcer.backlog.val();
        self.sequencer.request.next = self.arbiter.request.val();
        self.sequencer.winner.next = self.win_checker.winner.val();
        self.sequencer.moves_made.next = self.history.moves_made.val();
        self.sequencer.against_computer.next = self.seating.against_computer.val();
        self.sequencer.computer_to_move.next = self.seating.computer_to_move.val();
        self.sequencer.computer_move.next = self.opponent.action.val();

        // The game.
        self.control.action.next = self.sequencer.action.val();
        self.control.winner.next = self.win_checker.winner.val();
        self.control.last_cell.next = self.history.last_cell.val();
        self.win_checker.position.next = self.control.position.val();
        self.history.changed.next = self.control.changed.val();
        self.history.cause.next = self.control.cause.val();
        self.scorekeeper.winner.next = self.win_checker.winner.val();
        self.scorekeeper.o_on_left.next = self.seating.computer_is_x.val();
        self.scorekeeper.reset.next = self.panel.opponent_changed.val();

        // The digits and the LEDs.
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
        self.overlay.every_32ms.next = self.timebase.every_32ms.val();
        self.overlay.request.next = self.arbiter.request.val();
        self.overlay.score.next = self.scorekeeper.score.val();
        self.overlay.learning.next = self.learner.learning.val();
        self.overlay.wanted.next = self.learner.wanted.val();
        self.overlay.digit.next = self.display.digit.val();
        self.overlay.game_pattern.next = self.game_view.pattern.val();
        self.display.phase.next = self.timebase.phase.val();
        self.display.pattern.next = self.overlay.pattern.val();
        self.led_pads.d.next = self.game_view.leds.val();
        self.led.next = self.led_pads.q.val();
        self.seg.next = self.display.segments_n.val();
        self.dp.next = self.display.point_n.val();
        self.an.next = self.display.anodes_n.val();

        // Serial out.
        self.announcer.every_125us.next = self.timebase.every_125us.val();
        self.announcer.request.next = self.arbiter.request.val();
        self.announcer.changed.next = self.control.changed.val();
        self.announcer.refused.next = self.control.refused.val();
        self.announcer.cause.next = self.control.cause.val();
        self.announcer.position.next = self.control.position.val();
        self.announcer.o_to_move.next = self.control.o_to_move.val();
        self.announcer.winner.next = self.win_checker.winner.val();
        self.announcer.score.next = self.scorekeeper.score.val();
        self.announcer.learned.next = self.learner.learned.val();
        self.announcer.settled.next = self.sequencer.settled.val();
        self.announcer.printer_idle.next = self.printer.idle.val();
        self.printer.message.next = self.announcer.message.val();
        self.printer.details.next = self.announcer.details.val();
        self.printer.wiring.next = self.learner.wiring.val();
        self.printer.taken.next = self.transmitter.taken.val();
        self.transmitter.valid.next = self.printer.valid.val();
        self.transmitter.data.next = self.printer.data.val();
        self.RsTx.next = self.transmitter.line.val();

        // VGA. The scene is copied only during the sync pulse, so a frame shows one state.
        self.scene.next.position = self.control.position.val();
        self.scene.next.lines = self.win_checker.lines.val();
        self.scene.next.winner = self.win_checker.winner.val();
        self.scene.next.o_to_move = self.control.o_to_move.val();
        self.scene.next.last_cell = self.history.last_cell.val();
        self.scene.next.score = self.scorekeeper.score.val();
        self.scene.next.against_computer = self.seating.against_computer.val();
        self.scene.next.o_on_left = self.seating.computer_is_x.val();
        if self.raster.vsync.val() && self.sequencer.settled.val() {
            self.frame_scene.d.next = self.scene.val();
        } else {
            self.frame_scene.d.next = self.frame_scene.q.val();
        }
        self.picture.x.next = self.raster.x.val();
        self.picture.y.next = self.raster.y.val();
        self.picture.scene.next = self.frame_scene.q.val();
        self.vga.visible.next = self.raster.visible.val();
        self.vga.hsync.next = self.raster.hsync.val();
        self.vga.vsync.next = self.raster.vsync.val();
        self.vga.colour.next = self.picture.colour.val();
        self.vgaRed.next = self.vga.red.val();
        self.vgaGreen.next = self.vga.green.val();
        self.vgaBlue.next = self.vga.blue.val();
        self.Hsync.next = self.vga.hsync_n.val();
        self.Vsync.next = self.vga.vsync_n.val();
    }
}
