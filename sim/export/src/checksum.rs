//! The checksum in an exported file's first line, by which an edit shows.

use super::MARK;

/// The first release wrote no checksum. These are the ones of its two scripts, and of its Verilog
/// and constraints for both designs with either named keypad.
const FIRST_RELEASE: [u32; 10] = [
    0x63e5ac24, 0xb1722a47, 0x3b778e50, 0x8def94d8, 0x7f29aade, 0x505dfe18, 0xe8ed9ee3, 0xd118f2e1,
    0xcde29627, 0x321cb4ca,
];

/// What stands before the checksum.
fn label() -> String {
    format!("{MARK}. Checksum ")
}

/// The checksum that a text states, and the text without it.
fn split(text: &str) -> (Option<u32>, String) {
    let stated = text.split_once(&label()).and_then(|(before, rest)| {
        let (digits, after) = rest.split_once('.')?;
        Some((Some(u32::from_str_radix(digits, 16).ok()?), format!("{before}{MARK}.{after}")))
    });
    stated.unwrap_or_else(|| (None, text.into()))
}

/// The text with its checksum after the mark, in place of any earlier one.
pub(super) fn add(text: &str) -> String {
    let (_, text) = split(text);
    let checksum = crc32fast::hash(text.as_bytes());
    text.replacen(&format!("{MARK}."), &format!("{}{checksum:08x}.", label()), 1)
}

/// Whether a file is known to be as it was exported. Other line ends, or a byte-order mark, are
/// the work of git or of an editor, and no edit.
pub fn is_unedited(file: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(file) else { return false };
    let (stated, text) = split(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
    let checksum = crc32fast::hash(text.as_bytes());
    stated.map_or(FIRST_RELEASE.contains(&checksum), |stated| stated == checksum)
}
