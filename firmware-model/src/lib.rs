//! What the tictactoe board should do, in plain Rust.
//!
//! The hardware is checked against this crate, so the two share no code: nothing here knows of
//! clocks, registers or rust-hdl. It uses no other crate of this project, and does no input or
//! output.
//!
//! ```
//! use firmware_model::{Cell, Position, search};
//!
//! let position: Position = "XX. OO. ...".parse()?;
//! assert_eq!(search::alpha_beta(position).best, Cell::new(3));
//! # Ok::<(), firmware_model::PositionError>(())
//! ```
#![warn(missing_docs)]

pub mod console;
pub mod display;
pub mod keypad;
mod machine;
mod notation;
mod opponent;
pub mod panel;
pub mod picture;
mod rules;
pub mod search;
mod typeface;

pub use machine::{Action, Machine, Report, Score, Seat, Settings};
pub use notation::PositionError;
pub use opponent::Opponent;
pub use rules::{Cell, IllegalMove, LINES, Outcome, Player, Position};
