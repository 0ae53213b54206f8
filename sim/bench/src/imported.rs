//! A user's own circuit, with its ports on the board's pins.

use rust_hdl_bsp_basys3::pins::Pin;

/// One bit of a port, and the pin that an XDC puts it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The port's name.
    pub port: String,
    /// The bit's index as it is written in the Verilog; 0 for a port with no range.
    pub index: i64,
    /// Where it is on the board.
    pub pin: Pin,
    /// The pin's own resistor, if it is switched on.
    pub pull: Option<Pull>,
}

/// A weak resistor inside the FPGA, which sets a pin's level while nothing drives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pull {
    /// To 3.3 V.
    Up,
    /// To 0 V.
    Down,
}
