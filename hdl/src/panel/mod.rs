//! The board's own switches and buttons.

mod encoder;
mod front_panel;

pub use encoder::Panel;
pub(crate) use front_panel::FrontPanel;
