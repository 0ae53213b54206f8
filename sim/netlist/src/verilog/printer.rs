//! One module: its ports, its declarations and its items.

use super::declarations::Localparam;
use super::expressions::{Radix, number};
use super::layout::{Item, Layout, targets};
use super::lines::{comment_lines, commented, headed, indented, range, with_commas, wrapped};
use super::names::{self, Taken, plain, snake_case};
use super::source::Documentation;
use super::{Definition, Parameter, Verilog, placeholder};
use crate::module::{
    Direction, Expr, Form, Kind, Module, Shape, SignalId, Statement, Step, dotted,
};
use std::collections::BTreeSet;

pub(super) struct Printer<'a> {
    pub module: &'a Module,
    pub names: Vec<String>,
    file: &'a Verilog<'a>,
    /// The instance's path with a dot, or nothing for the top.
    pub path: &'a str,
    documentation: Option<&'a Documentation>,
    /// The comments of `update` that have not been printed yet.
    remarks: Vec<&'a (usize, String)>,
    /// For the literals of the statement that is being printed.
    pub radix: Radix,
    pub taken: Taken,
    pub localparams: Vec<Localparam>,
}

impl<'a> Printer<'a> {
    pub fn new(
        file: &'a Verilog,
        module: &'a Module,
        path: &'a str,
        documentation: Option<&'a Documentation>,
    ) -> Self {
        let mut taken = Taken::default();
        let mut names = names::of_signals(module, &mut taken);
        if path.is_empty() {
            let parameters = file
                .parameters
                .iter()
                .flat_map(|it| it.constants.iter().map(|constant| (&constant[..], &it.name[..])));
            for (field, name) in file.renamed_ports.iter().copied().chain(parameters) {
                module.find(field).into_iter().for_each(|id| names[id] = name.into());
            }
        }
        let update = documentation.filter(|block| block.statements == module.origins);
        let remarks = update.iter().flat_map(|block| &block.remarks).collect();
        Self {
            module,
            names,
            file,
            path,
            documentation,
            remarks,
            radix: Radix::Count,
            taken,
            localparams: Vec::new(),
        }
    }

    /// `children` has the number of each instance's module.
    pub fn definition(mut self, children: &[usize]) -> Definition {
        let module = self.module;
        let clock =
            module.signals.iter().position(|signal| signal.shape == Shape::Clock).unwrap_or(0);
        let layout = Layout::new(module, clock);
        layout.aliases.iter().for_each(|&(pin, own)| self.names[pin] = self.names[own].clone());
        let procedural = targets(
            layout
                .items
                .iter()
                .flat_map(|item| match item {
                    Item::Combinational(statements) => &statements[..],
                    _ => &[],
                })
                .copied(),
        );

        let mut sections: Vec<Vec<String>> = Vec::new();
        let mut follows_a_wire = false;
        for item in &layout.items {
            let lines = self.item(item, &layout, &procedural, children);
            match sections.last_mut() {
                Some(wires)
                    if follows_a_wire && matches!(item, Item::Wire(..)) && lines.len() == 1 =>
                {
                    wires.extend(lines)
                }
                _ => sections.push(lines),
            }
            follows_a_wire = matches!(item, Item::Wire(..));
        }
        let (ports, declarations) = self.declarations(&layout, &procedural);
        let localparams = self.localparams();
        let sections = [localparams, declarations]
            .into_iter()
            .chain(sections)
            .filter(|lines| !lines.is_empty());
        let text = |lines| indented(lines).map(|line| wrapped(&line)).collect::<String>();
        let body = format!(
            "(\n{});\n{}endmodule\n",
            text(ports),
            sections.map(text).collect::<Vec<_>>().join("\n")
        );

        let parameters = self.parameters(self.path).into_iter().map(|(name, parameter)| {
            let Parameter { comment, width, value, .. } = parameter;
            let comment = if name == parameter.name {
                std::slice::from_ref(comment)
            } else {
                self.comment(&name.to_lowercase())
            };
            (
                format!(
                    "parameter {}{name} = {}",
                    range(*width),
                    number(*width, *value, Radix::Count)
                ),
                comment,
            )
        });
        let parameters = commented(with_commas(parameters.collect()));
        Definition {
            kind: self.documentation.map_or(plain(&module.name), |block| snake_case(&block.name)),
            instance: plain(&module.name),
            comment: self
                .documentation
                .iter()
                .flat_map(|block| comment_lines(&block.comment))
                .map(|line| line + "\n")
                .collect(),
            parameters: if parameters.is_empty() {
                String::new()
            } else {
                format!("#(\n{}) ", text(parameters))
            },
            body,
        }
    }

    /// The parameters of the instance at a path, each with the one of the top that it follows.
    /// Where a constant is, the parameter has its name. On the way there it keeps the top's.
    pub fn parameters(&self, path: &str) -> Vec<(String, &'a Parameter)> {
        let mut parameters = Vec::new();
        for parameter in &self.file.parameters {
            for rest in
                parameter.constants.iter().filter_map(|constant| constant.strip_prefix(path))
            {
                let name = if path.is_empty() || rest.contains('.') {
                    parameter.name.clone()
                } else {
                    rest.to_uppercase()
                };
                if parameters.iter().all(|(other, _)| *other != name) {
                    parameters.push((name, parameter));
                }
            }
        }
        parameters
    }

    /// The doc comment of the field that a signal or an instance is, or is the first part of.
    pub fn comment(&self, name: &str) -> &'a [String] {
        let field = name.trim_end_matches("$q").trim_end_matches("$0");
        let fields = self.documentation.map_or(&[][..], |block| &block.fields);
        fields.iter().find(|(name, _)| name == field).map_or(&[], |(_, comment)| comment)
    }

    /// As the source wrote it. A table has no source, and its entries are seldom counts.
    pub fn radix_of(&self, statement: &Statement) -> Radix {
        let update = self.documentation.filter(|block| block.statements == self.module.origins);
        let is_table = matches!(self.module.logic[..], [Statement { step: Step::Case { .. }, .. }]);
        let is_pattern = update.map_or(is_table, |block| {
            block.patterns.iter().any(|&origin| Some(origin) == statement.origin)
        });
        if is_pattern { Radix::Pattern } else { Radix::Count }
    }

    pub fn has_remarks(&self, statement: &Statement) -> bool {
        self.remarks.iter().any(|(origin, _)| Some(*origin) == statement.origin)
    }

    pub fn remarks(&mut self, statement: &Statement) -> Vec<String> {
        let remarks = self.remarks.extract_if(.., |(origin, _)| Some(*origin) == statement.origin);
        remarks.map(|(_, text)| format!("// {text}")).collect()
    }

    fn item(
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
                self.block(if is_woken { "always @(*)" } else { "initial" }, statements, body)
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
        let mut counters = BTreeSet::new();
        for statement in statements {
            statement.walk(&mut |step| {
                if let Step::For { counter, .. } = step {
                    counters.insert(&counter[..]);
                }
            });
        }
        let Some(first) =
            targets(statements.iter().copied()).pop_first().filter(|_| !counters.is_empty())
        else {
            return headed(head.into(), body);
        };
        let name =
            self.taken.claim(format!("{}_logic", self.names[first].trim_end_matches("_next")));
        let body =
            [vec![format!("integer {};", Vec::from_iter(counters).join(", "))], body].concat();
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
            ports.push((format!(".{}({wire})", plain(&child.signals[port].name)), &[][..]));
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
        lines.push(format!("{} {parameters}{} (", placeholder(definition), plain(&child.name)));
        lines.extend(indented(commented(with_commas(ports))));
        lines.push(");".into());
        lines
    }
}
