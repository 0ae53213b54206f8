//! One press of the keypad, from its first closure to what came of it, and the same in words.

use crate::scope::Sample;
use crate::status::legend;
use tictactoe_bench::Probes;
use tictactoe_bench::devices::Key;
use tictactoe_hdl::Action;
use tictactoe_hdl::game::Winner;

/// A closure that counts has been decoded, or taken by the lesson, within this many cycles.
const DECODING_CYCLES: u64 = 8;
/// A closure this long counts, if the scanner can see it.
const SURE_MS: u64 = 10;
/// The keypad has been let go when it has been open for this long. An action that has had no
/// effect for this long, with the computer idle, will have none.
pub const QUIET_MS: u64 = 20;

pub struct Press {
    key: Key,
    cycles_per_ms: u64,
    /// The cycles since the first closure.
    age: u64,
    closures: u32,
    /// For how many cycles `key` has been closed, at most and now, and every key has been open.
    longest_closed: u64,
    closed_for: u64,
    open_for: u64,
    /// All that have been closed, by [`Key::index`].
    keys: u16,
    wiring_is_known: bool,
    count: Option<Count>,
}

/// What followed once the debouncer had counted the closure.
struct Count {
    age: u64,
    keys: u16,
    /// The lesson's key before the press, and after it.
    lesson: (u8, u8),
    action: Action,
    /// The computer has begun a search since, so the next move is this key's.
    has_search: bool,
    idle_cycles: u64,
    effect: Option<Effect>,
}

#[derive(Clone, Copy)]
enum Effect {
    Register(u32),
    Taken,
    GameOver,
    None,
}

impl Press {
    pub fn new(key: Key, cycles_per_ms: u64, wiring_is_known: bool) -> Self {
        Self {
            key,
            cycles_per_ms,
            age: 0,
            closures: 0,
            longest_closed: 0,
            closed_for: 0,
            open_for: 0,
            keys: 0,
            wiring_is_known,
            count: None,
        }
    }

    /// Call it in every cycle. `before` is the last cycle's probes.
    pub fn follow(&mut self, sample: &Sample, before: &Probes, probes: &Probes) {
        if !self.is_released() {
            self.keys |= sample.keys;
            self.closed_for = if sample.is_closed(self.key) { self.closed_for + 1 } else { 0 };
            self.closures += u32::from(self.closed_for == 1);
            self.longest_closed = self.longest_closed.max(self.closed_for);
            self.open_for = if sample.keys == 0 { self.open_for + 1 } else { 0 };
        }
        match &mut self.count {
            None if probes.closure_counts => {
                self.count = Some(Count {
                    age: self.age,
                    keys: self.keys,
                    lesson: (probes.wanted_key, probes.wanted_key),
                    action: Action::None,
                    has_search: false,
                    idle_cycles: 0,
                    effect: None,
                });
            }
            Some(count)
                if self.age <= count.age + DECODING_CYCLES && count.action == Action::None =>
            {
                (count.action, count.lesson.1) = (probes.accepted_key, probes.wanted_key);
            }
            Some(count) if count.idle_cycles < QUIET_MS * self.cycles_per_ms => {
                count.await_effect(before, probes);
            }
            Some(Count { effect: effect @ None, .. }) => {
                *effect = Some(if probes.winner == Winner::Playing {
                    Effect::None
                } else {
                    Effect::GameOver
                });
            }
            _ => {}
        }
        self.age += 1;
    }

    pub fn is_released(&self) -> bool {
        self.open_for >= QUIET_MS * self.cycles_per_ms
    }

    /// A step of the lesson just now is this press's doing.
    pub fn is_being_decoded(&self) -> bool {
        self.count.as_ref().is_some_and(|count| self.age <= count.age + DECODING_CYCLES + 1)
    }

    /// It was the last key of a lesson.
    pub fn ended_lesson(&self) -> bool {
        self.count.as_ref().is_some_and(|count| matches!(count.lesson, (1.., 0)))
    }

    pub fn tell(&self, is_classic: bool) -> String {
        let times = match self.closures {
            1 => "once".into(),
            closures => format!("{closures} times"),
        };
        let closed = format!("Key {} closed {times}", self.key.legend());
        let Some(count) = &self.count else {
            let reason = match self.longest_closed >= SURE_MS * self.cycles_per_ms {
                _ if !self.is_released() => {
                    return format!("{closed} so far. It counts once eight scans in a row agree.");
                }
                true => UNKNOWN_WIRING,
                false => "each closure was too short",
            };
            return format!("{closed}, and no key was accepted: {reason}.");
        };
        let after = format!("after {:.1} ms", count.age as f64 / self.cycles_per_ms as f64);
        if let Some(accepted) = legend(count.action as u8) {
            let misread = match accepted == self.key.legend() {
                true => String::new(),
                false => format!(": {UNKNOWN_WIRING}"),
            };
            let late = match names(self.keys & !count.keys) {
                late if late.is_empty() => late,
                late => format!(" Key {late} came while it was held, and did not count."),
            };
            let effect = count.tell_effect(is_classic);
            return format!(
                "{closed}, and was accepted once {after}, as key {accepted}{misread}.{effect}{late}"
            );
        }
        let reason = match (legend(count.lesson.0), legend(count.lesson.1)) {
            (Some(wanted), next) if next != Some(wanted) => {
                let next = match next {
                    _ if wanted != self.key.legend() => {
                        " That is another key: the lesson is spoiled.".into()
                    }
                    Some(next) => format!(" Next is key {next}."),
                    None => String::new(),
                };
                return format!("{closed}, and the lesson took it for key {wanted} {after}.{next}");
            }
            _ if self.is_being_decoded() => return format!("{closed}, and counted {after}."),
            _ if count.keys.count_ones() > 1 => {
                format!("keys {} were down together, and a chord is no key", names(count.keys))
            }
            (Some(wanted), _) => format!("it cannot be key {wanted}, which the lesson asks for"),
            _ if !self.wiring_is_known => UNKNOWN_WIRING.into(),
            _ => "this key is unused".into(),
        };
        format!("{closed}, and no key was accepted: {reason}.")
    }
}

const UNKNOWN_WIRING: &str = "the design does not know this wiring";

impl Count {
    /// The action may have to wait for the computer, whose own move is not its effect.
    fn await_effect(&mut self, before: &Probes, probes: &Probes) {
        self.idle_cycles += u64::from(!probes.thinking);
        let is_computers_turn = probes.against_computer && probes.computer_is_x != probes.o_to_move;
        self.has_search |= probes.thinking && !before.thinking && !is_computers_turn;
        let is_ours = match self.action {
            Action::None => false,
            Action::ComputerMove => self.has_search && probes.changed,
            action => probes.cause == action && (probes.changed || action != Action::Undo),
        };
        // Against the computer, an undo takes two moves back.
        if is_ours && (self.effect.is_none() || self.action == Action::Undo) {
            self.effect = Some(match probes {
                Probes { changed: true, .. } => Effect::Register(probes.position),
                Probes { refused: true, .. } => Effect::Taken,
                Probes { winner: Winner::Playing, .. } => Effect::None,
                _ => Effect::GameOver,
            });
        }
    }

    fn tell_effect(&self, is_classic: bool) -> String {
        match (self.action, self.effect) {
            (Action::Undo | Action::ComputerMove | Action::ShowScore, _) if is_classic => {
                " In the classic design, this key is unused.".into()
            }
            (Action::ShowScore, _) => " It shows the score, and leaves the register alone.".into(),
            (Action::ComputerMove, None) if self.has_search => " The computer is thinking.".into(),
            (Action::ComputerMove, Some(Effect::Register(value))) => {
                format!(" The computer chose a cell, and the register became {value:#07x}.")
            }
            (_, Some(Effect::Register(value))) => format!(" The register became {value:#07x}."),
            (_, Some(Effect::Taken)) => " That cell is taken, so the register stays.".into(),
            (_, Some(Effect::GameOver)) => " The game is over, so the register stays.".into(),
            (Action::Undo, Some(Effect::None)) => " There is no move to take back.".into(),
            _ => String::new(),
        }
    }
}

fn names(keys: u16) -> String {
    let keys = Key::all().filter(|key| keys >> key.index() & 1 == 1);
    keys.map(|key| key.legend().to_string()).collect::<Vec<_>>().join(" and ")
}
