//! `marks.csv`

use std::collections::HashMap;
use tictactoe_exercises::EXERCISES;
use tictactoe_toolchain::shown;

/// One student's marks.
#[derive(Default)]
pub struct Row {
    /// As the folder, the zip or the course's web site gives it.
    pub name: String,
    /// For each exercise, the percentage of requirements met. There is none where this machine
    /// could not tell.
    pub scores: [Option<u32>; EXERCISES.len()],
    /// What the teacher should know.
    pub notes: Vec<String>,
    pub(crate) id: String,
    pub(crate) page: String,
    pub(crate) fingerprints: [Option<u64>; EXERCISES.len()],
}

/// The first few, for a sentence.
pub fn some_of(names: &[String]) -> String {
    match names.split_at_checked(4) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// Notes the answers that are the same but for comments and spacing.
pub fn note_copies(rows: &mut [Row]) {
    for (column, exercise) in EXERCISES.iter().enumerate() {
        let mut groups = HashMap::<_, Vec<usize>>::new();
        for (index, row) in rows.iter().enumerate() {
            if let Some(fingerprint) = row.fingerprints[column] {
                groups.entry(fingerprint).or_default().push(index);
            }
        }
        for group in groups.into_values().filter(|group| group.len() > 1) {
            let names: Vec<String> = group.iter().map(|&index| rows[index].name.clone()).collect();
            let note = format!(
                "{} is the same, but for comments and spacing, for {}.",
                exercise.name,
                some_of(&names)
            );
            group.into_iter().for_each(|index| rows[index].notes.push(note.clone()));
        }
    }
}

/// A spreadsheet would run a cell that starts with one of these signs as a formula.
fn as_text(cell: &str) -> String {
    let cell = shown(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

pub fn csv(rows: &[Row]) -> anyhow::Result<Vec<u8>> {
    // Excel reads UTF-8 only after a byte-order mark.
    let start = "\u{feff}".as_bytes().to_vec();
    let mut csv =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(start);
    let exercises = EXERCISES.iter().map(|exercise| exercise.name);
    csv.write_record(
        ["student", "id"].into_iter().chain(exercises).chain(["total", "notes", "feedback"]),
    )?;
    for row in rows {
        let sum: Option<u32> = row.scores.iter().copied().sum();
        let total = sum.map(|sum| (f64::from(sum) / EXERCISES.len() as f64).round() as u32);
        let scores = row.scores.into_iter().chain([total]);
        let scores = scores.map(|score| score.map_or(String::new(), |it| it.to_string()));
        let (first, last) = ([&row.name, &row.id], [&row.notes.join(" "), &row.page]);
        csv.write_record(
            first.map(|it| as_text(it)).into_iter().chain(scores).chain(last.map(|it| as_text(it))),
        )?;
    }
    Ok(csv.into_inner()?)
}
