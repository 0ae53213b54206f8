//! The items of a module: its wires, its `always` blocks and its instances.

use super::expressions::Radix;
use super::layout::{Item, Layout, targets};
use super::lines::{comment_lines, headed, indented, listed};
use super::names::plain;
use super::placeholder;
use super::printer::Printer;
use crate::module::{Direction, Expr, Form, Kind, SignalId, Statement, Step, dotted};
use std::collections::BTreeSet;

const COMBINATIONAL: &str = "always @(*)";

/// The counters of the loops in these statements.
fn counters<'a>(statements: impl IntoIterator<Item = &'a Statement>) -> BTreeSet<&'a str> {
    let mut counters = BTreeSet::new();
    for statement in statements {
        statement.walk(&mut |step| {
            if let Step::For { counter, .. } = step {
                counters.insert(&counter[..]);
            }
        });
    }
    counters
}

/// The counters of the loops that stand under a condition.
fn skippable_counters<'a>(statements: &[&'a Statement]) -> BTreeSet<&'a str> {
    let within = |statement: &&'a Statement| match &statement.step {
        Step::For { body, .. } => skippable_counters(&Vec::from_iter(body)),
        _ => counters([*statement]),
    };
    statements.iter().flat_map(within).collect()
}

impl Printer<'_> {
    pub fn item(
        &mut self,
        item: &Item,
        layout: &Layout,
        procedural: &BTreeSet<SignalId>,
        children: &[usize],
    ) -> Vec<String> {
        match item {
            Item::Wire(_, statement) => {
                let mut lines = self.statements([*statement], false);
                lines.last_mut().into_iter().for_each(|code| code.insert_str(0, "assign "));
                lines
            }
            Item::Combinational(statements) => {
                let (own, mut is_woken) = (targets(statements.iter().copied()), false);
                for statement in statements {
                    statement.walk_reads(&mut |expr| {
                        is_woken |= expr.signal().is_some_and(|id| {
                            !own.contains(&id)
                                && !matches!(self.module.signals[id].kind, Kind::Constant(_))
                        });
                    });
                }
                let body = self.statements(statements.iter().copied(), false);
                self.block(if is_woken { COMBINATIONAL } else { "initial" }, statements, body)
            }
            Item::Clocked(clock, statements) => {
                let mut body = self.statements(statements.iter().copied(), true);
                for &id in procedural.iter().filter(|_| self.module.clocked.is_empty()) {
                    if let Kind::Next(_) = self.module.signals[id].kind {
                        body.push(self.assignment(
                            &self.module.expr(id),
                            &self.module.expr(id),
                            true,
                        ));
                    }
                }
                self.block(&format!("always @(posedge {})", self.names[*clock]), statements, body)
            }
            &Item::Instance(child) => self.instance(child, children[child], layout),
        }
    }

    /// A block with loops has a name, so that their counters are its own.
    fn block(&mut self, head: &str, statements: &[&Statement], body: Vec<String>) -> Vec<String> {
        let counters = counters(statements.iter().copied());
        let skippable =
            if head == COMBINATIONAL { skippable_counters(statements) } else { BTreeSet::new() };
        let Some(first) =
            targets(statements.iter().copied()).pop_first().filter(|_| !counters.is_empty())
        else {
            return headed(head.into(), body);
        };
        let name =
            self.taken.claim(format!("{}_logic", self.names[first].trim_end_matches("_next")));
        let declaration = format!("integer {};", Vec::from_iter(counters).join(", "));
        // A counter that some path leaves alone would be a latch.
        let defaults = skippable.iter().map(|counter| format!("{counter} = 0;"));
        let body = [declaration].into_iter().chain(defaults).chain(body).collect();
        [format!("{head} begin : {name}")]
            .into_iter()
            .chain(indented(body))
            .chain(["end".into()])
            .collect()
    }

    fn instance(&mut self, index: usize, definition: usize, layout: &Layout) -> Vec<String> {
        let child = &self.module.children[index];
        let (mut lines, mut ports) = (Vec::new(), Vec::new());
        for (id, signal) in self.module.signals.iter().enumerate() {
            let Kind::Pin { child: owner, port, direction } = signal.kind else { continue };
            let wire = match layout.connections.iter().find(|(pin, _)| *pin == id) {
                _ if owner != index => continue,
                Some((_, statement @ Statement { step: Step::Assign { value, .. }, .. })) => {
                    lines.extend(self.remarks(statement));
                    self.expr(value, Radix::Count)
                }
                _ if direction == Direction::Out && !layout.read.contains(&id) => String::new(),
                _ => self.expr(&Expr { width: signal.width, form: Form::Signal(id) }, Radix::Count),
            };
            ports.push(format!(".{}({wire})", plain(&child.signals[port].name)));
        }
        let parameters = self.parameters(&format!("{}{}.", self.path, dotted(&child.name)));
        let parameters: Vec<String> =
            parameters.iter().map(|(name, top)| format!(".{name}({})", top.name)).collect();
        let parameters = if parameters.is_empty() {
            String::new()
        } else {
            format!("#({}) ", parameters.join(", "))
        };
        lines.extend(comment_lines(self.comment(&child.name)));
        let head = format!("{} {parameters}{}", placeholder(definition), plain(&child.name));
        lines.extend(listed(head, ports));
        lines
    }
}
