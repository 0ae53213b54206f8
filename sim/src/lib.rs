//! Simulates and exports the tictactoe hardware.
//!
//! A [`Bench`] is a [`Design`] in the netlist's cycle simulator, with virtual [`devices`] on its
//! pins.
//!
//! ```
//! use tictactoe::devices::Key;
//! use tictactoe::{Bench, Config};
//!
//! let mut bench = Bench::new(Config::LIVE);
//! bench.tap(Key::with_legend('5').unwrap());
//! assert_eq!(bench.board().position().to_string(), "....X....");
//! ```
#![warn(missing_docs)]

pub mod export;

#[doc(inline)]
pub use tictactoe_bench::*;
