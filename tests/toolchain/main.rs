//! `tictactoe build` and `tictactoe flash`, against stand-ins for the tools.

mod bit_file;
mod build;
mod finding;
mod flash;
#[cfg(unix)]
mod interrupt;
mod open;
mod open_tools;
mod remedies;
mod sandbox;
