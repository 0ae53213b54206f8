//! The terminal's events and the system's signals, in one line. The urgent ones go to its front.

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub enum Input {
    Event(Event),
    /// Ctrl-C, a signal to end, or a lost terminal.
    Stop,
    /// Ctrl-Z, which is for the whole job, or a signal to this process.
    Suspend {
        whole_job: bool,
    },
    #[cfg_attr(not(unix), expect(dead_code))]
    Resume,
}

pub struct Inbox {
    arriving: Receiver<Input>,
    waiting: VecDeque<Input>,
}

impl Inbox {
    /// Call it before any other thread is started.
    pub fn open() -> anyhow::Result<Self> {
        let (sender, arriving) = mpsc::channel();
        #[cfg(unix)]
        job_control::watch(sender.clone())?;
        let on_signal = sender.clone();
        ctrlc::set_handler(move || drop(on_signal.send(Input::Stop)))?;
        std::thread::spawn(move || {
            while let Ok(event) = event::read() {
                let _ = sender.send(classify(event));
            }
            let _ = sender.send(Input::Stop);
        });
        Ok(Self { arriving, waiting: VecDeque::new() })
    }

    /// The next input, if one comes in this time.
    pub fn next(&mut self, patience: Duration) -> Option<Input> {
        let patience = if self.waiting.is_empty() { patience } else { Duration::ZERO };
        let first = self.arriving.recv_timeout(patience).ok();
        for input in first.into_iter().chain(self.arriving.try_iter()) {
            match input {
                Input::Event(_) => self.waiting.push_back(input),
                urgent => return Some(urgent),
            }
        }
        self.waiting.pop_front()
    }
}

/// In raw mode, the keys that would send signals arrive as keys.
fn classify(event: Event) -> Input {
    let with_control = event.as_key_event().filter(|key| {
        key.kind == KeyEventKind::Press && key.modifiers.contains(KeyModifiers::CONTROL)
    });
    match with_control.map(|key| key.code) {
        Some(KeyCode::Char('c')) => Input::Stop,
        Some(KeyCode::Char('z')) if cfg!(unix) => Input::Suspend { whole_job: true },
        _ => Input::Event(event),
    }
}

#[cfg(unix)]
pub use job_control::suspend;

#[cfg(not(unix))]
pub fn suspend(_whole_job: bool) -> std::io::Result<()> {
    Ok(())
}

#[cfg(unix)]
mod job_control {
    use super::Input;
    use nix::sys::signal::{self, SigSet, Signal};
    use nix::unistd::Pid;
    use std::io;
    use std::sync::mpsc::Sender;

    /// Holds the signal to suspend back, so that the terminal can be given back first.
    pub fn watch(inbox: Sender<Input>) -> io::Result<()> {
        let signals = Signal::SIGTSTP | Signal::SIGCONT;
        signals.thread_block()?;
        std::thread::spawn(move || {
            while let Ok(signal) = signals.wait() {
                let _ = inbox.send(match signal {
                    Signal::SIGTSTP => Input::Suspend { whole_job: false },
                    _ => Input::Resume,
                });
            }
        });
        Ok(())
    }

    /// Returns when the shell resumes us, or at once if there is no shell that could.
    pub fn suspend(whole_job: bool) -> io::Result<()> {
        let stop = SigSet::from(Signal::SIGTSTP);
        stop.thread_unblock()?;
        let target = if whole_job { Pid::from_raw(0) } else { Pid::this() };
        signal::kill(target, Signal::SIGTSTP)?;
        Ok(stop.thread_block()?)
    }
}
