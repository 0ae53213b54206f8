//! The lab's logic analyser: it triggers on a contact, and records what follows.

use crate::AnyBench;
use crate::protocol::{Strip, contact_name};
use crate::touch::{QUIET_MS, SHOWN_MS};
use crate::track::Track;
use std::ops::Range;
use tictactoe_bench::devices::{Button, Contact, Key};
use tictactoe_hdl::keypad::Wiring;

const BEFORE_TRIGGER_MS: u64 = 5;
/// The longest close-up.
const CLOSE_UP_MS: u64 = 20;
/// A trace has at most this many characters for each millisecond, and in a close-up.
const CHARACTERS_PER_MS: u64 = 64;
const CLOSE_UP_CHARACTERS: u64 = CLOSE_UP_MS * CHARACTERS_PER_MS;

/// The closed contacts.
#[derive(Clone, Copy, Default, PartialEq)]
struct Closed {
    keys: u16,
    switches: u16,
    buttons: u8,
}

impl Closed {
    fn has(self, contact: Contact) -> bool {
        match contact {
            Contact::Key(key) => self.keys >> key.index() & 1 == 1,
            Contact::Switch(number) => self.switches >> number & 1 == 1,
            Contact::Button(button) => self.buttons >> button as u8 & 1 == 1,
        }
    }
}

/// The keypad's wires that the design pulls low, and those that follow them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LowWires {
    pub pulled: u8,
    pub held: u8,
}

#[derive(Clone, Default)]
struct Tracks {
    contacts: Track<Closed>,
    wires: Track<LowWires>,
    /// Signals inside the design.
    signals: Vec<Track<u64>>,
}

struct Recording {
    start: u64,
    wiring: Wiring,
    tracks: Tracks,
}

/// What is to be shown. The signals' changes are counted from the strip's start.
pub struct Shown {
    pub strip: Strip,
    pub signals: Vec<Vec<(u64, u64)>>,
}

pub struct Scope {
    cycles_per_ms: u64,
    /// Buttons and switches trigger it too.
    watches_panel: bool,
    now: u64,
    /// A contact triggers only after a quiet time, so that bounce does not.
    keys_quiet_from: u64,
    panel_quiet_from: u64,
    closed: Closed,
    history: Tracks,
    trigger: Option<Contact>,
    recording: Option<Recording>,
    /// The length of the close-up, while that is shown in place of the recording.
    close_up: Option<u64>,
    has_news: bool,
}

impl Scope {
    /// Until the first press, a close-up shows `trigger`.
    pub fn new(bench: &AnyBench, trigger: Option<Contact>, watches_panel: bool) -> Self {
        Self {
            cycles_per_ms: bench.cycles_in(1.0),
            watches_panel,
            now: bench.cycle(),
            keys_quiet_from: 0,
            panel_quiet_from: 0,
            closed: Closed::default(),
            history: Tracks::default(),
            trigger,
            recording: None,
            close_up: None,
            has_news: false,
        }
    }

    /// Call it after each step of the bench, with the wires during the step and the signals after
    /// it. Returns the contact that triggered in the step, if any did.
    pub fn record(
        &mut self,
        bench: &AnyBench,
        wires: LowWires,
        signals: &[u64],
    ) -> Option<Contact> {
        let (began, last, contacts) = (self.now, bench.cycle() - 1, bench.contacts());
        let closed = Closed {
            keys: contacts.keys(),
            switches: contacts.switches(),
            buttons: contacts.buttons(),
        };
        self.history.contacts.set(began, closed);
        self.history.wires.set(began, wires);
        self.history.signals.resize_with(signals.len(), Track::default);
        for (track, &value) in self.history.signals.iter_mut().zip(signals) {
            track.set(last, value);
        }
        let trigger = self.find_trigger(closed, bench.cycle());
        let (gap, is_recording) = (self.gap(), self.is_recording());
        if trigger.is_some() {
            self.trigger = trigger;
            self.start_recording(bench);
        } else if let Some(Recording { tracks, .. }) =
            self.recording.as_mut().filter(|_| is_recording)
        {
            tracks.contacts.set_thinly(began, closed, gap);
            tracks.wires.set_thinly(began, wires, gap);
            tracks.signals.resize_with(signals.len(), Track::default);
            for (track, &value) in tracks.signals.iter_mut().zip(signals) {
                track.set_thinly(last, value, gap);
            }
            self.has_news = true;
        }
        (self.now, self.closed) = (bench.cycle(), closed);
        trigger
    }

    /// Other signals will come from now on. It starts a recording, so that they show at once.
    pub fn change_signals(&mut self, bench: &AnyBench, signals: &[u64]) {
        self.history.signals = vec![Track::default(); signals.len()];
        for (track, &value) in self.history.signals.iter_mut().zip(signals) {
            track.set(self.now, value);
        }
        self.start_recording(bench);
        self.trigger = self.trigger.filter(|_| self.close_up.is_some());
    }

    /// Shows so many of the last cycles, or with `None` the recording, which goes on meanwhile.
    pub fn show_close_up(&mut self, cycles: Option<u64>) {
        self.close_up = cycles.map(|cycles| cycles.min(CLOSE_UP_MS * self.cycles_per_ms));
        self.has_news = true;
    }

    /// The close-up has moved on.
    pub fn refresh(&mut self) {
        self.has_news = true;
    }

    /// The longest step after which a signal that is only sampled still looks right.
    pub fn longest_step(&self) -> u64 {
        match self.close_up {
            Some(cycles) => cycles.div_ceil(CLOSE_UP_CHARACTERS),
            None if self.is_recording() => self.cycles_per_ms / 4,
            None => u64::MAX,
        }
    }

    /// What is to be shown, if it has changed since it was last taken.
    pub fn take_news(&mut self, wiring: Wiring) -> Option<Shown> {
        if !std::mem::take(&mut self.has_news) {
            return None;
        }
        Some(match self.close_up {
            Some(length) => {
                let (cycles, gap) =
                    (self.now.saturating_sub(length)..self.now, length / CLOSE_UP_CHARACTERS);
                self.show(&self.history, wiring, cycles, length, gap.max(1))
            }
            None => {
                let (Recording { start, wiring, tracks }, length) =
                    (self.recording.as_ref()?, self.length());
                self.show(tracks, *wiring, *start..self.now.min(start + length), length, self.gap())
            }
        })
    }

    fn show(
        &self,
        tracks: &Tracks,
        wiring: Wiring,
        cycles: Range<u64>,
        length: u64,
        gap: u64,
    ) -> Shown {
        let trace =
            |level: &dyn Fn(u64) -> char| cycles.clone().step_by(gap as usize).map(level).collect();
        let has = |wires: u8, wire: u8| wires >> wire & 1 == 1;
        let (row_wire, column_wire) = match self.trigger {
            Some(Contact::Key(key)) => {
                Some((wiring.wires()[key.row()], wiring.wires()[4 + key.column()]))
            }
            _ => None,
        }
        .unzip();
        let strip = Strip {
            key: self.trigger.map(contact_name),
            length,
            recorded: cycles.end - cycles.start,
            cycles_per_character: gap,
            column_wire,
            row_wire,
            contact: self.trigger.map(|contact| {
                trace(&|at| if tracks.contacts.at(at).has(contact) { '1' } else { '0' })
            }),
            column: column_wire.map(|wire| {
                trace(&|at| if has(tracks.wires.at(at).pulled, wire) { '0' } else { '1' })
            }),
            row: row_wire.map(|wire| {
                trace(&|at| match tracks.wires.at(at) {
                    LowWires { held, .. } if has(held, wire) => '0',
                    LowWires { pulled, .. } if has(pulled, wire) => 'p',
                    _ => '1',
                })
            }),
            ..Strip::default()
        };
        let signals = tracks.signals.iter().map(|track| track.within(cycles.clone()).collect());
        Shown { strip, signals: signals.collect() }
    }

    /// The step that ends at `end` had these contacts.
    fn find_trigger(&mut self, closed: Closed, end: u64) -> Option<Contact> {
        let (before, quiet) = (self.closed, QUIET_MS * self.cycles_per_ms);
        let mut trigger = None;
        if closed.keys != 0 {
            if self.now >= self.keys_quiet_from {
                trigger = Key::all().map(Contact::Key).find(|&key| closed.has(key));
            }
            self.keys_quiet_from = end + quiet;
        }
        if self.watches_panel
            && (closed.switches, closed.buttons) != (before.switches, before.buttons)
        {
            if self.now >= self.panel_quiet_from {
                let pressed =
                    Button::ALL.into_iter().map(Contact::Button).filter(|&it| closed.has(it));
                let mut panel = pressed.chain((0..16).map(Contact::Switch));
                trigger = trigger.or(panel.find(|&it| closed.has(it) != before.has(it)));
            }
            self.panel_quiet_from = self.now + quiet;
        }
        trigger
    }

    fn start_recording(&mut self, bench: &AnyBench) {
        let (start, gap) =
            (self.now.saturating_sub(BEFORE_TRIGGER_MS * self.cycles_per_ms), self.gap());
        let tracks = Tracks {
            contacts: self.history.contacts.since(start, gap),
            wires: self.history.wires.since(start, gap),
            signals: self.history.signals.iter().map(|track| track.since(start, gap)).collect(),
        };
        self.recording = Some(Recording { start, wiring: bench.keypad.wiring, tracks });
        self.has_news = true;
    }

    fn is_recording(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| self.now < recording.start + self.length())
    }

    fn length(&self) -> u64 {
        (BEFORE_TRIGGER_MS + SHOWN_MS) * self.cycles_per_ms
    }

    /// The cycles that one character of a recording stands for.
    fn gap(&self) -> u64 {
        (self.cycles_per_ms / CHARACTERS_PER_MS).max(1)
    }
}
