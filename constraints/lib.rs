//! The Vivado scripts in this folder, as text. It uses nothing else.
//!
//! A Cargo package can hold only the files under its own folder. This small package lets the
//! export and the toolchain use the scripts, so that there is only one copy of each.

/// Makes the bitstream.
pub const BUILD_TCL: &str = include_str!("build.tcl");
/// Makes a project for Vivado's own window.
pub const PROJECT_TCL: &str = include_str!("project.tcl");
/// Loads the board.
pub const FLASH_TCL: &str = include_str!("flash.tcl");
/// Makes the bitstream of a user's own design.
pub const OWN_DESIGN_TCL: &str = include_str!("own_design.tcl");
