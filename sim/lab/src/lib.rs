//! A live bench: commands go in, and views come out.
//!
//! A [`Lab`] is a bench with a hand on its contacts, a logic analyser on its wires, and words for
//! what happens. It speaks the [`protocol`]. A [`Session`] is a person who plays one move after
//! another, for `play` and `trace`. A [`Playback`] makes a list of gestures on a user's design.
//!
//! This crate uses the bench and the model. It has no input or output, and reads no clock: its
//! host says how many cycles to run. So it runs in a browser too.
#![warn(missing_docs)]

mod game;
mod hand;
mod lab;
mod own;
mod playback;
mod press;
pub mod protocol;
mod scope;
mod session;
mod status;
mod story;
mod touch;
mod track;

pub use lab::Lab;
pub use playback::Playback;
pub use session::{Gesture, Session, Watcher};
pub use status::Status;

/// A bench with any circuit on it.
type AnyBench = tictactoe_bench::Bench<dyn tictactoe_bench::Fpga>;
