//! The folder that gets the marks. Nothing of the teacher's in it is replaced.

use super::roster::Student;
use crate::disk::replace;
use anyhow::{Context, bail, ensure};
use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::{fs, io};
use tictactoe_exercises::document;
use tictactoe_toolchain::{BadInput, check_ours, shown};

const MARK: &str = "Feedback, from tictactoe mark";
const TABLE: &str = "marks.csv";
/// A CSV file has no place for a mark, and teachers edit it. So a copy shows whether it is ours.
const TABLE_AS_WRITTEN: &str = "feedback/.marks-as-written";

pub struct Out {
    folder: PathBuf,
    /// Each student's page, from the folder.
    pub pages: Vec<String>,
}

impl Out {
    /// Makes the folder. What would stop the marks from being saved is refused now, not at the end.
    pub fn prepare(folder: &Path, class: &Path, students: &[Student]) -> anyhow::Result<Self> {
        let whole = path::absolute(folder)?;
        let existing = whole.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or_default();
        if existing.starts_with(class.canonicalize()?) {
            bail!(BadInput(format!(
                "{} is inside the class, which is left as it is; choose a folder outside it with --out",
                shown(folder)
            )));
        }
        fs::create_dir_all(folder.join("feedback"))
            .with_context(|| format!("cannot make {}; choose another --out", shown(folder)))?;
        let out = Self { folder: folder.into(), pages: page_names(students) };
        out.ensure_table_is_ours()?;
        out.pages.iter().try_for_each(|page| check_ours(&folder.join(page), MARK))?;
        Ok(out)
    }

    fn ensure_table_is_ours(&self) -> anyhow::Result<()> {
        let table = self.folder.join(TABLE);
        let is_missing =
            table.symlink_metadata().is_err_and(|it| it.kind() == io::ErrorKind::NotFound);
        let is_as_written = || {
            let written = fs::read(self.folder.join(TABLE_AS_WRITTEN));
            table.is_file() && written.is_ok_and(|it| fs::read(&table).is_ok_and(|now| now == it))
        };
        ensure!(
            is_missing || is_as_written(),
            "{} has been edited, or was not written by tictactoe, so it is left alone; move it, or \
             choose another --out",
            shown(&table)
        );
        Ok(())
    }

    pub fn write_page(&self, index: usize, name: &str, body: &str) -> anyhow::Result<()> {
        let page = document(MARK, &format!("Feedback for {}", shown(name)), body);
        replace(&self.folder.join(&self.pages[index]), &[page.as_bytes()])
    }

    /// Returns its path.
    pub fn write_table(&self, csv: &[u8]) -> anyhow::Result<PathBuf> {
        self.ensure_table_is_ours()?;
        replace(&self.folder.join(TABLE), &[csv])?;
        replace(&self.folder.join(TABLE_AS_WRITTEN), &[csv])?;
        Ok(self.folder.join(TABLE))
    }
}

/// Names that every file system takes, and that differ by more than their case.
fn page_names(students: &[Student]) -> Vec<String> {
    let mut taken = HashSet::new();
    let page = |student: &Student| {
        let words = student.name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let name: String = words.collect::<Vec<_>>().join("-").chars().take(50).collect();
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let name =
            [name.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.to_lowercase()));
        format!("feedback/for-{}.html", name.unwrap_or_default())
    };
    students.iter().map(page).collect()
}
