//! Finds and runs the tools.
