//! What a judge asks of a design, and what it says when the design is wrong.

use crate::trace::Trace;

/// The bench's inputs, held for some cycles.
#[derive(Clone, Copy)]
pub struct Step {
    pub cycles: usize,
    pub inputs: u32,
}

/// One trial. It leaves a right design ready for the next, and may also be the first.
pub trait Case {
    fn steps(&self) -> Vec<Step>;

    /// What is done to the design, in the game's terms.
    fn story(&self) -> String;

    /// `trace` has one sample for each cycle of the steps.
    fn judge(&self, trace: &Trace) -> Verdict;

    /// Cases with less in them, to try when this one fails. The boldest comes first.
    fn simpler(&self) -> Vec<Box<dyn Case>> {
        Vec::new()
    }
}

pub fn boxed(case: impl Case + 'static) -> Box<dyn Case> {
    Box::new(case)
}

/// The shorter lists to try in place of one that fails: each start of it, then all but one item.
pub fn shortened<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let starts = (1..items.len()).map(|length| items[..length].to_vec());
    let gaps = (1..items.len()).map(|gap| [&items[..gap - 1], &items[gap..]].concat());
    starts.chain(gaps)
}

/// Cases that run one after another in one simulation, the simplest first.
pub struct Suite {
    pub clock_hz: usize,
    /// Cycles after power-on that are not judged, in which a pipeline may fill.
    pub warm_up: usize,
    pub cases: Vec<Box<dyn Case>>,
}

pub type Verdict<T = ()> = Result<T, Mismatch>;

/// How a design failed a case.
pub struct Mismatch {
    pub problem: String,
    pub expected: String,
    pub got: String,
    /// Where to look.
    pub hint: Option<String>,
    /// What came was X or Z.
    pub unknown: bool,
}

impl Mismatch {
    pub fn new(problem: impl ToString, expected: impl ToString, got: impl ToString) -> Self {
        let (problem, expected, got) = (problem.to_string(), expected.to_string(), got.to_string());
        Self { problem, expected, got, hint: None, unknown: false }
    }

    pub fn hint(self, hint: impl ToString) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }
}
