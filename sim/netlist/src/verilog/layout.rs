//! Sorts one `update` into the items of a module, as a person would write them.
//!
//! Statements stay together only where their order matters: where they assign the same signal, or
//! one reads a signal that another has yet to change. A group that is left with one plain
//! assignment becomes a wire, and so does one that builds a signal from its parts. One that sets
//! only registers moves to the clock edge.

use crate::module::{Expr, Form, Kind, Module, SignalId, Statement, Step, ones};
use std::collections::BTreeSet;

pub(super) enum Item<'a> {
    /// `assign`, or the connection of an instance's port.
    Wire(SignalId, &'a Statement),
    Combinational(Vec<&'a Statement>),
    /// With its clock.
    Clocked(SignalId, Vec<&'a Statement>),
    Instance(usize),
}

pub(super) struct Layout<'a> {
    /// In the order of the source.
    pub items: Vec<Item<'a>>,
    /// The statements that say all there is to say of an instance's port, by that port's pin.
    pub connections: Vec<(SignalId, &'a Statement)>,
    /// The instances' outputs that are simply one of our own signals.
    pub aliases: Vec<(SignalId, SignalId)>,
    /// The signals that some statement reads.
    pub read: BTreeSet<SignalId>,
}

struct Line<'a> {
    statement: &'a Statement,
    reads: BTreeSet<SignalId>,
    writes: BTreeSet<SignalId>,
}

impl<'a> Line<'a> {
    fn new(statement: &'a Statement) -> Self {
        let mut reads = BTreeSet::new();
        statement.walk_reads(&mut |expr| reads.extend(expr.signal()));
        Self { statement, reads, writes: targets([statement]) }
    }

    /// The signal and its value, if this is an unconditional assignment to all of it.
    fn whole(&self) -> Option<(SignalId, &'a Expr)> {
        match &self.statement.step {
            &Step::Assign { target: Expr { form: Form::Signal(id), .. }, ref value } => {
                Some((id, value))
            }
            _ => None,
        }
    }
}

pub(super) fn targets<'a>(
    statements: impl IntoIterator<Item = &'a Statement>,
) -> BTreeSet<SignalId> {
    let mut targets = BTreeSet::new();
    for statement in statements {
        statement.walk(&mut |step| {
            if let Step::Assign { target, .. } | Step::Tristate { target, .. } = step {
                targets.extend(target.signal());
            }
        });
    }
    targets
}

/// The places of the lines that must stay together, ordered by the last of each.
fn groups(lines: &[Line]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let depends = |&earlier: &usize| {
            let Line { reads, writes, .. } = &lines[earlier];
            !line.writes.is_disjoint(writes) || !line.writes.is_disjoint(reads)
        };
        let mut group: Vec<usize> =
            groups.extract_if(.., |group| group.iter().any(depends)).flatten().collect();
        group.push(place);
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

/// The signal and the lines that count, if a group gives each bit of one signal its value just once.
/// A default before those lines does not count.
fn parts<'g>(
    module: &Module,
    group: &'g [usize],
    lines: &[Line],
) -> Option<(SignalId, &'g [usize])> {
    let id = *lines[group[0]].writes.first()?;
    let has_default = lines[group[0]].whole().is_some_and(|(_, value)| value.constant().is_some());
    let (parts, mut given) = (&group[usize::from(has_default)..], 0);
    for line in parts.iter().map(|&place| &lines[place]) {
        let Step::Assign { target: Expr { width, form: Form::Slice(of, offset) }, .. } =
            &line.statement.step
        else {
            return None;
        };
        let bits = ones(*width) << offset.constant()?;
        if *of != id || line.reads.contains(&id) || given & bits != 0 {
            return None;
        }
        given |= bits;
    }
    let signal = &module.signals[id];
    (given == ones(signal.width) && !matches!(signal.kind, Kind::Next(_))).then_some((id, parts))
}

/// The logic without the registers' clocks, and without assignments that are overwritten unread.
fn live_lines(module: &Module) -> Vec<Line<'_>> {
    let lines: Vec<Line> = module.logic.iter().map(Line::new).collect();
    let is_dead = |place: usize| {
        lines[place].whole().is_some_and(|(id, _)| {
            let next = lines[place + 1..]
                .iter()
                .find(|line| line.reads.contains(&id) || line.writes.contains(&id));
            module.signals[id].kind == Kind::Edge
                || next.is_some_and(|next| {
                    next.whole().is_some_and(|(same, value)| same == id && !value.reads(id))
                })
        })
    };
    let dead: Vec<bool> = (0..lines.len()).map(is_dead).collect();
    lines.into_iter().zip(dead).filter_map(|(line, is_dead)| (!is_dead).then_some(line)).collect()
}

impl<'a> Layout<'a> {
    /// `clock` is the port that clocks the registers.
    pub fn new(module: &'a Module, clock: SignalId) -> Self {
        let lines = live_lines(module);
        let at_edge =
            module.clocked.iter().flat_map(|(_, edge)| edge).map(Line::new).collect::<Vec<_>>();
        let read = lines.iter().chain(&at_edge).flat_map(|line| line.reads.clone()).collect();
        let mut layout =
            Self { items: Vec::new(), connections: Vec::new(), aliases: Vec::new(), read };
        let kind = |id: SignalId| &module.signals[id].kind;
        let (mut placed, mut clocked) = (Vec::new(), Vec::new());
        let mut instance_places = vec![None; module.children.len()];

        for group in groups(&lines) {
            let (first, last) = (&lines[group[0]], group[group.len() - 1]);
            let statements = || group.iter().map(|&place| lines[place].statement);
            let is_register =
                |id: &SignalId| matches!(kind(*id), Kind::Next(_)) && !layout.read.contains(id);
            if targets(statements()).iter().all(is_register) {
                clocked.extend(group);
            } else if matches!(first.statement.step, Step::Tristate { .. }) {
                placed.extend(statements().flat_map(|one| {
                    targets([one]).pop_first().map(|id| (last, Item::Wire(id, one)))
                }));
            } else if let (Some((id, value)), 1) = (first.whole(), group.len()) {
                let is_free_output = |pin: SignalId| {
                    matches!(kind(pin), Kind::Pin { .. })
                        && !module.signals[pin].is_assignable()
                        && layout.aliases.iter().all(|alias| alias.0 != pin)
                };
                match (kind(id), &value.form) {
                    (Kind::Pin { .. }, _) if !layout.read.contains(&id) => {
                        layout.connections.push((id, first.statement))
                    }
                    (Kind::Wire, &Form::Signal(pin)) if is_free_output(pin) => {
                        layout.aliases.push((pin, id))
                    }
                    _ => placed.push((last, Item::Wire(id, first.statement))),
                }
            } else if let Some((id, parts)) = parts(module, &group, &lines) {
                placed.extend(
                    parts.iter().map(|&place| (last, Item::Wire(id, lines[place].statement))),
                );
            } else {
                placed.push((last, Item::Combinational(statements().collect())));
            }
        }
        for (place, line) in lines.iter().enumerate() {
            for &id in &line.writes {
                if let &Kind::Pin { child, .. } = kind(id) {
                    instance_places[child] = Some(place);
                }
            }
        }

        // A register holds its value by itself.
        let is_hold = |place: usize| {
            lines[place].whole().is_some_and(|(id, value)| {
                matches!(value.form, Form::Signal(q) if *kind(id) == Kind::Next(q))
                    && lines[..place].iter().all(|line| !line.writes.contains(&id))
            })
        };
        clocked.retain(|&place| !is_hold(place));
        clocked.sort_unstable();
        let has_registers =
            module.signals.iter().any(|signal| matches!(signal.kind, Kind::Next(_)));
        if has_registers {
            let writes_a_register =
                |line: &Line| line.writes.iter().any(|&id| matches!(kind(id), Kind::Next(_)));
            let place = lines.iter().rposition(writes_a_register).unwrap_or(0);
            placed.push((
                place,
                Item::Clocked(clock, clocked.iter().map(|&place| lines[place].statement).collect()),
            ));
        }
        placed.extend(
            instance_places
                .into_iter()
                .enumerate()
                .map(|(child, place)| (place.unwrap_or(0), Item::Instance(child))),
        );
        placed.sort_by_key(|(place, _)| *place);
        layout.items.extend(
            module.clocked.iter().map(|(clock, edge)| Item::Clocked(*clock, edge.iter().collect())),
        );
        layout.items.extend(placed.into_iter().map(|(_, item)| item));
        layout
    }
}
