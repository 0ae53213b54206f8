//! The open toolchain: Yosys, nextpnr and Project X-Ray.

pub mod flow;

mod advice;
mod fasm;
mod find;
mod frames;
mod latches;
mod netlist;
mod nextpnr;
mod pads;
mod xray;

pub use find::{Databases, Tools};

/// The Basys 3's FPGA.
const PART: &str = "xc7a35tcpg236-1";
