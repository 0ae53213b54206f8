//! Shows which stage a tool is in, and how long it has been running.

use crate::output::{self, shown};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::fmt;
use std::io::{self, Write};
use std::time::Duration;
use tictactoe_toolchain::{Progress, process};

/// One line for each stage. In a terminal, the clock on the last line keeps running.
#[derive(Default)]
pub struct Terminal(Option<ProgressBar>);

fn clock(elapsed: Duration) -> String {
    format!("[{}:{:02}]", elapsed.as_secs() / 60, elapsed.as_secs() % 60)
}

fn line(bar: &ProgressBar) -> String {
    format!("{} {}", clock(bar.elapsed()), bar.message())
}

fn start_clock() -> ProgressBar {
    let style = ProgressStyle::with_template("{clock} {msg}").expect("the template is valid");
    let style = style.with_key("clock", |state: &ProgressState, out: &mut dyn fmt::Write| {
        let _ = out.write_str(&clock(state.elapsed()));
    });
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout()).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

/// A reader that has gone away is no reason to abandon a build or a flash write.
fn print(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

impl Terminal {
    fn stop_clock(&mut self) {
        let Some(bar) = self.0.take() else { return };
        // The terminal's echo of Ctrl-C has already left the line standing.
        if !process::interrupted() {
            bar.println(line(&bar));
        }
        bar.finish_and_clear();
    }
}

impl Progress for Terminal {
    fn say(&mut self, line: &str) {
        self.stop_clock();
        print(line);
    }

    fn warn(&mut self, message: &str) {
        self.stop_clock();
        output::warn(message);
    }

    fn stage(&mut self, stage: &str) {
        self.0.iter().for_each(|bar| bar.println(line(bar)));
        let bar = self.0.get_or_insert_with(start_clock);
        bar.set_message(shown(stage));
        if bar.is_hidden() {
            print(&line(bar));
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.stop_clock();
    }
}
