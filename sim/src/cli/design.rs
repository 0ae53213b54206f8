//! The options that choose a design.

use rust_hdl_bsp_basys3::pins::Pmod;
use tictactoe::{Config, Variant};
use tictactoe_hdl::keypad::Wiring;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Only the original game: keypad and 7-segment display, for two people
    #[arg(long)]
    classic: bool,
    /// membrane, pmod-kypd, or Pmod pins: 4 rows from the top, then 4 or 3 columns from the left
    #[arg(long, value_name = "WIRING", default_value = "membrane")]
    keypad: Wiring,
    /// The socket that the keypad is plugged into: JA, JB or JC
    #[arg(long, value_name = "SOCKET", default_value = "JA", value_parser = parse_socket)]
    pmod: Pmod,
}

impl Args {
    /// The chosen design, with the clock of `base`.
    pub fn config(&self, base: Config) -> Config {
        let variant = if self.classic { Variant::Classic } else { Variant::Full };
        Config { variant, wiring: self.keypad.on(self.pmod), ..base }
    }
}

fn parse_socket(text: &str) -> Result<Pmod, &'static str> {
    let mut sockets = [Pmod::JA, Pmod::JB, Pmod::JC].into_iter();
    let socket = sockets.find(|socket| socket.name().eq_ignore_ascii_case(text.trim()));
    socket.ok_or("give JA, JB or JC; the fourth socket, JXADC, is wired for analogue signals")
}
