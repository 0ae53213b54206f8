//! Shows which stage a tool is in, and how long it has been running.

use super::{process, say};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::time::Duration;

/// One line for each stage. In a terminal, the clock on the last line keeps running.
pub struct Progress(ProgressBar);

fn clock(elapsed: Duration) -> String {
    format!("[{}:{:02}]", elapsed.as_secs() / 60, elapsed.as_secs() % 60)
}

impl Progress {
    /// Starts the clock, and shows the first stage.
    pub fn start(stage: &str) -> Self {
        let style = ProgressStyle::with_template("{clock} {msg}").expect("the template is valid");
        let style = style.with_key("clock", |state: &ProgressState, out: &mut dyn Write| {
            let _ = out.write_str(&clock(state.elapsed()));
        });
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout());
        let progress = Self(bar.with_style(style));
        progress.show(stage);
        progress.0.enable_steady_tick(Duration::from_millis(250));
        progress
    }

    /// Moves on to the next stage.
    pub fn enter(&self, stage: &str) {
        self.0.println(self.line());
        self.show(stage);
    }

    fn show(&self, stage: &str) {
        self.0.set_message(stage.to_owned());
        if self.0.is_hidden() {
            say(self.line());
        }
    }

    fn line(&self) -> String {
        format!("{} {}", clock(self.0.elapsed()), self.0.message())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        // The terminal's echo of Ctrl-C has already left the line standing.
        if !process::interrupted() {
            self.0.println(self.line());
        }
        self.0.finish_and_clear();
    }
}
