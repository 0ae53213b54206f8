//! Getting a design onto the board: `tictactoe build` and `tictactoe flash`.

pub mod build;
pub mod flash;

mod progress;
