//! What the syntax tree shows of `always` blocks, and the circuit no longer does.

use super::tree::Tree;
use crate::import::text::Folder;
use crate::{Finding, Kind, Place};
use std::collections::BTreeSet;

pub(super) const ONE_CLOCK: &str = "Write `always @(posedge clk)`, and test the other signals \
     with `if` inside it. A second edge is only for a reset, which the first `if` must test.";

impl Tree<'_> {
    /// Of a module.
    pub fn block_findings(&self, folder: &Folder) -> Vec<Finding> {
        let mut findings = Vec::new();
        for block in self.all(&["ALWAYS"]) {
            let found = [
                block.unclear_clock(),
                self.missing_from_list(block),
                self.wire_assigned_in(block),
            ];
            findings.extend(found.into_iter().flatten().map(|it| it.at(block.place(folder))));
        }
        findings
    }

    /// Of a module: where each continuous assignment or block gives this signal a value.
    pub fn assignments_to(&self, signal: &str, folder: &Folder) -> Vec<Place> {
        let drives = |item: &&Self| {
            let assignments = item.all(&["ASSIGN", "ASSIGN_EQ", "ASSIGN_LE"]);
            assignments.iter().any(|assignment| assignment.targets().contains(&signal))
        };
        self.all(&["ALWAYS", "ASSIGN"])
            .into_iter()
            .filter(drives)
            .filter_map(|it| it.place(folder))
            .collect()
    }

    /// The signals in a block's `@(...)` that have this kind of event.
    fn events(&self, kind: &str) -> BTreeSet<&str> {
        let events = self.children.iter().filter(|child| child.kind == kind);
        events.flat_map(|event| event.all(&["IDENTIFIER"])).map(Self::name).collect()
    }

    fn unclear_clock(&self) -> Option<Finding> {
        let [rising, falling, levels] =
            ["POSEDGE", "NEGEDGE", "EDGE"].map(|kind| self.events(kind));
        let is_whole = |name: &&&str| {
            let mut uses = self
                .children
                .iter()
                .filter(|it| it.kind.ends_with("EDGE"))
                .flat_map(|it| &it.children);
            uses.all(|it| it.name() != **name || it.children.is_empty())
        };
        let (name, message) = if let Some(name) = rising.intersection(&falling).find(is_whole) {
            (
                name,
                format!(
                    "This block waits for both edges of `{name}`, but a register on the chip has only one."
                ),
            )
        } else {
            let (edge, name) = (rising.union(&falling).next()?, levels.first()?);
            (
                name,
                format!(
                    "This block waits for an edge of `{edge}` and for any change of `{name}`, which no register can do."
                ),
            )
        };
        Some(Finding::new(Kind::AmbiguousClock, message, ONE_CLOCK).about(name))
    }

    fn missing_from_list(&self, block: &Self) -> Option<Finding> {
        let listed = Some(block.events("EDGE")).filter(|listed| !listed.is_empty())?;
        let assigned: BTreeSet<_> =
            block.all(&["ASSIGN_EQ", "ASSIGN_LE"]).into_iter().flat_map(Self::targets).collect();
        let signals: BTreeSet<_> =
            self.all(&["WIRE", "MEMORY"]).into_iter().map(Self::name).collect();
        let read = block.all(&["IDENTIFIER"]).into_iter().map(Self::name);
        let mut missing = read
            .filter(|it| signals.contains(it) && !listed.contains(it) && !assigned.contains(it));
        let name = missing.next()?;
        let message = format!(
            "This block reads `{name}`, which is not in its `@(...)` list. The board ignores the \
             list and a simulator obeys it, so they can differ."
        );
        Some(Finding::new(Kind::IncompleteSensitivity, message, "Write `always @(*)`.").about(name))
    }

    /// Yosys lets this pass, and Vivado does not.
    fn wire_assigned_in(&self, block: &Self) -> Option<Finding> {
        let declarations = self.all(&["WIRE", "MEMORY"]);
        let is_wire = |name: &&str| {
            let mut own = declarations.iter().filter(|it| it.name() == *name).peekable();
            own.peek().is_some()
                && own
                    .all(|it| !it.is("reg") && !it.is("logic") && it.all(&["WIRETYPE"]).is_empty())
        };
        let name = block
            .all(&["ASSIGN_EQ", "ASSIGN_LE"])
            .into_iter()
            .flat_map(Self::targets)
            .find(is_wire)?;
        let message = format!("This block assigns `{name}`, which is a wire.");
        Some(
            Finding::new(Kind::Syntax, message, "Declare it with `reg`, or use `assign`.")
                .about(name),
        )
    }
}
