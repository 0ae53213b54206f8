//! What is plugged into the board, or looks at it. Each device sees only pins, and counts time in
//! clock cycles.

mod board_reader;
mod contacts;
mod eye;
mod frame;
mod keypad;
mod monitor;
mod terminal;

pub use board_reader::BoardReader;
pub use contacts::{Contact, Contacts};
pub use eye::Eye;
pub use frame::Frame;
pub use keypad::{Key, Keypad};
pub use monitor::Monitor;
pub use rust_hdl_bsp_basys3::pins::Button;
pub use terminal::Terminal;
