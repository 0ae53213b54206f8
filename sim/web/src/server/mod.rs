//! The server: [`site`] serves the page, and gives each tab's WebSocket to a [`connection`]. That
//! starts two threads: the `clock` runs a lab in real time, and the `screen` draws its monitor.

mod clock;
pub mod connection;
pub mod http;
mod screen;
pub mod site;
