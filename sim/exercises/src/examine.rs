//! Runs a design through its cases, cuts a failure down to the shortest, and tries the rest.

use crate::case::{Case, Suite};
use crate::catalogue::Exercise;
use crate::clock::Clock;
use crate::mismatch::Figure;
use crate::report::{Evidence, Failure, Kind, Mark, Report, State};
use crate::sheet::{ONE_CLOCK, Sheet};
use crate::trial::{Found, Trial};
use std::ops::Range;
use std::slice;

/// After a failure, each case of a suite with at most this many starts from power-on, so that one
/// mistake cannot spoil the cases after it. The judges of longer suites need no fresh start.
const FEW_CASES: usize = 100;

/// Something that can run a design: our own simulator, or Icarus.
pub trait Player {
    /// A fault that is not the design's.
    type Error;

    /// Plays the trial's steps from power-on, and gives it the outputs until it is over.
    fn play(&mut self, trial: &mut Trial, record: bool) -> Result<Recording, Stop<Self::Error>>;
}

/// Why a trial could not be played to its end.
pub enum Stop<E> {
    /// The design's fault: it hangs, for example.
    Design(Box<Failure>),
    /// Any other.
    Player(E),
}

impl<E> From<Failure> for Stop<E> {
    fn from(failure: Failure) -> Self {
        Self::Design(Box::new(failure))
    }
}

/// What a trial leaves behind.
#[derive(Default)]
pub struct Recording {
    /// The last lines that the design printed.
    pub printed: Vec<String>,
    /// Every signal, if it was to record them.
    pub vcd: Option<Vec<u8>>,
}

/// Runs the cases, and puts what they show into the report. A failure that the report has already
/// stays the one that it tells of.
pub fn examine<P: Player>(
    exercise: &'static Exercise,
    clock: Clock,
    player: &mut P,
    report: &mut Report,
) -> Result<(), P::Error> {
    let suites = (exercise.suites)(clock);
    let mut exam = Exam { exercise, player, sheet: Sheet::default(), is_complete: false };
    let failure = match exam.run(&suites, report) {
        Ok(failure) => failure,
        Err(Stop::Design(failure)) => Some(*failure),
        Err(Stop::Player(error)) => return Err(error),
    };
    let Exam { sheet, is_complete, .. } = exam;
    // A design that does nothing keeps many rules, but that shows nothing.
    let counts = is_complete && sheet.is_alive;
    for Mark { text, state } in &mut report.requirements {
        if sheet.has_failed(text) {
            *state = State::NotMet;
        } else if *state == State::NotTried
            && counts
            && (*text == ONE_CLOCK || sheet.has_tried(text))
        {
            *state = State::Met;
        }
    }
    match failure {
        Some(failure) => report.fail(failure),
        None if report.failure.is_none() => report.pass(),
        None => {}
    }
    Ok(())
}

/// The number of the first of these cases that the design fails, if they follow power-on.
pub(crate) fn first_failure<P: Player>(
    exercise: &'static Exercise,
    clock: Clock,
    player: &mut P,
    numbers: Range<usize>,
) -> Result<Option<usize>, Stop<P::Error>> {
    let mut exam = Exam { exercise, player, sheet: Sheet::default(), is_complete: false };
    let mut first = 0;
    for suite in (exercise.suites)(clock) {
        let own = |number: usize| number.saturating_sub(first).min(suite.cases.len());
        let (start, end) = (own(numbers.start), own(numbers.end));
        if start < end
            && let Some((found, _)) = exam.replay(&suite, &suite.cases[start..end], false)?
        {
            return Ok(Some(first + start + found.index));
        }
        first += suite.cases.len();
    }
    Ok(None)
}

struct Exam<'a, P> {
    exercise: &'static Exercise,
    player: &'a mut P,
    sheet: Sheet,
    /// Every case has been played.
    is_complete: bool,
}

type Played<T, P> = Result<T, Stop<<P as Player>::Error>>;

/// Once a failure is known, a design that also hangs must not hide it.
fn unless_stopped<T, E>(played: Result<T, Stop<E>>) -> Result<Option<T>, Stop<E>> {
    match played {
        Err(Stop::Design(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl<P: Player> Exam<'_, P> {
    fn run(&mut self, suites: &[Suite], report: &mut Report) -> Played<Option<Failure>, P> {
        for (number, suite) in suites.iter().enumerate() {
            let mut trial = Trial::new(self.exercise, suite, &suite.cases, &mut self.sheet, false);
            let recording = self.player.play(&mut trial, false)?;
            let Some(found) = trial.found else {
                report.cases_passed += suite.cases.len();
                continue;
            };
            report.cases_passed += found.index;
            let (so_far, rest) = suite.cases.split_at(found.index + 1);
            let shortest = unless_stopped(self.shortest(suite, so_far))?.flatten();
            let (story, figure, found, recording) = shortest.unwrap_or_else(|| {
                (story(so_far, found.index), so_far[found.index].figure(), found, recording)
            });
            let later = suites[number + 1..].iter().map(|suite| (suite, &suite.cases[..]));
            let mut rest = [(suite, rest)].into_iter().chain(later);
            let surveyed = rest.try_for_each(|(suite, cases)| self.survey(suite, cases));
            self.is_complete = unless_stopped(surveyed)?.is_some();
            return Ok(Some(self.failure(suite.clock, (story, figure, found, recording))));
        }
        self.is_complete = true;
        Ok(None)
    }

    /// Plays the cases that follow a failure, to see which other requirements are met.
    fn survey(&mut self, suite: &Suite, cases: &[Box<dyn Case>]) -> Played<(), P> {
        let together = if suite.cases.len() <= FEW_CASES { 1 } else { suite.cases.len() };
        for cases in cases.chunks(together) {
            let mut trial = Trial::new(self.exercise, suite, cases, &mut self.sheet, true);
            self.player.play(&mut trial, false)?;
        }
        Ok(())
    }

    /// Plays cases once more, with no effect on the sheet.
    fn replay(
        &mut self,
        suite: &Suite,
        cases: &[Box<dyn Case>],
        record: bool,
    ) -> Played<Option<(Found, Recording)>, P> {
        let mut sheet = Sheet::default();
        let mut trial = Trial::new(self.exercise, suite, cases, &mut sheet, false);
        let recording = self.player.play(&mut trial, record)?;
        Ok(trial.found.map(|found| (found, recording)))
    }

    /// Finds and records the shortest run that fails, given the cases up to the first that did.
    fn shortest(&mut self, suite: &Suite, so_far: &[Box<dyn Case>]) -> Played<Option<Told>, P> {
        // A fault may need what earlier cases left behind, so take more of them until it shows.
        let mut length = 1;
        while length < so_far.len()
            && self.replay(suite, &so_far[so_far.len() - length..], false)?.is_none()
        {
            length *= 2;
        }
        let mut cases = &so_far[so_far.len().saturating_sub(length)..];
        let simplest = if length == 1 { self.simplest(suite, &*cases[0])? } else { None };
        if let Some(simplest) = &simplest {
            cases = slice::from_ref(simplest);
        }
        Ok(self.replay(suite, cases, true)?.map(|(found, recording)| {
            (story(cases, found.index), cases[found.index].figure(), found, recording)
        }))
    }

    /// A case that still fails, and from which nothing more can be left out.
    fn simplest(&mut self, suite: &Suite, case: &dyn Case) -> Played<Option<Box<dyn Case>>, P> {
        for simpler in case.simpler() {
            if self.replay(suite, slice::from_ref(&simpler), false)?.is_some() {
                return Ok(self.simplest(suite, &*simpler)?.or(Some(simpler)));
            }
        }
        Ok(None)
    }

    fn failure(&self, clock: Clock, (story, figure, found, recording): Told) -> Failure {
        let Found { mismatch, context, .. } = found;
        let holds = |theory: &&str| self.is_complete && !self.sheet.is_refuted(theory);
        let theory = mismatch.theories.into_iter().find(holds);
        let hints: Vec<&str> = mismatch.hint.as_deref().into_iter().chain(theory).collect();
        let (figures, wave) = (mismatch.figures, mismatch.wave);
        Failure {
            kind: if mismatch.unknown { Kind::UnknownValue } else { Kind::Behaviour },
            problem: mismatch.problem,
            case: Some(story),
            expected: Some(mismatch.expected),
            got: Some(mismatch.got),
            hint: Some(hints.join(" ")).filter(|hint| !hint.is_empty()),
            printed: recording.printed,
            evidence: Some(Evidence { clock, figure, figures, context, wave, vcd: recording.vcd }),
            ..Failure::default()
        }
    }
}

/// A failing run: its story, the story's picture, what was wrong, and the recording.
type Told = (String, Option<Figure>, Found, Recording);

fn story(cases: &[Box<dyn Case>], failed: usize) -> String {
    let story = cases[failed].story();
    match failed {
        0 => story,
        1 => format!("{}\nand then\n{story}", cases[0].story()),
        count => format!("{story}\nafter {count} other cases; alone, it passes"),
    }
}
