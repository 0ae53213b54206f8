//! Write the blocks yourself: `tictactoe exercise` and `tictactoe check`.
//!
//! The Verilog in `bench/` only plays inputs and reports outputs. The `judges` choose the inputs,
//! and compare the outputs with `firmware-model`.

pub mod check;
pub mod skeleton;

mod case;
mod catalogue;
mod judges;
mod trace;
