//! People's Verilog, through Yosys, into the simulator.

mod icarus;
mod skipping;
mod tools;
