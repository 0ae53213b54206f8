//! The WebSocket's JSON messages. `docs/websocket.md` describes them, and `page/link.js` has the
//! page's types for them.

use serde::{Deserialize, Serialize};
use tictactoe_bench::devices::{Button, Contact, Key};

/// What a person does.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Command {
    Press { contact: Pressable },
    Release { contact: Pressable },
    Flip { switch: u8 },
    Switches { mask: u16, value: u16 },
    Serial { text: String },
    Bounce { ms: u8 },
    Flex,
    Chord,
    Shuffle,
    Unshuffle,
    Pause,
    Resume,
    Step { cycles: u64 },
}

impl Command {
    /// Reads a message's text, or says what is wrong with it.
    pub fn from_json(text: &str) -> Result<Self, String> {
        serde_json::from_str(text).map_err(|error| format!("That is not a command: {error}."))
    }
}

/// A key, named by its legend, or a button, named by its port.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pressable(pub Contact);

impl TryFrom<String> for Pressable {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Ok(Self(match name.as_str() {
            "btnC" => Button::Centre.into(),
            "btnU" => Button::Up.into(),
            "btnL" => Button::Left.into(),
            "btnR" => Button::Right.into(),
            "btnD" => Button::Down.into(),
            legend => (legend.parse().ok().and_then(Key::with_legend))
                .ok_or("a contact is 0-9, A-D, *, #, btnC, btnU, btnL, btnR or btnD")?
                .into(),
        }))
    }
}

/// What a person sees.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Report {
    Hello { clock_hz: u64, baud: u64, screen: ScreenLayout, classic: bool, socket: &'static str },
    View(View),
    Clock { paused: bool, cycle: u64, measured_hz: u64, pulled_low: u8, held_low: u8 },
    Strip(Strip),
    Serial { text: String },
    Refused { reason: String },
}

impl Report {
    /// The message's text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only string keys")
    }
}

/// Where the cells are on the monitor, in pixels.
#[derive(Debug, Serialize)]
pub struct ScreenLayout {
    pub width: usize,
    pub height: usize,
    pub edge: usize,
    pub cell: usize,
}

/// The bench at a glance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub digits: [u8; 4],
    pub leds: u16,
    pub switches: u16,
    /// Like `X...O....`.
    pub position: String,
    pub status: String,
    /// This game's cells, in the order of play.
    pub moves: Vec<u8>,
    /// The person's side against the computer.
    pub you: Option<String>,
    pub thinking: bool,
    /// The cell that has just been tried, although it was taken.
    pub taken: Option<u8>,
    /// The key that is asked for while the wiring is being learned.
    pub lesson: Option<char>,
    pub knows_wiring: bool,
    /// The lab's sentence.
    pub story: String,
    /// The bit of `JA` that each row, then each column, is plugged into.
    pub wires: [u8; 8],
    pub bounce_ms: u8,
}

/// A recording of one key's wires. Each trace has a character for each cycle.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Strip {
    pub key: char,
    /// The cycles that the traces will have when the recording is complete.
    pub length: usize,
    pub column_wire: u8,
    pub row_wire: u8,
    /// `1` while the key is closed.
    pub contact: String,
    /// `0` while the scanner pulls the key's column low.
    pub column: String,
    /// `0` while the row follows another wire low, and `p` while the scanner itself pulls it.
    pub row: String,
    /// The cycle and the legend of each key that counted.
    pub accepted: Vec<(usize, String)>,
    /// The register's first value, and each change, with its cycle.
    pub positions: Vec<(usize, u32)>,
}
