//! The folder that Vivado builds: the Verilog, the constraints, a test bench and two scripts.

pub use tictactoe_export::{
    ExportError, MARK, VerilogError, command, files, top_verilog, unsupported_character, verilog,
    warnings,
};
pub use tictactoe_toolchain::folder::{Exported, KeptEdit, update, write};
pub use tictactoe_toolchain::may_replace;
