//! The check of an answer's circuit. It hands out jobs for Yosys, and ends in a report.

use crate::answer::{Answer, top_of};
use crate::case::length;
use crate::catalogue::{Exercise, WHOLE_GAME};
use crate::clock::Clock;
use crate::examine::{examine, first_failure};
use crate::file::File;
use crate::findings;
use crate::report::{Failure, Judged, Kind, Report};
use crate::rig::{Effort, Rig};
use rust_hdl_netlist::{Circuit, Finding, Job, Outcome, Reading, Request, Source, Step};

/// If a check at the board's clock would take longer than this, `CLOCK_HZ` is lowered.
const PATIENCE_SECONDS: u64 = 60;
/// A multiple of both slow clocks, so it suits every answer that passes with Icarus.
const LOWERED: Clock = Clock(1_000_000);

/// A check that waits for Yosys.
pub struct Check {
    reading: Reading,
    task: Box<Task>,
}

/// How far a check has got.
pub enum Progress {
    /// Run [`Check::job`], and then [`Check::resume`].
    Run(Check),
    /// The verdict.
    Done(Box<Report>),
}

struct Task {
    exercise: &'static Exercise,
    file: String,
    request: Request,
    effort: Effort,
    /// The circuit for the board's clock, once that has proved too slow to run.
    too_slow: Option<Circuit>,
}

impl Check {
    /// Checks the exercise's module among these files, with the usual limits.
    pub fn start(exercise: &'static Exercise, files: &[Source]) -> Progress {
        let files: Vec<File> = files.iter().map(File::read).collect();
        let files: Vec<&File> = files.iter().collect();
        match top_of(exercise, &files) {
            Some(top) => Self::of(&Answer::new(exercise, top, &files), Effort::default()),
            None => {
                let name = exercise.name;
                let mut report = Report::new(&format!("{name}.v"), exercise, Judged::Circuit);
                let hint = format!("Keep the line that starts with `module {name}`.");
                report.fail(Failure::new(
                    Kind::NoExercise,
                    format!("there is no module `{name}`"),
                    hint,
                ));
                Progress::Done(Box::new(report))
            }
        }
    }

    /// Checks this answer.
    pub fn of(answer: &Answer, effort: Effort) -> Progress {
        let (exercise, mut request) = (answer.exercise, answer.request());
        // On the board, nothing sets a parameter of the top: it keeps its own default.
        if exercise.name != WHOLE_GAME {
            request.parameters = clock_hz(Clock::BOARD);
        }
        let file = answer.top.name.clone();
        Box::new(Task { exercise, file, request, effort, too_slow: None }).read()
    }

    /// What Yosys must do next.
    pub fn job(&self) -> &Job {
        self.reading.job()
    }

    /// Goes on with what Yosys did. After the last job this runs the cases, which takes a while.
    pub fn resume(self, outcome: Outcome) -> Progress {
        self.task.go_on(self.reading.resume(outcome))
    }
}

fn clock_hz(clock: Clock) -> Vec<(String, u64)> {
    vec![("CLOCK_HZ".into(), clock.0)]
}

impl Task {
    fn read(self: Box<Self>) -> Progress {
        let step = Reading::start(self.request.clone());
        self.go_on(step)
    }

    fn go_on(mut self: Box<Self>, step: Step) -> Progress {
        let read = match step {
            Step::Run(reading) => return Progress::Run(Check { reading, task: self }),
            Step::Done(read) => read,
        };
        let report = match (read, self.too_slow.take()) {
            (Err(failure), None) => {
                let mut report = self.report();
                report.is_unparsed = failure.is_syntax();
                report.fail(findings::failure(&failure.cause));
                report.warnings = failure.findings.iter().map(findings::warning).collect();
                report
            }
            (Ok(circuit), None) => {
                let can_lower =
                    self.exercise.slow_clock.is_some() && circuit.has_parameter("CLOCK_HZ");
                let seconds = if can_lower { PATIENCE_SECONDS } else { u64::MAX };
                let report = self.judge(&circuit, Clock::BOARD, seconds);
                if can_lower && report.failure.as_ref().is_some_and(|it| it.kind == Kind::Timeout) {
                    self.request.parameters = clock_hz(LOWERED);
                    self.too_slow = Some(circuit);
                    return self.read();
                }
                report
            }
            (lowered, Some(real)) => (lowered.ok())
                .and_then(|lowered| self.judge_lowered(&lowered, &real))
                .unwrap_or_else(|| self.judge(&real, Clock::BOARD, u64::MAX)),
        };
        Progress::Done(Box::new(report))
    }

    fn report(&self) -> Report {
        Report::new(&self.file, self.exercise, Judged::Circuit)
    }

    /// Runs the cases, for at most about so many seconds.
    fn judge(&self, circuit: &Circuit, clock: Clock, seconds: u64) -> Report {
        let mut report = self.report();
        if let Some(failure) = findings::wrong_ports(self.exercise, circuit) {
            report.fail(failure);
        } else {
            findings::fail_structure(circuit, &mut report);
            let effort = Effort { seconds: self.effort.seconds.min(seconds), ..self.effort };
            let Ok(()) =
                examine(self.exercise, clock, &mut self.rig(circuit, clock, effort), &mut report);
            match self.index_that_matters(circuit, clock, &report) {
                Some(finding) if report.passed => report.fail(findings::failure(finding)),
                finding => report.warnings.extend(finding.map(findings::warning)),
            }
        }
        findings::warn(circuit, &mut report);
        report
    }

    /// An index out of range has read zeros so far, but the board may give ones. This is the one
    /// with which that makes another case the first to fail.
    fn index_that_matters<'a>(
        &self,
        circuit: &'a Circuit,
        clock: Clock,
        report: &Report,
    ) -> Option<&'a Finding> {
        let all: Vec<usize> = (0..circuit.open_indices().len()).collect();
        if all.is_empty() || report.failure.as_ref().is_some_and(|it| it.kind != Kind::Behaviour) {
            return None;
        }
        let with_zeros = Some(report.cases_passed).filter(|_| !report.passed);
        let differs = |ones: &[usize]| {
            let mut rig = self.rig(&circuit.reading_ones(ones), clock, self.effort);
            let with_ones =
                first_failure(self.exercise, clock, &mut rig, 0..report.cases_passed + 1);
            with_ones.is_ok_and(|with_ones| with_ones != with_zeros)
        };
        let first = differs(&all).then(|| (1..all.len()).find(|&count| differs(&all[..count])))?;
        circuit.open_indices().get(first.unwrap_or(all.len()) - 1)
    }

    fn rig(&self, circuit: &Circuit, clock: Clock, effort: Effort) -> Rig {
        let suites = (self.exercise.suites)(clock);
        let cases =
            suites.iter().flat_map(|suite| suite.cases.iter().map(|it| it.steps(suite.clock)));
        Rig::new(self.exercise, circuit, clock, effort, cases.map(|steps| length(&steps)).sum())
    }

    /// The verdict with the lowered clock, unless there is a sign that the board's would differ.
    fn judge_lowered(&self, lowered: &Circuit, real: &Circuit) -> Option<Report> {
        if findings::stuck_counters(real) > findings::stuck_counters(lowered) {
            return None;
        }
        let mut report = self.judge(lowered, LOWERED, u64::MAX);
        // Some of its counts may be written for 100 MHz, whatever `CLOCK_HZ` is.
        let mut rig = self.rig(real, Clock::BOARD, self.effort);
        let failed = report.cases_passed..report.cases_passed + 1;
        if failed.start < report.cases
            && matches!(first_failure(self.exercise, Clock::BOARD, &mut rig, failed), Ok(None))
        {
            return None;
        }
        report.notes.push(format!(
            "Something in this design changes in nearly every cycle, so a check at 100 MHz would \
             take over a minute. It was checked with CLOCK_HZ = {} instead.",
            LOWERED.0
        ));
        Some(report)
    }
}
