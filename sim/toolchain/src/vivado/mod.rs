//! AMD's Vivado, for building and for loading.

pub mod flow;
pub mod hardware_manager;
pub mod own_design;

mod batch;
mod find;
mod utilisation;

pub use batch::Vivado;
