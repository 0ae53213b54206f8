//! Whose file is whose, from the names that a course's web site gives to them.

use super::listing::{Content, Item};
use crate::disk::{ends_in, is_source};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Student {
    pub name: String,
    /// Moodle's or Canvas's number for the student, if there is one.
    pub id: String,
    pub uploads: Vec<Upload>,
    pub notes: Vec<String>,
}

#[derive(Clone)]
pub struct Upload {
    /// By the name that the student gave it.
    pub item: Item,
    /// Canvas's number for it. A later upload has a higher one.
    pub number: u64,
}

/// What the first part of a path says.
#[derive(Default)]
struct Label<'a> {
    name: &'a str,
    id: &'a str,
    /// What is left of the part.
    file: String,
    number: u64,
    note: Option<String>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `FIRST LAST_4711_assignsubmission_file_`, and then perhaps a file's name.
fn moodle(part: &str) -> Option<Label<'_>> {
    let (person, rest) = part.split_once("_assignsubmission_")?;
    let (name, id) = person.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file).into();
    Some(Label { name, id, file, ..Label::default() })
}

/// `lastfirst_LATE_100_9005_win_checker-1.v`, where `LATE_` and `-1` may be missing.
fn canvas(part: &str) -> Option<Label<'_>> {
    part.match_indices('_').find_map(|(at, _)| {
        let (id, rest) = part[at + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
        let (number, file) = match rest {
            "text.html" | "link.html" => ("0", rest),
            _ => rest.split_once('_').filter(|(number, _)| is_number(number))?,
        };
        let late = part[..at].strip_suffix("_LATE").or(part[..at].strip_suffix("_late"));
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        let again = stem.rsplit_once('-').filter(|(_, count)| is_number(count));
        Some(Label {
            name: late.unwrap_or(&part[..at]),
            id,
            file: again.map_or(file.into(), |(stem, _)| format!("{stem}.{ending}")),
            number: number.parse().ok()?,
            note: late.map(|_| "Canvas marked an upload as late.".into()),
        })
    })
}

fn label(part: &str, is_folder: bool) -> Label<'_> {
    moodle(part).or_else(|| canvas(part).filter(|_| !is_folder)).unwrap_or_else(|| {
        if is_folder {
            return Label { name: part, ..Label::default() };
        }
        let note =
            format!("{part} is in no student's folder, so this row is named after the file.");
        let name = part.rsplit_once('.').map_or(part, |(stem, _)| stem);
        let note = Some(note).filter(|_| !ends_in(part, &["zip"]));
        Label { name, file: part.into(), note, ..Label::default() }
    })
}

/// What an operating system leaves in a folder or a zip.
pub fn is_litter(name: &str) -> bool {
    let litter = ["__MACOSX", "Thumbs.db", "desktop.ini"];
    name.split('/').any(|part| part.starts_with('.') || litter.contains(&part))
}

/// The one folder that holds everything, unless that is one student's own work.
fn wrapper(items: &[Item]) -> Option<String> {
    let folder = items.first()?.name.split('/').next()?;
    let inside = |item: &Item| Some(item.name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
    let inner: Vec<String> =
        items.iter().filter(|it| it.name != folder).map(inside).collect::<Option<_>>()?;
    let is_work = |name: &String| {
        !name.contains('/')
            && (is_source(name) || ends_in(name, &["xpr"]))
            && label(name, false).id.is_empty()
    };
    // With a file or two among the students' folders, it is still a class.
    let parts: BTreeSet<&str> = inner.iter().filter_map(|name| name.split('/').next()).collect();
    let is_class = !inner.iter().any(|it| is_work(it) && ends_in(it, &["xpr"]))
        && 2 * inner.iter().filter(|name| is_work(name)).count() < parts.len();
    (moodle(folder).is_none() && is_class && parts.len() > 1).then(|| folder.to_owned())
}

/// The students in order of name, and what the teacher should know about how they were found.
pub fn students(mut items: Vec<Item>) -> (Vec<Student>, Option<String>) {
    items.retain(|item| !is_litter(&item.name));
    let wrapper = wrapper(&items);
    if let Some(folder) = &wrapper {
        items.retain(|item| item.name != *folder);
        items.iter_mut().for_each(|item| drop(item.name.drain(..=folder.len())));
    }
    let mut students = BTreeMap::<_, (Student, BTreeSet<String>)>::new();
    for Item { name: path, content } in items {
        let (part, rest) = path.split_once('/').unwrap_or((&path, ""));
        let is_folder =
            !rest.is_empty() || matches!(content, Content::Folder | Content::Unreadable(_));
        let Label { name, id, file, number, note } = label(part, is_folder);
        let key = (name.to_lowercase(), name.to_owned(), id.to_owned());
        let (student, parts) = students.entry(key).or_default();
        (student.name, student.id) = (name.into(), id.into());
        student.notes.extend(note.filter(|note| !student.notes.contains(note)));
        parts.extend(Some(part.to_owned()).filter(|_| id.is_empty()));
        let name = format!("{file}/{rest}").trim_matches('/').to_owned();
        student.uploads.push(Upload { item: Item { name, content }, number });
    }
    let students = students.into_values().map(|(mut student, parts)| {
        if parts.len() > 1 {
            let parts = Vec::from_iter(parts).join(" and ");
            student
                .notes
                .push(format!("{parts} have the same name, and were taken as one student's."));
        }
        student
    });
    let note =
        wrapper.map(|it| format!("everything is in {it}/, so the students were looked for there"));
    (students.collect(), note)
}
