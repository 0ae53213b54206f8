//! The statements inside an `always` block, as lines.

use super::expressions::Radix;
use super::lines::{arm, headed, indented};
use super::printer::Printer;
use crate::module::{Expr, Form, Kind, Statement, Step};

impl Printer<'_> {
    /// At the clock edge, an assignment to a register's next value is one to the register.
    pub fn statements<'s>(
        &mut self,
        statements: impl IntoIterator<Item = &'s Statement>,
        at_edge: bool,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for statement in statements {
            let remarks = self.remarks(statement);
            lines.extend((!remarks.is_empty() && !lines.is_empty()).then(String::new));
            lines.extend(remarks);
            self.radix = self.radix_of(statement);
            lines.extend(self.step(&statement.step, at_edge));
        }
        lines
    }

    pub fn assignment(&mut self, target: &Expr, value: &Expr, at_edge: bool) -> String {
        let mut target = target.clone();
        if let Form::Signal(id) | Form::Slice(id, _) = &mut target.form
            && let (Kind::Next(register), true) = (&self.module.signals[*id].kind, at_edge)
        {
            *id = *register;
        }
        let value = self.expr(value, self.radix);
        format!(
            "{} {} {value};",
            self.expr(&target, Radix::Count),
            if at_edge { "<=" } else { "=" }
        )
    }

    fn step(&mut self, step: &Step, at_edge: bool) -> Vec<String> {
        match step {
            Step::Assign { target, value } => vec![self.assignment(target, value, at_edge)],
            Step::Tristate { target, floats, value } => {
                let [pin, floats, value] =
                    [target, floats, value].map(|expr| self.expr(expr, Radix::Pattern));
                vec![format!("{pin} = {floats} ? {}'bz : {value};", target.width)]
            }
            Step::If { .. } => self.branches(step, at_edge),
            Step::Case { test, arms, default } => {
                let mut lines = vec![format!("case ({})", self.expr(test, Radix::Count))];
                // rust-hdl takes only decimal patterns, but 1, 2, 4 and 8 read better as bits.
                let is_one_hot = |(label, _): &(Expr, _)| matches!(label.form, Form::Number(value) if value.is_power_of_two());
                let radix = if test.width > 2 && arms.iter().all(is_one_hot) {
                    Radix::Pattern
                } else {
                    Radix::Count
                };
                // Neighbouring arms that do the same share it, which keeps a table short.
                for run in arms.chunk_by(|a, b| {
                    a.1.iter().map(|it| &it.step).eq(b.1.iter().map(|it| &it.step))
                }) {
                    let labels: Vec<String> =
                        run.iter().map(|(label, _)| self.expr(label, radix)).collect();
                    let body = self.statements(&run[0].1, at_edge);
                    lines.extend(indented(arm(labels.join(", ") + ":", body)));
                }
                if arms.len() as u128 != 1 << test.width {
                    let body = self.statements(default.iter().flatten(), at_edge);
                    lines.extend(indented(arm("default:".into(), body)));
                }
                lines.push("endcase".into());
                lines
            }
            Step::For { counter, range, body } => {
                let head = format!(
                    "for ({counter} = {}; {counter} < {}; {counter} = {counter} + 1)",
                    range.start, range.end
                );
                headed(head, self.statements(body, at_edge))
            }
        }
    }

    /// A whole chain of `if` and `else`. Either each of its arms is one short line, or none is.
    fn branches(&mut self, mut step: &Step, at_edge: bool) -> Vec<String> {
        let mut arms: Vec<(String, Vec<String>)> = Vec::new();
        while let Step::If { test, then, otherwise } = step {
            let keyword = if arms.is_empty() { "if" } else { "else if" };
            arms.push((
                format!("{keyword} ({})", self.expr(test, self.radix)),
                self.statements(then, at_edge),
            ));
            match &otherwise[..] {
                [] => break,
                [next @ Statement { step: Step::If { .. }, .. }] if !self.has_remarks(next) => {
                    self.radix = self.radix_of(next);
                    step = &next.step;
                }
                _ => {
                    arms.push(("else".into(), self.statements(otherwise, at_edge)));
                    break;
                }
            }
        }
        let short: Vec<String> =
            arms.iter().flat_map(|(head, body)| headed(head.clone(), body.clone())).collect();
        if short.len() == arms.len() {
            return short;
        }
        let mut lines = Vec::new();
        for (head, body) in arms {
            lines.push(format!("{}{head} begin", if lines.is_empty() { "" } else { "end " }));
            lines.extend(indented(body));
        }
        lines.push("end".into());
        lines
    }
}
