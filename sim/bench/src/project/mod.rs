//! A user's own project: which of its files count, and which pin each port is on.

mod shown;

pub use shown::shown;
