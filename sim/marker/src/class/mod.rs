//! Marks a whole class, student by student.

mod feedback;
mod hand_in;
mod listing;
mod marking;
mod out;
mod roster;
mod table;

pub use table::Row;

use crate::checker::Checker;
use out::Out;
use roster::Student;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{fs, thread};
use tictactoe_toolchain::{BadInput, shown};

/// What a class has handed in.
pub struct Class {
    path: PathBuf,
    students: Vec<Student>,
    /// What the teacher should know about how the students were found.
    pub note: Option<String>,
}

impl Class {
    /// Finds the students in a folder or a zip. It reads only the names of their files.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        let refused = |why| {
            BadInput(format!(
                "{} {why}; give the folder or the zip that holds the students' work",
                shown(path)
            ))
        };
        let items = if path.is_dir() {
            listing::folder(path)
        } else if path.is_file() {
            fs::File::open(path).and_then(listing::zip)
        } else {
            return Err(refused("does not exist".into()));
        };
        let (students, note) =
            roster::students(items.map_err(|it| refused(format!("cannot be read ({it})")))?);
        if students.is_empty() {
            return Err(refused("is empty".into()));
        }
        Ok(Self { path: path.into(), students, note })
    }

    /// How many students there are.
    pub fn size(&self) -> usize {
        self.students.len()
    }

    /// Marks on every core, and writes the pages and the table into `out`. It calls `done` as each
    /// student is finished, and returns the table's path and its rows.
    pub fn mark(
        &self,
        checker: &Checker,
        out: &Path,
        mut done: impl FnMut(&Row),
    ) -> anyhow::Result<(PathBuf, Vec<Row>)> {
        let out = Out::prepare(out, &self.path, &self.students)?;
        let mark = |index: usize| -> anyhow::Result<(usize, Row)> {
            let (row, page) = marking::mark(checker, &self.students[index])?;
            out.write_page(index, &row.name, &page)?;
            Ok((index, Row { page: out.pages[index].clone(), ..row }))
        };
        let next = AtomicUsize::new(0);
        let mut rows = thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
                let (sender, next, mark) = (sender.clone(), &next, &mark);
                // After an error the receiver is gone, and each worker stops.
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut indices = indices.take_while(|&index| index < self.size());
                    indices.all(|index| sender.send(mark(index)).is_ok())
                });
            }
            drop(sender);
            let marked = receiver.into_iter().map(|it| it.inspect(|(_, row)| done(row)));
            marked.collect::<anyhow::Result<Vec<_>>>()
        })?;
        rows.sort_by_key(|&(index, _)| index);
        let mut rows: Vec<Row> = rows.into_iter().map(|(_, row)| row).collect();
        table::note_copies(&mut rows);
        Ok((out.write_table(&table::csv(&rows)?)?, rows))
    }
}
