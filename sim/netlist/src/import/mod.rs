//! From people's Verilog to a [`Circuit`] that the simulator runs.
//!
//! [`text`] prepares the files, the host runs Yosys on them, [`yosys`] reads what it printed and
//! wrote, [`gates`] makes one flat circuit of that, and [`lower`] gives it to the simulator.

mod circuit;
mod gates;
mod lower;
mod reading;
mod text;
mod yosys;

pub use circuit::{Circuit, Synthesis};
pub use gates::{Direction, MAX_CELLS, Port};
pub use reading::{Job, Outcome, Reading, Request, Step};
pub use text::{Source, words};
