//! A live bench: commands go in, and views come out.

mod hand;
mod lab;
mod press;
pub mod protocol;
mod scope;
pub mod status;
mod story;

pub use lab::Lab;
pub use status::Status;
