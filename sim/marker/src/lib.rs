//! From people's files to verdicts, waveforms and marks.
//!
//! It may use the exercises, the toolchain and the crates above them. The Verilog in `bench/` only
//! plays inputs and reports outputs: the exercises choose the inputs and judge the outputs.

mod compiled;
mod limits;
mod marking;
mod simulation;
mod source;
mod submission;
mod workbench;

pub use limits::Simulator;
pub use marking::mark;
pub use submission::gather;
