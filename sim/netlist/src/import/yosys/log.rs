//! Yosys's errors and useful warnings, in plain words and at the user's own lines.

use super::blocks::ONE_CLOCK;
use super::tree::Tree;
use crate::import::text::Folder;
use crate::{Finding, Kind, Place};

pub(crate) struct Log<'a> {
    pub text: &'a str,
    pub folder: &'a Folder,
    pub tree: &'a Tree<'a>,
}

/// The first name in quotes, without Yosys's backslash.
fn quoted(text: &str) -> &str {
    text.trim_start_matches("Can't")
        .split(['`', '\''])
        .nth(1)
        .unwrap_or_default()
        .trim_start_matches('\\')
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// With a capital and a full stop, and without Yosys's marks or slang's name for the warning.
fn sentence(text: &str) -> String {
    let text = text.split(" [-W").next().unwrap_or(text).replace("$abstract", "").replace('\\', "");
    let mut letters = text.trim_end_matches(['.', '!']).chars().take(300);
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

impl Log<'_> {
    /// The lines with one of these labels, each with its place and what follows the label.
    fn labelled(&self, labels: [&str; 2]) -> Vec<(Option<Place>, &str)> {
        let split = |line| {
            let (before, text) = labels.iter().find_map(|label| str::split_once(line, label))?;
            // Slang quotes the user's lines, which may hold such a label too.
            let is_message =
                before.is_empty() || before.ends_with(": ") && !before.trim_end().contains(' ');
            let at_the_end = || self.folder.place(text.rsplit_once('(')?.1);
            is_message.then(|| (self.folder.place(before).or_else(at_the_end), text))
        };
        self.text.lines().filter_map(split).collect()
    }

    /// Whether this Yosys has no `read_slang`.
    pub fn lacks_slang(&self) -> bool {
        self.text.contains("No such command: read_slang")
    }

    /// A name such as `counter.value`, which `read_verilog` takes for a new wire.
    pub fn name_from_another_module(&self) -> Option<Finding> {
        let warnings = self.warnings().into_iter();
        let found = warnings
            .filter(|it| it.kind == Kind::ImplicitWire)
            .find(|it| it.name.as_ref().is_some_and(|name| name.contains('.')))?;
        let message = format!("This Yosys cannot follow the name `{}`.", found.name.as_ref()?);
        let remedy = "To use a signal of another module, bring it out through a port.".into();
        Some(Finding { kind: Kind::Syntax, message, remedy, ..found })
    }

    /// The first error, if Yosys gave one.
    pub fn error(&self) -> Option<Finding> {
        let errors = self.labelled(["ERROR: ", "error: "]);
        // Slang's own errors come before Yosys's remark that there were some.
        let (place, text) =
            errors.iter().find(|(place, _)| place.is_some()).or(errors.first())?.clone();
        let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
        let name = quoted(text);
        let finding = if has(&["is not part of the design", "unknown module"]) {
            let place = place.or_else(|| self.instance(text));
            let missing = || {
                let message = format!("The module `{name}` is used here, but no file has it.");
                Finding::new(Kind::MissingModule, message, "Check its spelling, or add its file.")
                    .about(name)
            };
            return Some(self.folder.foreign(Some(name)).unwrap_or_else(missing).at(place));
        } else if has(&[
            "Can't open include file",
            "Can not open file",
            "failed to open file",
            "No such file",
        ]) {
            let message = format!("The file `{name}` is not among the design's files.");
            let finding =
                Finding::new(Kind::MissingFile, message, "Put it beside the file that names it.");
            return Some(finding.about(name).at(place.or_else(|| self.folder.mention(name))));
        } else if has(&[
            "Multiple edge sensitive",
            "non-synthesizable event list",
            "asynchronous load",
            "from the event list",
            "edge sensitivity",
        ]) {
            let message = "It is not clear which signal is the clock of this block.";
            let process =
                self.text.rsplit_once("$proc$").and_then(|(_, rest)| self.folder.place(rest));
            return Some(
                Finding::new(Kind::AmbiguousClock, message.into(), ONE_CLOCK).at(place.or(process)),
            );
        } else if has(&["does not have a port named"]) {
            let port = text.rsplit('\'').nth(1).unwrap_or_default();
            let message = format!("The module `{name}` has no port called `{port}`.");
            return Some(
                Finding::new(Kind::Syntax, message, "Check its spelling.")
                    .about(port)
                    .at(self.instance(text)),
            );
        } else if has(&["syntax error"]) {
            let unexpected =
                text.split("unexpected ").nth(1).and_then(|rest| rest.split(", expecting").next());
            let message = match unexpected.filter(|it| it.starts_with('\'')) {
                Some(sign) => format!("There is a syntax error at {}.", sign.replace('\'', "`")),
                None => "There is a syntax error.".into(),
            };
            Finding::new(
                Kind::Syntax,
                message,
                "Look for a missing `;`, `)` or `end`, here or just before.",
            )
        } else if has(&["for-loop is not constant", "unroll limit"]) {
            let remedy = "Let it run over a fixed range, and use `if` inside it.";
            Finding::new(
                Kind::Syntax,
                "This loop has no fixed length, so it cannot be built.".into(),
                remedy,
            )
        } else {
            Finding::new(Kind::Syntax, sentence(text), "")
        };
        Some(finding.at(place.or_else(|| self.instance(text))))
    }

    /// Where the instance is that an error names as "in module `a' in cell `b'".
    fn instance(&self, error: &str) -> Option<Place> {
        let (module, cell) =
            (between(error, "in module `", "'")?, between(error, "in cell `", "'")?);
        self.cell(module, cell)
    }

    /// Yosys's names for both may have parameters or scopes round them.
    fn cell(&self, module: &str, cell: &str) -> Option<Place> {
        let module = module.split('\\').nth(1).unwrap_or(module);
        let cell = cell.trim_start_matches('\\').rsplit('.').next()?;
        let cells = self.tree.children.iter().find(|it| it.name() == module)?.all(&["CELL"]);
        cells.iter().find(|it| it.name() == cell)?.place(self.folder)
    }

    pub fn warnings(&self) -> Vec<Finding> {
        let warnings = self.labelled(["Warning: ", "warning: "]).into_iter();
        warnings.filter_map(|(place, text)| self.warning(place, text)).collect()
    }

    fn warning(&self, place: Option<Place>, text: &str) -> Option<Finding> {
        let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
        let name = quoted(text);
        let finding = if has(&["is implicitly declared", "[-Wimplicit-net]"]) {
            let message =
                format!("`{name}` is not declared, so it has become a new wire of one bit.");
            Finding::new(Kind::ImplicitWire, message, "Check its spelling, or declare it.")
                .about(name)
        } else if let Some(path) = between(text, "Resizing cell port ", " from ") {
            let (given, own) =
                (between(text, " from ", " bits")?, between(text, " bits to ", " bits")?);
            let ((module, _), (cell, port)) = (path.split_once('.')?, path.rsplit_once('.')?);
            // A plain number has 32 bits, and is meant to be cut.
            let message = Some(format!(
                "The port `{port}` has a width of {own}, but the signal on it has a width of {given}."
            ));
            let finding = Finding::new(
                Kind::Width,
                message.filter(|_| given != "32")?,
                "Give both the same width.",
            );
            return Some(finding.about(port).at(self.cell(module, cell)));
        } else if let Some(width) = between(text, "Literal has a width of ", " bit") {
            let needed = between(text, "requires ", " bit")?;
            let message =
                format!("A number on this line is given {width} bits, but needs {needed}.");
            Finding::new(Kind::Width, message, "Raise the width before its `'`.")
        } else if has(&["[-Wport-width", "[-Wvector-overflow]", "[-Wconstant-conversion]"]) {
            Finding::new(Kind::Width, sentence(text), "Give both sides the same width.")
        } else if has(&["out of bounds on signal", "-oob]"]) {
            let message = "An index on this line is outside the range that was declared.";
            Finding::new(
                Kind::IndexOutOfRange,
                message.into(),
                "Check the index against the declaration.",
            )
        } else {
            return None;
        };
        Some(finding.at(place))
    }
}
