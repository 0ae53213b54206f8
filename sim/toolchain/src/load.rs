//! What `flash` asks of either loader.

use std::path::PathBuf;

const LONGEST_SERIAL: usize = 64;

/// A bitstream, and where it is to go.
pub struct Load {
    /// Absolute, so that no tool can take it for an option.
    pub file: PathBuf,
    /// Into the flash, not into the FPGA.
    pub permanent: bool,
    /// Which board, if not the first.
    pub serial: Option<String>,
}

impl Load {
    /// What to do when the loader finds no board.
    pub(crate) fn how_to_connect(&self) -> String {
        let connect = "Connect the board's PROG port with a USB cable that carries data (some \
                       only charge), put jumper JP2 on USB, and switch the board on.";
        let Some(serial) = &self.serial else { return connect.into() };
        format!(
            "{connect}\nCheck that its serial number is {serial}: `openFPGALoader --scan-usb` \
             and Vivado's hardware manager list them."
        )
    }
}

/// A serial number as the board's USB chip has it. Nothing that passes is code to Tcl or a shell.
pub fn parse_serial(text: &str) -> Result<String, String> {
    let text = text.trim();
    let plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if !(1..=LONGEST_SERIAL).contains(&text.len()) || !text.chars().all(plain) {
        return Err(format!(
            "give up to {LONGEST_SERIAL} letters and digits, such as 210183B9AB45; \
             `openFPGALoader --scan-usb` lists the boards"
        ));
    }
    if !text.chars().all(|c| c.is_ascii_hexdigit()) {
        return Ok(text.into());
    }
    // Digilent's have twelve digits, in capitals. Vivado shows them with an A after them.
    let capitals = text.to_ascii_uppercase();
    Ok(capitals.strip_suffix('A').filter(|digits| digits.len() == 12).unwrap_or(&capitals).into())
}
