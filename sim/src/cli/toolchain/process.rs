//! Starts Icarus for `check`.

pub use tictactoe_toolchain::process::{catch_interrupts, interrupted};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// Starts a tool. It is stopped, with all that it started, when the result is dropped.
pub fn start(command: std::process::Command) -> std::io::Result<StoppedOnDrop> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    command.spawn().map(StoppedOnDrop)
}

pub struct StoppedOnDrop(Box<dyn ChildWrapper>);

impl Drop for StoppedOnDrop {
    fn drop(&mut self) {
        if !matches!(self.0.try_wait(), Ok(Some(_))) {
            let _ = self.0.kill();
        }
    }
}
