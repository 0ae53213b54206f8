//! Whole games, played on the keypad and read from the display.

use super::eye::{self, BLINK, CLOCK_HZ, FINAL_BOARD, GLANCE, LAG, MS, VERDICT_UNTIL};
use super::gestures::{self, Gesture};
use super::{drawn, games, why_it_ended, wires};
use crate::case::{Case, Mismatch, Step, Suite, Verdict, boxed, shortened};
use crate::trace::Trace;
use firmware_model::{Action, LINES, Player, Position, keypad};
use std::ops::Range;

/// Keys to press; a space is a long look at the display.
const SCRIPTS: [&str; 6] = ["12 A", "55151A", "5BCD*0#A", "142539 A", "1425967 A", "123546879 A"];

pub fn suites() -> Vec<Suite> {
    let script = |keys: &str| -> Vec<Act> {
        let act = |key| if key == ' ' { Act::Look } else { Act::Do(gestures::press(key)) };
        keys.chars().map(act).collect()
    };
    let mut plays = vec![vec![Act::Look]];
    plays.extend(('1'..='9').map(|key| script(&format!("{key}A"))));
    plays.extend(SCRIPTS.map(script));
    plays.push([script("5"), vec![Act::Do(gestures::button())]].concat());
    plays.push([vec![Act::Do(gestures::held_through_a_new_game())], script("A")].concat());
    plays.extend(gestures::awkward().into_iter().map(|g| [vec![Act::Do(g)], script("A")].concat()));

    let games = games();
    let first = |wanted: &dyn Fn(Position) -> bool| {
        let (_, moves) = games.iter().find(|&&(position, _)| wanted(position))?;
        Some(script(&moves.iter().map(ToString::to_string).chain(["A".into()]).collect::<String>()))
    };
    for side in [Player::X, Player::O] {
        plays.extend(LINES.iter().filter_map(|&line| first(&|p| p.line_owner(line) == Some(side))));
    }
    plays.extend(first(&|p| p.free_cells().count() == 0 && p.has_line(Player::X)));

    plays.sort_by_key(Vec::len);
    let cases = plays.into_iter().map(|acts| boxed(Play(acts))).collect();
    vec![Suite { clock_hz: CLOCK_HZ, warm_up: 100 * MS, cases }, wires::at_full_speed()]
}

#[derive(Clone)]
enum Act {
    Do(Gesture),
    /// Wait for a whole blink, or for the final board.
    Look,
}

/// Cycles in which the display must show a position, or its verdict.
struct Sight {
    cycles: Range<usize>,
    position: Position,
    verdict: bool,
    /// Why it must.
    rule: Option<String>,
}

struct Play(Vec<Act>);

impl Play {
    fn plan(&self) -> (Vec<Step>, Vec<Sight>) {
        let (mut steps, mut sights) = (Vec::<Step>::new(), Vec::new());
        let (mut position, mut rule) = (Position::default(), None);
        // The cycles within which the game ended.
        let mut ended: Option<Range<usize>> = None;
        let elapsed = |steps: &[Step]| steps.iter().map(|step| step.cycles).sum::<usize>();
        for act in &self.0 {
            let start = elapsed(&steps);
            let cycles = match (act, &ended) {
                (Act::Do(gesture), _) => {
                    steps.extend(gesture.steps(CLOCK_HZ));
                    let released = elapsed(&steps[..steps.len() - 1]);
                    (position, rule) = after(gesture, position);
                    ended = position.outcome().map(|_| ended.unwrap_or(start..released));
                    released + LAG..released + LAG + GLANCE
                }
                (Act::Look, None) => start..start + BLINK,
                (Act::Look, Some(end)) => end.end + FINAL_BOARD.start..end.start + FINAL_BOARD.end,
            };
            steps.push(Step { cycles: cycles.end.saturating_sub(elapsed(&steps)), inputs: 0 });
            let verdict = ended.as_ref().is_some_and(|end| cycles.end <= end.start + VERDICT_UNTIL);
            if verdict || ended.is_none() || matches!(act, Act::Look) {
                sights.push(Sight { cycles, position, verdict, rule: rule.clone() });
            }
        }
        (steps, sights)
    }
}

/// The position after a gesture, and the rule that says so.
fn after(gesture: &Gesture, mut position: Position) -> (Position, Option<String>) {
    let mut rule = None;
    for key in gesture.counts.chars() {
        match keypad::action(key) {
            Some(Action::NewGame) => position = Position::default(),
            Some(Action::Play(cell)) => match position.play(cell) {
                Ok(next) => {
                    rule = next.outcome().map(|_| why_it_ended(next));
                    position = next;
                }
                Err(refusal) => rule = Some(format!("{refusal}, so key {key} must do nothing.")),
            },
            _ => rule = Some(format!("Key {key} must do nothing.")),
        }
    }
    (position, gesture.rule.map(String::from).or(rule))
}

impl Case for Play {
    fn steps(&self) -> Vec<Step> {
        self.plan().0
    }

    fn story(&self) -> String {
        let acts = self.0.iter().map(|act| match act {
            Act::Do(gesture) => gesture.story.as_str(),
            Act::Look => "wait",
        });
        let position = self.plan().1.last().map_or(0, |sight| sight.position.encode());
        format!("from an empty board: {}\n{}", acts.collect::<Vec<_>>().join("; "), drawn(position))
    }

    fn judge(&self, trace: &Trace) -> Verdict {
        wires::judge(trace)?;
        self.plan().1.into_iter().try_for_each(|sight| {
            eye::watch(trace, sight.cycles, sight.position, sight.verdict).map_err(|mismatch| {
                // From the pins, a wrong key can look like a wrong display, so both are offered.
                let hints: Vec<String> = sight.rule.into_iter().chain(mismatch.hint).collect();
                Mismatch { hint: (!hints.is_empty()).then(|| hints.join(" ")), ..mismatch }
            })
        })
    }

    fn simpler(&self) -> Vec<Box<dyn Case>> {
        shortened(&self.0).map(|acts| boxed(Self(acts))).collect()
    }
}
