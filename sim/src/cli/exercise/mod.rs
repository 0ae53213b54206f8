//! Write the blocks yourself: `tictactoe exercise` and `tictactoe check`.

pub mod check;
pub mod skeleton;
