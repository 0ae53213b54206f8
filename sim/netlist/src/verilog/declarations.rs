//! What a module declares: its ports, its signals and their power-on values, and the labels and
//! constants that it uses.
//!
//! A declaration names nothing but a constant declared above it, so every name comes before its
//! first use.

use super::expressions::{Radix, number};
use super::layout::{Item, Layout};
use super::lines::{commented, headed, range, with_commas};
use super::names::{plain, snake_case};
use super::printer::Printer;
use crate::module::{Direction, INTEGER, Kind, SignalId};
use std::collections::BTreeSet;

/// A label or a constant that has been used.
pub(super) struct Localparam {
    /// The labels come first, by their type and their value.
    order: (bool, String, u64),
    /// Its name in Rust, and its identifier.
    source: String,
    name: String,
    lines: Vec<String>,
}

impl Printer<'_> {
    pub fn localparams(&mut self) -> Vec<String> {
        self.localparams.sort_by(|a, b| a.order.cmp(&b.order));
        self.localparams.iter().flat_map(|it| it.lines.clone()).collect()
    }

    /// The identifier of an enum's variant, or of the offset of a struct's field.
    pub fn label(&mut self, source: &str, width: u32, value: u64) -> String {
        if let Some(known) = self.localparams.iter().find(|known| known.source == source) {
            return known.name.clone();
        }
        let name = self.taken.claim(snake_case(source).to_uppercase());
        let range = if width == INTEGER { String::new() } else { format!("[{}:0] ", width - 1) };
        let lines =
            vec![format!("localparam {range}{name} = {};", number(width, value, Radix::Count))];
        let order = (false, source.split('$').next().unwrap_or_default().into(), value);
        self.localparams.push(Localparam {
            order,
            source: source.into(),
            name: name.clone(),
            lines,
        });
        name
    }

    pub fn signal(&mut self, id: SignalId, radix: Radix) -> String {
        let name = self.names[id].clone();
        let is_constant = matches!(self.module.signals[id].kind, Kind::Constant(_));
        if is_constant && self.parameters(self.path).iter().all(|(parameter, _)| *parameter != name)
        {
            return self.constants(&[id], radix);
        }
        name
    }

    /// The identifier of a constant, or of an array of them with the first in the lowest bits.
    pub fn constants(&mut self, all: &[SignalId], radix: Radix) -> String {
        let first = &self.module.signals[all[0]];
        let source = if all.len() > 1 { first.name.trim_end_matches("$0") } else { &first.name };
        if let Some(known) = self.localparams.iter().find(|known| known.source == source) {
            return known.name.clone();
        }
        let radix =
            if first.width > 16 || self.is_pattern(source) { Radix::Pattern } else { radix };
        let values = all.iter().rev().filter_map(|&id| match self.module.signals[id].kind {
            Kind::Constant(value) => {
                Some(self.expr(&first.shape.literal(first.width, value), radix))
            }
            _ => None,
        });
        let (name, value) = match values.collect::<Vec<_>>().join(", ") {
            value if all.len() == 1 => (self.names[all[0]].clone(), value),
            values => (self.taken.claim(plain(source).to_uppercase()), format!("{{{values}}}")),
        };
        let code =
            format!("localparam [{}:0] {name} = {value};", first.width as usize * all.len() - 1);
        let (order, lines) = (
            (true, String::new(), all[0] as u64),
            commented(vec![(code, self.comment(&first.name))]),
        );
        self.localparams.push(Localparam {
            order,
            source: source.into(),
            name: name.clone(),
            lines,
        });
        name
    }

    /// The ports, and the other signals.
    pub fn declarations(
        &mut self,
        layout: &Layout,
        procedural: &BTreeSet<SignalId>,
    ) -> (Vec<String>, Vec<String>) {
        let (mut ports, mut registers, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let widest =
            self.module.signals.iter().map(|signal| range(signal.width).len()).max().unwrap_or(0);
        let is_wire =
            |id| layout.items.iter().any(|item| matches!(item, Item::Wire(wire, _) if *wire == id));
        for (id, signal) in self.module.signals.iter().enumerate() {
            let (name, comment) = (self.names[id].clone(), self.comment(&signal.name));
            let is_reg = procedural.contains(&id)
                || matches!(signal.kind, Kind::Register(_) | Kind::Memory(_));
            let attribute =
                signal.attribute.iter().map(|text| format!("{text} ")).collect::<String>();
            let mut code = format!(
                "{attribute}{} {:>widest$}{name}",
                if is_reg { "reg " } else { "wire" },
                range(signal.width)
            );
            if let Kind::Memory(words) = &signal.kind {
                code += &format!(" [0:{}]", words.len() - 1);
            }
            let is_alias = |side: fn(&(SignalId, SignalId)) -> SignalId| {
                layout.aliases.iter().any(|alias| side(alias) == id)
            };
            let is_read_output = matches!(signal.kind, Kind::Pin { direction: Direction::Out, .. })
                && layout.read.contains(&id)
                && !is_alias(|alias| alias.0);
            match (signal.port, &signal.kind) {
                (Some(Direction::In), _) => ports.push((format!("input  {code}"), comment)),
                (Some(Direction::Out), _) => ports.push((format!("output {code}"), comment)),
                (Some(Direction::InOut), _) => ports.push((format!("inout  {code}"), comment)),
                (_, Kind::Register(_) | Kind::Memory(_)) => registers.push((code + ";", comment)),
                _ if is_reg || is_wire(id) || is_read_output || is_alias(|alias| alias.1) => {
                    others.push((code + ";", comment))
                }
                _ => {}
            }
        }
        (commented(with_commas(ports)), commented([registers, others].concat()))
    }

    /// The `initial` blocks that give the registers and the memories their values.
    ///
    /// `reg count = 0;` would not do. SystemVerilog sets that value before any `always @(*)` waits
    /// for a change, so the logic that reads `count` would stay X until it first changed.
    pub fn power_on(&mut self) -> Vec<String> {
        let (mut registers, mut memories) = (Vec::new(), Vec::new());
        for (id, signal) in self.module.signals.iter().enumerate() {
            let name = self.names[id].clone();
            match &signal.kind {
                &Kind::Register(value) => {
                    let radix = if value == 0 { Radix::Count } else { Radix::Pattern };
                    let value = self.expr(&signal.shape.literal(signal.width, value), radix);
                    registers.push(format!("{name} = {value};"));
                }
                Kind::Memory(words) => memories.extend(self.contents(&name, signal.width, words)),
                _ => {}
            }
        }
        if registers.is_empty() {
            return memories;
        }
        [headed("initial".into(), registers), memories].concat()
    }

    /// Gives a memory its power-on contents.
    fn contents(&mut self, memory: &str, width: u32, words: &[u64]) -> Vec<String> {
        let (at, count, zero) =
            (self.taken.claim("place".into()), words.len(), number(width, 0, Radix::Count));
        let mut lines = vec![format!(
            "for ({at} = 0; {at} < {count}; {at} = {at} + 1) {memory}[{at}] = {zero};"
        )];
        let filled = words.iter().enumerate().filter(|(_, word)| **word != 0);
        lines.extend(filled.map(|(at, &word)| {
            format!("{memory}[{at}] = {};", number(width, word, Radix::Pattern))
        }));
        [vec![format!("integer {at};")], headed("initial".into(), lines)].concat()
    }
}
