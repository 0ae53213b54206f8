//! Marks one student: a row for the teacher, and a page for the student.

use super::feedback;
use super::hand_in::HandIn;
use super::roster::Student;
use super::table::{Row, some_of};
use crate::checker::Checker;
use crate::disk::ends_in;
use rust_hdl_netlist::Source;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use tictactoe_exercises::{Answer, EXERCISES, Exercise, File, Judged, Kind, Report};

/// The row, and the body of the page.
pub fn mark(checker: &Checker, student: &Student) -> anyhow::Result<(Row, String)> {
    let mut hand_in = HandIn::open(&student.uploads)?;
    let mut notes = [student.notes.clone(), std::mem::take(&mut hand_in.notes)].concat();
    let files: Vec<&File> = hand_in.files.iter().map(|(_, file)| file).collect();
    let mut row = Row { name: student.name.clone(), id: student.id.clone(), ..Row::default() };
    let (mut reports, mut used) = (Vec::new(), BTreeSet::new());
    for (index, exercise) in EXERCISES.iter().enumerate() {
        let Some(top) = files.iter().find(|file| file.declares(exercise.name)) else {
            row.scores[index] = (!hand_in.is_incomplete).then_some(0);
            reports.push(None);
            continue;
        };
        let answer = Answer::new(exercise, top, &files);
        used.extend(answer.files().map(|file| file.name.as_str()));
        let skeleton = Source { name: String::new(), bytes: exercise.skeleton.into() };
        let skeleton = fingerprint([&File::read(&skeleton)]);
        row.fingerprints[index] = Some(fingerprint(answer.files())).filter(|&it| it != skeleton);
        let report = checker.check(&answer, false)?;
        row.scores[index] = score(&report, hand_in.is_incomplete, &mut notes);
        reports.push(Some(report));
    }
    notes.extend(versions(&hand_in, &used));
    let named = |wanted: &dyn Fn(Option<&Report>) -> bool| {
        let pairs = EXERCISES.iter().zip(&reports).filter(|(_, report)| wanted(report.as_ref()));
        pairs.map(|(exercise, _)| exercise.name).collect::<Vec<_>>().join(", ")
    };
    let (missing, simulated) = (
        named(&|it| it.is_none()),
        named(&|it| it.is_some_and(|it| it.judged == Some(Judged::Simulation))),
    );
    if used.is_empty() {
        notes.extend(why_nothing_is_usable(&hand_in, notes.is_empty()));
    } else if !missing.is_empty() {
        notes.push(format!("No answer was found for {missing}."));
    }
    if !simulated.is_empty() {
        notes.push(format!("Only a simulation was judged for {simulated}."));
    }
    row.notes = notes;
    let page = feedback::body(&row, &reports, &hand_in, &used);
    Ok((row, page))
}

/// The percentage of requirements that are met. There is none if the machine may be at fault.
fn score(report: &Report, is_incomplete: bool, notes: &mut Vec<String>) -> Option<u32> {
    match &report.failure {
        Some(failure) if failure.kind == Kind::Crash => {
            notes.push(format!("{} has no score: {}.", report.exercise?, failure.problem));
            return None;
        }
        Some(failure) if failure.kind == Kind::Compile && is_incomplete => return None,
        Some(failure) if matches!(failure.kind, Kind::Timeout | Kind::Memory) => {
            notes.push(format!("{}: {}.", report.exercise?, failure.problem));
        }
        _ => {}
    }
    Some((100.0 * report.met() as f64 / report.requirements.len() as f64).round() as u32)
}

/// The same for files that differ only in comments and spacing.
fn fingerprint<'a>(files: impl IntoIterator<Item = &'a File>) -> u64 {
    let hash = |file: &File| {
        let mut hasher = DefaultHasher::new();
        file.tokens().for_each(|(_, token)| token.hash(&mut hasher));
        hasher.finish()
    };
    files.into_iter().map(hash).fold(0, u64::wrapping_add)
}

/// A sentence for each file that has another version of a module that was marked.
fn versions(hand_in: &HandIn, used: &BTreeSet<&str>) -> Vec<String> {
    let (marked, unused): (Vec<_>, Vec<_>) =
        hand_in.files.iter().partition(|(_, file)| used.contains(&*file.name));
    let mut notes = Vec::new();
    for (index, (rank, file)) in marked.iter().enumerate() {
        for (other_rank, other) in marked[index + 1..].iter().chain(&unused) {
            if let Some(module) = file.modules.iter().find(|module| other.declares(module)) {
                let (name, other, why) = (&file.name, &other.name, rank.why_before(*other_rank));
                notes.push(format!(
                    "{module} is in {name} and in {other}. The first was marked, because {why}."
                ));
            }
        }
    }
    notes
}

fn why_nothing_is_usable(hand_in: &HandIn, has_no_other_note: bool) -> Option<String> {
    let modules: Vec<String> =
        hand_in.files.iter().flat_map(|(_, file)| file.modules.clone()).collect();
    let any = |endings: &[&str]| hand_in.others.iter().find(|name| ends_in(name, endings));
    let renamed = hand_in.others.iter().find(|name| name.to_lowercase().ends_with("v.txt"));
    let why = if !modules.is_empty() {
        let (found, wanted) = (some_of(&modules), Exercise::names());
        format!(
            "no module has an exercise's name. There is {found}, and the exercises are {wanted}"
        )
    } else if let Some((_, file)) = hand_in.files.first() {
        format!("{} holds no module", file.name)
    } else if let Some(name) = renamed {
        format!("{name} ends in .txt, and a Verilog file must end in .v or .sv")
    } else if let Some(name) = any(&["vhd", "vhdl"]) {
        format!("{name} is VHDL, and only Verilog and SystemVerilog can be checked")
    } else if !hand_in.others.is_empty() || !hand_in.generated.is_empty() {
        let names = [&hand_in.others[..], &hand_in.generated].concat();
        format!("there is no Verilog of the student's own, only {}", some_of(&names))
    } else {
        has_no_other_note.then_some("no file was handed in")?.into()
    };
    Some(format!("Nothing could be marked: {why}."))
}
