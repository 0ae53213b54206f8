//! The page, and its hosts.

pub mod server;
