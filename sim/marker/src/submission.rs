//! Sorts the files into pieces of work: an exercise's module, and the files that it needs.

use crate::source::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use tictactoe_exercises::catalogue::{self, Exercise};
use tictactoe_exercises::report::{Failure, Kind, Report};
use tictactoe_toolchain::BadInput;
use walkdir::WalkDir;

const MAX_FILES: usize = 2_000;
const MAX_ENTRIES: usize = 100_000;

/// Files that may use each other's modules: one person's work.
pub struct Submission {
    sources: Vec<Source>,
    unreadable: Vec<(PathBuf, io::Error)>,
}

/// One exercise's module.
pub struct Work<'a> {
    pub exercise: &'static Exercise,
    pub file: &'a Path,
    /// In the order in which they must be compiled.
    pub sources: Vec<&'a Source>,
}

/// The named files belong together. So do those in a named folder, and those in each folder of it.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Submission>, BadInput> {
    let mut groups = vec![Vec::new()];
    for path in paths {
        if path.is_dir() {
            let mut by_owner = BTreeMap::<_, Vec<_>>::new();
            for file in verilog_under(path)? {
                let folder = file.parent().and_then(|folder| folder.strip_prefix(path).ok());
                let owner = folder.and_then(|folder| folder.iter().next()).map(ToOwned::to_owned);
                by_owner.entry(owner).or_default().push(file);
            }
            if by_owner.is_empty() {
                let path = path.display();
                return Err(BadInput(format!("{path} holds no .v or .sv file; name another")));
            }
            groups.extend(by_owner.into_values());
        } else if path.is_file() {
            groups[0].push(path.clone());
        } else {
            return Err(BadInput(format!(
                "there is no file {}; `tictactoe exercise` writes one to start from",
                path.display()
            )));
        }
    }
    let mut seen = BTreeSet::new();
    for group in &mut groups {
        group.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    }
    if seen.len() > MAX_FILES {
        return Err(BadInput(format!("that is over {MAX_FILES} files; check fewer at a time")));
    }
    let mut submissions = Vec::new();
    for group in groups {
        let (mut sources, mut unreadable) = (Vec::new(), Vec::new());
        for path in group {
            match Source::read(&path) {
                Ok(source) => sources.push(source),
                Err(cause) => unreadable.push((path, cause)),
            }
        }
        submissions.push(Submission { sources: Vec::new(), unreadable });
        separate(sources, 0, &mut submissions);
    }
    Ok(submissions)
}

/// Hidden entries, and links to folders, are passed over.
fn verilog_under(folder: &Path) -> Result<Vec<PathBuf>, BadInput> {
    let refused = |why| BadInput(format!("cannot search {}: {why}", folder.display()));
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let shown = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files = Vec::new();
    for (count, entry) in shown.enumerate() {
        let path = entry.map_err(|cause| refused(cause.to_string()))?.into_path();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if count == MAX_ENTRIES {
            return Err(refused(format!("there are over {count} entries; name a smaller folder")));
        } else if path.is_file() && (ending == "v" || ending == "sv") {
            files.push(path);
        }
    }
    Ok(files)
}

/// Two answers to one exercise are two people's. They are told apart by the first part in which
/// their paths differ, from `depth` on.
fn separate(sources: Vec<Source>, depth: usize, into: &mut Vec<Submission>) {
    let mut answered = BTreeSet::new();
    if sources.iter().flat_map(exercises_in).all(|exercise| answered.insert(exercise.name))
        || sources.len() == 1
    {
        return into.push(Submission { sources, unreadable: Vec::new() });
    }
    let mut by_part = BTreeMap::<_, Vec<_>>::new();
    for source in sources {
        let part = source.path.iter().nth(depth).map(ToOwned::to_owned);
        by_part.entry(part).or_default().push(source);
    }
    by_part.into_values().for_each(|sources| separate(sources, depth + 1, into));
}

fn exercises_in(source: &Source) -> impl Iterator<Item = &'static Exercise> {
    let declares = |name| source.modules.iter().any(|module| module == name);
    catalogue::EXERCISES.iter().filter(move |exercise| declares(exercise.name))
}

impl Submission {
    /// What there is to check, and a report for each file that cannot be checked.
    pub fn works(&self) -> Vec<Result<Work<'_>, Box<Report>>> {
        let unmarked = |path, failure| Err(Box::new(Report::unmarked(path, failure)));
        let mut works: Vec<Work> = Vec::new();
        for source in &self.sources {
            works.extend(exercises_in(source).map(|exercise| Work {
                exercise,
                file: &source.path,
                sources: self.needed_by(source),
            }));
        }
        let mut others = Vec::new();
        for source in &self.sources {
            if works.is_empty() {
                others.push(unmarked(&source.path, no_exercise(source)));
            } else if works.iter().flat_map(|work| &work.sources).all(|s| s.path != source.path) {
                let path = source.path.display();
                eprintln!("warning: {path} is not checked: it holds no exercise, and none uses it");
            }
        }
        for (path, cause) in &self.unreadable {
            let (problem, hint) =
                (format!("cannot read it: {cause}"), "Give a Verilog file of at most 1 MiB.");
            others.push(unmarked(path, Failure::new(Kind::Unreadable, problem, hint)));
        }
        works.into_iter().map(Ok).chain(others).collect()
    }

    /// Leaves out what `top` does not use, so that a mistake elsewhere cannot fail it.
    fn needed_by<'a>(&'a self, top: &'a Source) -> Vec<&'a Source> {
        let mut needed = vec![top];
        let mut next = 0;
        while let Some(&user) = needed.get(next) {
            for source in &self.sources {
                let is_wanted = |name: &String| {
                    user.words.contains(name)
                        && needed.iter().flat_map(|have| have.declared()).all(|have| have != name)
                };
                if source.declared().any(is_wanted) {
                    needed.push(source);
                }
            }
            next += 1;
        }
        // A file of macros or types declares nothing by which it could be asked for.
        let is_header = |source: &&Source| {
            source.declared().next().is_none()
                && !source.words.contains("endmodule")
                && ["define", "typedef"].iter().any(|&word| source.words.contains(word))
        };
        needed.extend(self.sources.iter().filter(is_header));
        needed.reverse();
        needed.sort_by_key(|source| !source.modules.is_empty());
        needed
    }
}

fn no_exercise(source: &Source) -> Failure {
    let problem = match &source.modules[..] {
        [] => "it holds no module".into(),
        [module, ..] => format!("`{module}` is not the name of an exercise"),
    };
    let hint = format!("Name the module one of {}.", catalogue::names());
    Failure::new(Kind::NoExercise, problem, hint)
}
