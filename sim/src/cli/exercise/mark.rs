//! `tictactoe mark`

use super::tools::{Timeout, say};
use crate::output::{shown, warn};
use std::io::{self, Write};
use std::path::PathBuf;
use tictactoe_marker::{Class, Row};

#[derive(clap::Args)]
#[command(after_help = "\
CLASS has a folder or a zip for each student, or is the zip that Moodle or Canvas gives you.
It writes marks.csv, and a page of feedback for each student.

Examples:
  tictactoe mark submissions.zip
  tictactoe mark class --out lab-2")]
pub struct Args {
    /// The folder or the zip with the students' work
    class: PathBuf,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let class = Class::open(&args.class)?;
    let checker = args.timeout.checker()?;
    if let Some(note) = &class.note {
        warn(note);
    }
    let (size, mut count) = (class.size(), 0);
    let (table, rows) = class.mark(&checker, &args.out, |row| {
        count += 1;
        let scores = row.scores.map(|it| it.map_or("   -".into(), |it| format!("{it:4}"))).concat();
        let width = size.to_string().len();
        let _ = writeln!(io::stderr(), "[{count:width$}/{size}]{scores}  {}", shown(&row.name));
    })?;
    say(format!(
        "Wrote {}, and a page for each student in {}",
        shown(table),
        shown(args.out.join("feedback"))
    ))?;
    let count = |wanted: fn(&Row) -> bool| rows.iter().filter(|row| wanted(row)).count();
    say(format!(
        "Students: {size}. Rows with notes to read: {}.",
        count(|row| !row.notes.is_empty())
    ))?;
    match count(|row| row.scores.contains(&None)) {
        0 => {}
        some => {
            warn(&format!("a fault of this machine left scores empty; rows that have one: {some}"))
        }
    }
    Ok(())
}
