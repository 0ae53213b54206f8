//! Takes the terminal for the game, and gives it back on every way out.

use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, Clear, ClearType};
use ratatui::crossterm::{cursor, execute};
use std::io::{self, Stdout};
use std::mem::ManuallyDrop;

/// ratatui's own clean-up prints its errors, which panics once the terminal has been closed. So
/// its `Terminal` is never dropped.
pub struct Screen(ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>);

impl Screen {
    pub fn take() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
        }));
        let terminal = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let mut screen = Self(ManuallyDrop::new(terminal));
        screen.take_again()?;
        Ok(screen)
    }

    /// After the shell has had the terminal.
    pub fn take_again(&mut self) -> io::Result<()> {
        // crossterm would otherwise believe that raw mode is still on.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        let (enter, clear) = (terminal::EnterAlternateScreen, Clear(ClearType::All));
        execute!(io::stdout(), enter, clear, EnableMouseCapture)?;
        // Forgets what was drawn, so that the next drawing is whole.
        self.0.swap_buffers();
        Ok(())
    }

    pub fn draw<T: Default>(&mut self, draw: impl FnOnce(&mut Buffer) -> T) -> io::Result<T> {
        let mut result = T::default();
        self.0.draw(|frame| result = draw(frame.buffer_mut()))?;
        Ok(result)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// The terminal may be gone, and then there is no one to tell of an error.
pub fn give_back() {
    let _ =
        execute!(io::stdout(), DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
