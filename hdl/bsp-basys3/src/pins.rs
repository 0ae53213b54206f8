//! The board's pins, as signals that know where they are.
//!
//! A port takes the name of its field. The names in Digilent's master XDC are given below.

use rust_hdl::prelude::*;

const CLOCK: &str = "W5";
const SWITCHES: &str = "V17 V16 W16 W17 W15 V15 W14 W13 V2 T3 T2 R3 W2 U1 T1 R2";
const LEDS: &str = "U16 E19 U19 V19 W18 U15 U14 V14 V13 V3 W3 U3 P3 N3 P1 L1";
const SEGMENTS: &str = "W7 W6 U8 V8 U5 V5 U7";
const POINT: &str = "V7";
const ANODES: &str = "U2 U4 V4 W4";
const BUTTONS: [&str; 5] = ["U18", "T18", "W19", "T17", "U17"];
const PMODS: [&str; 3] = [
    "J1 L2 J2 G2 H1 K2 H2 G3",
    "A14 A16 B15 B16 A15 A17 C15 C16",
    "K17 M18 N17 P18 L17 M19 P17 R18",
];
const VGA_RED: &str = "G19 H19 J19 N19";
const VGA_GREEN: &str = "J17 H17 G17 D17";
const VGA_BLUE: &str = "N18 L18 K18 J18";
const HSYNC: &str = "P19";
const VSYNC: &str = "R19";
const SERIAL_RX: &str = "B18";
const SERIAL_TX: &str = "A18";

/// Marks a pin whose far end does not share our clock, so that its timing is not analysed.
pub(crate) const ASYNCHRONOUS: &str = "asynchronous";

/// One of the five push buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// `btnC`
    Centre,
    /// `btnU`
    Up,
    /// `btnL`
    Left,
    /// `btnR`
    Right,
    /// `btnD`
    Down,
}

/// One of the three digital Pmod sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pmod {
    /// Top left.
    JA,
    /// Top right.
    JB,
    /// Bottom right.
    JC,
}

impl Pmod {
    /// As on the board, and in Digilent's master XDC.
    pub fn name(self) -> &'static str {
        ["JA", "JB", "JC"][self as usize]
    }
}

pub(crate) fn exists(pin: &str) -> bool {
    let video = [VGA_RED, VGA_GREEN, VGA_BLUE, HSYNC, VSYNC];
    let others = [CLOCK, SWITCHES, LEDS, SEGMENTS, POINT, ANODES, SERIAL_RX, SERIAL_TX];
    let groups = others.into_iter().chain(video).chain(BUTTONS).chain(PMODS);
    groups.flat_map(str::split_whitespace).any(|known| known == pin)
}

fn located<D: Direction, T: Synth>(pins: &str) -> Signal<D, T> {
    let mut signal = Signal::default();
    for (index, pin) in pins.split_whitespace().enumerate() {
        signal.add_location(index, pin);
    }
    signal
}

fn with<D: Direction, T: Synth>(mut signal: Signal<D, T>, constraint: Constraint) -> Signal<D, T> {
    for index in 0..T::BITS {
        signal.add_constraint(PinConstraint { index, constraint: constraint.clone() });
    }
    signal
}

fn asynchronous<D: Direction, T: Synth>(pins: &str) -> Signal<D, T> {
    with(located(pins), Constraint::Timing(Timing::Custom(ASYNCHRONOUS.into())))
}

/// `clk`, constrained to `hz`. The board's own oscillator runs at [`CLOCK_HZ`](crate::CLOCK_HZ).
pub fn clock(hz: u64) -> Signal<In, Clock> {
    let period = PeriodicTiming {
        net: "sys_clk".into(),
        period_nanoseconds: 1e9 / hz as f64,
        duty_cycle: 50.0,
    };
    with(located(CLOCK), Constraint::Timing(Timing::Periodic(period)))
}

/// `sw`: 1 is up, and bit 0 is the rightmost.
pub fn switches() -> Signal<In, Bits<16>> {
    asynchronous(SWITCHES)
}

/// `btnC` and its neighbours: 1 is pressed.
pub fn button(button: Button) -> Signal<In, Bit> {
    asynchronous(BUTTONS[button as usize])
}

/// `led`: 1 is lit, and bit 0 is the rightmost.
pub fn leds() -> Signal<Out, Bits<16>> {
    asynchronous(LEDS)
}

/// `seg`: active low, segment a in bit 0.
pub fn segments() -> Signal<Out, Bits<7>> {
    asynchronous(SEGMENTS)
}

/// `dp`: active low.
pub fn decimal_point() -> Signal<Out, Bit> {
    asynchronous(POINT)
}

/// `an`: active low, the rightmost digit in bit 0.
pub fn anodes() -> Signal<Out, Bits<4>> {
    asynchronous(ANODES)
}

/// A Pmod's pins 1 to 4, then 7 to 10, in any direction. Their timing is left to the design.
pub fn pmod<D: Direction>(socket: Pmod) -> Signal<D, Bits<8>> {
    located(PMODS[socket as usize])
}

/// A Pmod's pins with their pull-ups on, for [`OpenDrainPads`](crate::OpenDrainPads).
pub fn pulled_up_pmod(socket: Pmod) -> Signal<InOut, Bits<8>> {
    // Not `PULLUP true`: Vivado has deprecated it, and nextpnr ignores it.
    with(asynchronous(PMODS[socket as usize]), Constraint::Custom("PULLTYPE PULLUP".into()))
}

/// `vgaRed`
pub fn vga_red() -> Signal<Out, Bits<4>> {
    asynchronous(VGA_RED)
}

/// `vgaGreen`
pub fn vga_green() -> Signal<Out, Bits<4>> {
    asynchronous(VGA_GREEN)
}

/// `vgaBlue`
pub fn vga_blue() -> Signal<Out, Bits<4>> {
    asynchronous(VGA_BLUE)
}

/// `Hsync`
pub fn hsync() -> Signal<Out, Bit> {
    asynchronous(HSYNC)
}

/// `Vsync`
pub fn vsync() -> Signal<Out, Bit> {
    asynchronous(VSYNC)
}

/// `RsRx`: from the USB serial bridge into the FPGA.
pub fn serial_rx() -> Signal<In, Bit> {
    asynchronous(SERIAL_RX)
}

/// `RsTx`: from the FPGA to the USB serial bridge.
pub fn serial_tx() -> Signal<Out, Bit> {
    asynchronous(SERIAL_TX)
}
