//! One module: its ports, its declarations and its items.

use super::declarations::Localparam;
use super::expressions::{Radix, number};
use super::layout::{Item, Layout, targets};
use super::lines::{comment_lines, commented, indented, range, with_commas, wrapped};
use super::names::{self, Taken, plain, snake_case};
use super::source::Documentation;
use super::{Definition, Parameter, Verilog};
use crate::module::{Module, Shape, Statement, Step};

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
        let power_on = self.power_on();
        let sections = [self.localparams(), declarations, power_on]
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

    /// Whether the source gives this constant in binary or in hexadecimal.
    pub fn is_pattern(&self, constant: &str) -> bool {
        self.documentation
            .is_some_and(|block| block.pattern_constants.iter().any(|it| it == constant))
    }

    pub fn has_remarks(&self, statement: &Statement) -> bool {
        self.remarks.iter().any(|(origin, _)| Some(*origin) == statement.origin)
    }

    pub fn remarks(&mut self, statement: &Statement) -> Vec<String> {
        let remarks = self.remarks.extract_if(.., |(origin, _)| Some(*origin) == statement.origin);
        remarks.map(|(_, text)| format!("// {text}")).collect()
    }
}
