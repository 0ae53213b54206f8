//! The result for one answer. Its fields are those of the JSON.

use crate::catalogue::Exercise;
use crate::clock::Clock;
use crate::mismatch::{Figure, Lane, Wave};
use crate::ports::{Port, difference};
use crate::sheet::{ONE_CLOCK, SOUND};
use serde::Serialize;

/// The verdict on one answer. `Display` gives it as text for a terminal.
#[derive(Default, Serialize)]
pub struct Report {
    /// The file that holds the exercise's module.
    pub file: String,
    /// The exercise's name, if the file answers one.
    pub exercise: Option<&'static str>,
    /// Whether it meets every requirement.
    pub passed: bool,
    /// What was judged, if anything was.
    pub judged: Option<Judged>,
    /// How many cases passed before the first that failed.
    pub cases_passed: usize,
    /// How many cases there are.
    pub cases: usize,
    /// The first thing that is wrong.
    pub failure: Option<Failure>,
    /// Every requirement of the exercise.
    pub requirements: Vec<Mark>,
    /// What is unwise, or may explain the failure.
    pub warnings: Vec<Warning>,
    /// What the reader should know about how it was checked.
    pub notes: Vec<String>,
    /// If only a simulation was judged: why, and how to get the better check.
    #[serde(skip)]
    pub advice: &'static str,
    /// This Yosys could not read the text, though another tool may.
    #[serde(skip)]
    pub is_unparsed: bool,
}

/// What a verdict is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Judged {
    /// The circuit that Yosys made of the text.
    Circuit,
    /// Icarus's simulation of the text.
    Simulation,
}

/// One requirement, and whether it is met.
#[derive(Serialize)]
pub struct Mark {
    /// The requirement, as a sentence.
    pub text: &'static str,
    /// Whether it is met.
    pub state: State,
}

/// Whether a requirement is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// Every case that tries it passed.
    Met,
    /// A case failed.
    NotMet,
    /// Another mistake kept it from being tried.
    NotTried,
}

/// A line of one of the user's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The file's name.
    pub file: String,
    /// From 1.
    pub line: u32,
}

/// Something that does not fail an answer by itself.
#[derive(Serialize)]
pub struct Warning {
    /// Where it is.
    pub place: Option<Place>,
    /// The cause, and the remedy.
    pub message: String,
}

/// The kinds of failure. `docs/exercises.md` explains each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Kind {
    Unreadable,
    NoExercise,
    Compile,
    Synthesis,
    Ports,
    Clock,
    #[default]
    Behaviour,
    UnknownValue,
    EarlyFinish,
    Timeout,
    Memory,
    Crash,
}

/// Why an answer fails.
#[derive(Debug, Default, Serialize)]
pub struct Failure {
    /// The kind of fault.
    pub kind: Kind,
    /// What is wrong, in a few words.
    pub problem: String,
    /// The line that causes it.
    pub place: Option<Place>,
    /// What was done to the design.
    pub case: Option<String>,
    /// What should have come.
    pub expected: Option<String>,
    /// What came.
    pub got: Option<String>,
    /// Where to look.
    pub hint: Option<String>,
    /// What a tool or the design printed.
    pub printed: Vec<String>,
    /// The path of the VCD file, once it has been saved.
    pub waveform: Option<String>,
    /// The path of the HTML page, once it has been saved.
    pub page: Option<String>,
    /// What is needed to draw it.
    #[serde(skip)]
    pub evidence: Option<Evidence>,
}

/// The pictures and the waveforms of a case that failed.
#[derive(Debug)]
pub struct Evidence {
    pub(crate) clock: Clock,
    pub(crate) figure: Option<Figure>,
    pub(crate) figures: Option<[Figure; 2]>,
    pub(crate) context: Vec<(String, Lane)>,
    pub(crate) wave: Wave,
    pub(crate) vcd: Option<Vec<u8>>,
}

impl Failure {
    /// A failure with a problem and a hint.
    pub fn new(kind: Kind, problem: impl ToString, hint: impl ToString) -> Self {
        let hint = Some(hint.to_string()).filter(|hint| !hint.is_empty());
        Self { kind, problem: problem.to_string(), hint, ..Self::default() }
    }

    /// The module's header is not the exercise's.
    pub fn header(exercise: &Exercise, problem: impl ToString) -> Self {
        let hint = format!("Keep the header that `tictactoe exercise {}` writes.", exercise.name);
        Self::new(Kind::Ports, problem, hint)
    }

    /// What is wrong with these ports, if they are not the exercise's.
    pub fn of_ports(exercise: &Exercise, ports: &[Port]) -> Option<Self> {
        let (problem, expected, got) = difference(exercise.ports, ports)?;
        let (expected, got) = (expected.map(Port::to_string), got.map(Port::to_string));
        Some(Self { expected, got, ..Self::header(exercise, problem) })
    }

    /// A register is clocked by this signal.
    pub fn other_clock(signal: &str) -> Self {
        Self::new(
            Kind::Clock,
            format!("a register is clocked by {signal}, not by `clk`"),
            "A divided clock, or any clock made of logic, reaches its registers late, and needs \
             timing constraints of its own. Write `always @(posedge clk) if (tick) ...`, where \
             tick is high for one cycle.",
        )
    }
}

impl Report {
    /// A report in which nothing has been tried yet.
    pub fn new(file: &str, exercise: &Exercise, judged: Judged) -> Self {
        let untried = |text| Mark { text, state: State::NotTried };
        Self {
            file: file.into(),
            exercise: Some(exercise.name),
            judged: Some(judged),
            cases: exercise.cases(),
            requirements: exercise.requirements().map(untried).collect(),
            ..Self::default()
        }
    }

    /// For a file in which there is nothing to run.
    pub fn unmarked(file: &str, failure: Failure) -> Self {
        Self { file: file.into(), failure: Some(failure), ..Self::default() }
    }

    /// Notes a failure. Of several, the report tells of the first.
    pub fn fail(&mut self, failure: Failure) {
        let broken = match failure.kind {
            Kind::Compile | Kind::Synthesis | Kind::Ports | Kind::EarlyFinish => SOUND,
            Kind::Clock => ONE_CLOCK,
            _ => "",
        };
        let marks = self.requirements.iter_mut().filter(|mark| mark.text == broken);
        marks.for_each(|mark| mark.state = State::NotMet);
        self.passed = false;
        self.failure.get_or_insert(failure);
    }

    pub(crate) fn pass(&mut self) {
        self.passed = true;
        self.requirements.iter_mut().for_each(|mark| mark.state = State::Met);
    }

    /// How many of the requirements are met.
    pub fn met(&self) -> usize {
        self.requirements.iter().filter(|mark| mark.state == State::Met).count()
    }

    /// The case that failed, as a value change dump.
    pub fn vcd(&self) -> Option<&[u8]> {
        self.failure.as_ref()?.evidence.as_ref()?.vcd.as_deref()
    }
}
