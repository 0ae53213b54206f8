//! The result for one piece of work, as text and as JSON.

use serde::Serialize;
use std::fmt;
use std::path::Path;

const WIDTH: usize = 80;
const MARGIN: usize = 12;

#[derive(Serialize)]
pub struct Report {
    pub file: String,
    pub exercise: Option<&'static str>,
    pub passed: bool,
    /// How many cases passed before the first that failed, and how many there are.
    pub cases_passed: usize,
    pub cases: usize,
    pub failure: Option<Failure>,
    #[serde(skip)]
    pub covers: &'static str,
}

impl Report {
    /// For a file in which there is nothing to run.
    pub fn unmarked(file: &Path, failure: Failure) -> Self {
        Self {
            file: file.display().to_string(),
            exercise: None,
            passed: false,
            cases_passed: 0,
            cases: 0,
            failure: Some(failure),
            covers: "",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Unreadable,
    NoExercise,
    Compile,
    Ports,
    Clock,
    #[default]
    Behaviour,
    UnknownValue,
    EarlyFinish,
    Timeout,
}

#[derive(Debug, Default, Serialize, thiserror::Error)]
#[error("{problem}")]
pub struct Failure {
    pub kind: Kind,
    pub problem: String,
    pub case: Option<String>,
    pub expected: Option<String>,
    pub got: Option<String>,
    pub hint: Option<String>,
    /// What Icarus or the design printed.
    pub printed: Vec<String>,
    pub waveform: Option<String>,
}

impl Failure {
    pub fn new(kind: Kind, problem: impl ToString, hint: impl ToString) -> Self {
        Self { kind, problem: problem.to_string(), hint: Some(hint.to_string()), ..Self::default() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut title = self.file.clone();
        if let Some(name) = self.exercise.filter(|&name| !self.file.contains(name)) {
            title += &format!(" ({name})");
        }
        let Some(failure) = &self.failure else {
            return write!(f, "PASS {title}: {} ({} cases)", self.covers, self.cases);
        };
        writeln!(f, "FAIL {title}: {}", failure.problem)?;
        let fields = [
            ("Case:", failure.case.as_deref().map(wrapped)),
            ("Expected:", failure.expected.clone()),
            ("Got:", failure.got.clone()),
            ("Printed:", Some(failure.printed.join("\n")).filter(|text| !text.is_empty())),
            ("Hint:", failure.hint.as_deref().map(wrapped)),
            ("Waveform:", failure.waveform.clone()),
        ];
        let mut last_was_tall = false;
        for (mut label, text) in fields {
            let Some(text) = text else { continue };
            // Two boards would run into one.
            if last_was_tall {
                writeln!(f)?;
            }
            last_was_tall = text.contains('\n') && label != "Hint:";
            for line in text.lines() {
                writeln!(f, "  {:<width$}{line}", std::mem::take(&mut label), width = MARGIN - 2)?;
            }
        }
        Ok(())
    }
}

fn wrapped(text: &str) -> String {
    textwrap::fill(text, WIDTH - MARGIN)
}
