//! The tictactoe hardware in a cycle simulator, with virtual devices on its pins.
//!
//! The `tictactoe` crate exports all of this. It is a package of its own because it runs in every
//! cycle, and so is optimised even in a debug build, while the command line is not.
#![warn(missing_docs)]

mod bench;
mod config;
mod design;
pub mod devices;
mod hardware_search;
mod live_monitor;
mod pins;
mod probes;
pub mod project;
mod reference;
mod scene;
mod signals;
mod simulator;
mod waveform;

pub use bench::Bench;
pub use config::{Config, Variant};
pub use design::Design;
pub use hardware_search::{HardwareAnalysis, HardwareSearch};
pub use live_monitor::{LiveMonitor, Patch};
pub use pins::{Inputs, Outputs};
pub use probes::Probes;
#[doc(hidden)]
pub use signals::{Sample, sample};
pub use simulator::Simulator;
pub use waveform::Waveform;
