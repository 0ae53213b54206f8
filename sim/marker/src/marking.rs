//! Runs one piece of work through its cases, and cuts a failure down to the shortest.

use crate::limits::Simulator;
use crate::simulation::{Found, play};
use crate::submission::Work;
use crate::workbench::Workbench;
use anyhow::Context;
use std::fs::File;
use std::io::{self, Write};
use std::slice;
use tictactoe_exercises::case::{Case, Suite};
use tictactoe_exercises::report::{Failure, Kind, Report};
use tictactoe_toolchain::check_ours;

/// Not the export's mark, so that a waveform from `trace` is never replaced.
const MARK: &str = "A failing case, from tictactoe check";

/// An error is no fault of the work's: Icarus did not start, or the user interrupted.
pub fn mark(icarus: &Simulator, work: &Work) -> anyhow::Result<Report> {
    let suites = (work.exercise.suites)();
    let mut cases_passed = 0;
    let failure = match run(icarus, work, &suites, &mut cases_passed) {
        Ok(()) => None,
        Err(error) => Some(error.downcast::<Failure>()?),
    };
    Ok(Report {
        file: work.file.display().to_string(),
        exercise: Some(work.exercise.name),
        passed: failure.is_none(),
        cases_passed,
        cases: suites.iter().map(|suite| suite.cases.len()).sum(),
        failure,
        covers: work.exercise.covers,
    })
}

fn run(
    icarus: &Simulator,
    work: &Work,
    suites: &[Suite],
    passed: &mut usize,
) -> anyhow::Result<()> {
    let bench = Workbench::new(icarus, work)?;
    for suite in suites {
        bench.set_clock(suite.clock_hz)?;
        if let Some(found) = play(&bench, suite, &suite.cases, false)? {
            *passed += found.index;
            return Err(explain(&bench, suite, found)?.into());
        }
        *passed += suite.cases.len();
    }
    Ok(())
}

fn explain(bench: &Workbench, suite: &Suite, first: Found) -> anyhow::Result<Failure> {
    // A fault may need what earlier cases left behind, so take more of them until it shows.
    let so_far = &suite.cases[..=first.index];
    let mut length = 1;
    while length < so_far.len()
        && play(bench, suite, &so_far[so_far.len() - length..], false)?.is_none()
    {
        length *= 2;
    }
    let mut cases = &so_far[so_far.len().saturating_sub(length)..];
    let simplest = if length == 1 { simplest(bench, suite, &*cases[0])? } else { None };
    if let Some(simplest) = &simplest {
        cases = slice::from_ref(simplest);
    }

    let (cases, found, waveform) = match play(bench, suite, cases, true)? {
        Some(found) => {
            let saved = save_waveform(bench).map_err(|error| eprintln!("warning: {error:#}"));
            (cases, found, saved.ok())
        }
        None => (so_far, first, None),
    };
    let mut story = cases[found.index].story();
    match found.index {
        0 => {}
        1 => story = format!("{}\nand then\n{story}", cases[0].story()),
        count => story += &format!("\nafter {count} other cases; alone, it passes"),
    }
    let Found { mismatch, printed, .. } = found;
    Ok(Failure {
        kind: if mismatch.unknown { Kind::UnknownValue } else { Kind::Behaviour },
        problem: mismatch.problem,
        case: Some(story),
        expected: Some(mismatch.expected),
        got: Some(mismatch.got),
        hint: mismatch.hint,
        printed,
        waveform,
    })
}

/// A case that still fails, and from which nothing more can be left out.
fn simplest(
    bench: &Workbench,
    suite: &Suite,
    case: &dyn Case,
) -> anyhow::Result<Option<Box<dyn Case>>> {
    for simpler in case.simpler() {
        if play(bench, suite, slice::from_ref(&simpler), false)?.is_some() {
            return Ok(simplest(bench, suite, &*simpler)?.or(Some(simpler)));
        }
    }
    Ok(None)
}

/// Puts the recording beside the user's file, and returns its path.
fn save_waveform(bench: &Workbench) -> anyhow::Result<String> {
    let (file, name) = (bench.work.file, bench.work.exercise.name);
    let mut path = file.as_os_str().to_owned();
    if file.file_stem().is_none_or(|stem| stem != name) {
        path.push(format!(".{name}"));
    }
    path.push(".vcd");
    check_ours(path.as_ref(), MARK).context("no waveform was written")?;
    let copy = || {
        let mut recording = File::open(bench.recording())?;
        let mut waveform = File::create(&path)?;
        writeln!(waveform, "$comment\n    {MARK}.\n$end")?;
        io::copy(&mut recording, &mut waveform)
    };
    copy().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path.display().to_string())
}
