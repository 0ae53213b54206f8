//! Each key, and each line of the keypad's table.

use super::gestures::{self, Gesture};
use super::{listed, wires};
use crate::case::{Case, Mismatch, Step, Suite, Verdict, boxed};
use crate::trace::Trace;
use firmware_model::{Action, keypad};

/// A cycle is shorter than a wire's rise, so a row that is read too soon is read wrongly.
const CLOCK_HZ: usize = 100_000;

pub fn suites() -> Vec<Suite> {
    let presses = keypad::LEGEND.as_flattened().iter().map(|&key| gestures::press(key));
    let singles = [gestures::nothing()].into_iter().chain(presses).chain(gestures::awkward());
    let mut cases: Vec<_> = singles.map(|gesture| boxed(Presses(vec![gesture]))).collect();
    cases.push(boxed(Presses(vec![gestures::press('5'); 2])));
    vec![Suite { clock_hz: CLOCK_HZ, warm_up: 16, cases }, wires::at_full_speed()]
}

struct Presses(Vec<Gesture>);

impl Case for Presses {
    fn steps(&self) -> Vec<Step> {
        self.0.iter().flat_map(|gesture| gesture.steps(CLOCK_HZ)).collect()
    }

    fn story(&self) -> String {
        let stories = self.0.iter().map(|gesture| match gesture.rule {
            Some(_) => gesture.story.clone(),
            None => format!("key {}, closed for 30 ms", gesture.story),
        });
        stories.collect::<Vec<_>>().join("; 40 ms later, ")
    }

    fn judge(&self, trace: &Trace) -> Verdict {
        wires::judge(trace)?;
        let mut start = 0;
        for gesture in &self.0 {
            let steps = gesture.steps(CLOCK_HZ);
            let length: usize = steps.iter().map(|step| step.cycles).sum();
            let released = length - steps.last().map_or(0, |gap| gap.cycles);
            let keys = trace.values("key", start..start + length)?;
            let expected: Vec<u32> = gesture.counts.chars().filter_map(code).collect();
            let pulses: Vec<&[u32]> = keys.chunk_by(u32::eq).filter(|run| run[0] != 0).collect();
            let got: Vec<u32> = pulses.iter().map(|run| run[0]).collect();
            let mismatch = |problem, got| Mismatch::new(problem, described(&expected), got);
            if got != expected {
                let problem = match got.len().cmp(&expected.len()) {
                    std::cmp::Ordering::Less => "a press is lost",
                    std::cmp::Ordering::Equal => "the wrong key is named",
                    std::cmp::Ordering::Greater => "something counts that is no new press",
                };
                let hint = hint(gesture, &got, &trace.values("pulled_low", trace.whole())?);
                return Err(mismatch(problem, described(&got)).hint(hint));
            }
            if let Some(long) = pulses.iter().find(|run| run.len() > 1) {
                let got = format!("key = {} for {} cycles", long[0], long.len());
                return Err(mismatch("the pulse is longer than one cycle", got));
            }
            if let Some(late) = keys[released..].iter().position(|&key| key != 0) {
                let got = format!("a pulse {} ms after the key opened", trace.milliseconds(late));
                return Err(mismatch("the pulse must come while the key is down", got));
            }
            start += length;
        }
        Ok(())
    }
}

/// What `key` must say for the key with this legend.
fn code(legend: char) -> Option<u32> {
    match keypad::action(legend)? {
        Action::Play(cell) => Some(cell.number().into()),
        Action::NewGame => Some(10),
        _ => None,
    }
}

fn described(pulses: &[u32]) -> String {
    match pulses {
        [] => "no pulse".into(),
        [key] => format!("one pulse, with key = {key}"),
        _ if pulses.len() > 8 => format!("{} pulses, with key = {}, ...", pulses.len(), pulses[0]),
        _ => format!("{} pulses, with key = {}", pulses.len(), listed(pulses)),
    }
}

fn hint(gesture: &Gesture, got: &[u32], pulled_low: &[u32]) -> String {
    let pressed = gesture.counts.chars().next().filter(|_| gesture.rule.is_none());
    let Some((key, (row, column))) = pressed.and_then(|key| Some((key, gestures::place(key)?)))
    else {
        return gesture.rule.unwrap_or_default().into();
    };
    let joins = format!("Key {key} joins rows[{row}] to columns[{column}]");
    match got {
        _ if code(key).is_none() => format!("{joins}, and must give nothing."),
        [] if pulled_low.iter().all(|wires| wires >> (4 + column) & 1 == 0) => {
            format!("{joins}, and that column was never pulled low.")
        }
        [] => format!("{joins}. Is that column read, and its key remembered through the scan?"),
        [_] => format!("{joins}. Does your key map match that wiring?"),
        _ => "Count a key once, until all contacts have been open for more than 15 ms.".into(),
    }
}
