//! The levels on the board's pins.

use rust_hdl_bsp_basys3::pins::Button;

/// The levels that the world puts on the input pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// `sw`
    pub switches: u16,
    /// The buttons, by their [`Button`] number.
    pub buttons: u8,
    /// `RsRx`
    pub serial: bool,
    /// The pins of `JA` that are low although the design is not pulling them.
    pub ja_held_low: u8,
}

impl Inputs {
    /// Nothing plugged in, and nothing pressed.
    pub const IDLE: Self = Self { switches: 0, buttons: 0, serial: true, ja_held_low: 0 };

    /// Whether a button is down.
    pub fn pressed(self, button: Button) -> bool {
        self.buttons >> button as u8 & 1 == 1
    }
}

/// The levels on the output pins. Those that the classic design lacks are idle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outputs {
    /// The pins of `JA` that the design pulls low.
    pub ja_pulled_low: u8,
    /// `led`
    pub leds: u16,
    /// `seg`, with `dp` in bit 7.
    pub cathodes_n: u8,
    /// `an`
    pub anodes_n: u8,
    /// `vgaRed`, `vgaGreen` and `vgaBlue`, as `0xRGB`.
    pub colour: u16,
    /// `Hsync`
    pub hsync_n: bool,
    /// `Vsync`
    pub vsync_n: bool,
    /// `RsTx`
    pub serial: bool,
}

impl Outputs {
    /// The levels at power-on.
    pub const IDLE: Self = Self {
        ja_pulled_low: 0,
        leds: 0,
        cathodes_n: 0xff,
        anodes_n: 0xf,
        colour: 0,
        hsync_n: true,
        vsync_n: true,
        serial: true,
    };
}
