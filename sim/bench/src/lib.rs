//! A Basys 3 round a circuit: its pins, and virtual devices that see only pins.
//!
//! The circuit is one of our designs, or a user's own from a [`project`]. This crate uses the
//! hardware, the model and the netlist. It has no input or output, and reads no clock, so it runs
//! in a browser too. The `tictactoe` crate exports all of it.
#![warn(missing_docs)]

mod bench;
mod config;
mod design;
pub mod devices;
mod fpga;
mod hardware_search;
mod imported;
mod live_monitor;
mod parts;
mod pins;
mod probes;
pub mod project;
mod reference;
pub mod scene;
mod signals;
mod simulator;
mod waveform;

pub use bench::Bench;
pub use config::{Config, Variant};
pub use design::Design;
pub use fpga::{Drives, Fpga, Pads, PinSet};
pub use hardware_search::{HardwareAnalysis, HardwareSearch};
pub use imported::{Binding, Imported, Pull, Watched};
pub use live_monitor::{LiveMonitor, Patch};
pub use parts::Parts;
pub use pins::{Inputs, Outputs};
pub use probes::Probes;
#[doc(hidden)]
pub use signals::{Sample, sample};
pub use simulator::Simulator;
pub use waveform::Waveform;
