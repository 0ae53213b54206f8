//! Wrong versions of a design, to show that its tests and proofs can fail.

use crate::module::{
    Binary, Direction, Expr, Form, INTEGER, Kind, Module, Shape, Signal, Statement, Step, dotted,
    ones,
};
use crate::{Error, Netlist, Result};

/// What goes wrong with a value. Each holds the set of the bits that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Fault {
    StuckLow(u64),
    StuckHigh(u64),
    Inverted(u64),
}

/// A value in the logic: any operand, result or condition.
#[derive(Clone, Debug)]
pub struct Site {
    /// The path of the signal whose assignment it is in, or of the first that a condition guards.
    pub signal: String,
    /// In bits.
    pub width: u32,
    /// Its place among [`Netlist::sites`].
    pub number: usize,
}

impl Fault {
    fn spoil(self, expr: &mut Expr) {
        let (op, bits) = match self {
            Self::StuckLow(bits) => (Binary::And, !bits),
            Self::StuckHigh(bits) => (Binary::Or, bits),
            Self::Inverted(bits) => (Binary::Xor, bits),
        };
        *expr = Expr::binary(op, expr.clone(), Expr::number(expr.width, bits));
    }
}

impl Netlist {
    /// The design with a fault in all that is assigned to one signal. Of a constant it changes
    /// the value, and of a register's output the power-on value.
    pub fn with_fault(&self, path: &str, fault: Fault) -> Result<Self> {
        let (mut top, mut planted) = (self.top.clone(), false);
        each_module(&mut top, "", &mut |instance, module| {
            let name = path.strip_prefix(instance).unwrap_or_default();
            let Some(id) = module
                .signals
                .iter()
                .position(|signal| dotted(&signal.name) == name && can_fail(signal))
            else {
                return;
            };
            let width = module.signals[id].width;
            if let Kind::Constant(value) | Kind::Register(value) = &mut module.signals[id].kind {
                let mut number = Expr::number(width, *value);
                fault.spoil(&mut number);
                (*value, planted) = (number.constant().unwrap_or(0) & ones(width), true);
            }
            each_step(&mut module.logic, &mut |step| {
                if let Step::Assign { target, value } | Step::Tristate { target, value, .. } = step
                    && target.signal() == Some(id)
                {
                    fault.spoil(value);
                    planted = true;
                }
            });
        });
        if planted {
            Self::checked(top)
        } else {
            Err(Error::new(path, "is not driven by the design"))
        }
    }

    /// Every place at which [`with_fault_at`](Self::with_fault_at) can plant a fault.
    pub fn sites(&self) -> Vec<Site> {
        let mut sites = Vec::new();
        each_site(&mut self.top.clone(), &mut |signal, expr| {
            sites.push(Site { signal: signal.into(), width: expr.width, number: sites.len() });
        });
        sites
    }

    /// The design with a fault in one value. Inside a loop it is there in every round.
    pub fn with_fault_at(&self, site: &Site, fault: Fault) -> Result<Self> {
        let (mut top, mut numbers) = (self.top.clone(), 0..);
        each_site(&mut top, &mut |_, expr| {
            if numbers.next() == Some(site.number) {
                fault.spoil(expr);
            }
        });
        Self::checked(top)
    }
}

/// A clock, and the link to an inout, must stay plain wires.
fn can_fail(signal: &Signal) -> bool {
    signal.shape != Shape::Clock
        && !matches!(signal.kind, Kind::Pin { direction: Direction::InOut, .. })
}

fn each_module(module: &mut Module, instance: &str, visit: &mut dyn FnMut(&str, &mut Module)) {
    visit(instance, module);
    for child in &mut module.children {
        each_module(child, &format!("{instance}{}.", dotted(&child.name)), visit);
    }
}

fn each_step(statements: &mut [Statement], visit: &mut dyn FnMut(&mut Step)) {
    for Statement { step, .. } in statements {
        visit(step);
        let bodies = match step {
            Step::Assign { .. } | Step::Tristate { .. } => vec![],
            Step::If { then, otherwise, .. } => vec![then, otherwise],
            Step::Case { arms, default, .. } => {
                arms.iter_mut().map(|(_, arm)| arm).chain(default).collect()
            }
            Step::For { body, .. } => vec![body],
        };
        bodies.into_iter().for_each(|body| each_step(body, visit));
    }
}

fn each_site(top: &mut Module, visit: &mut dyn FnMut(&str, &mut Expr)) {
    fn within(expr: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
        match &mut expr.form {
            Form::Word(_, a) | Form::Slice(_, a) | Form::Widen(a) | Form::Unary(_, a) => {
                within(a, visit)
            }
            Form::Binary(_, a, b) => [a, b].into_iter().for_each(|operand| within(operand, visit)),
            _ => {}
        }
        if expr.width != INTEGER {
            visit(expr);
        }
    }

    each_module(top, "", &mut |instance, Module { signals, logic, clocked, .. }| {
        let mut visit_step = |step: &mut Step| {
            let mut first = None;
            Statement::from(step.clone()).walk(&mut |step| {
                if let Step::Assign { target, .. } = step {
                    first = first.or(target.signal());
                }
            });
            let Some(signal) = first.map(|id| &signals[id]) else { return };
            if let Step::Assign { value: expr, .. }
            | Step::If { test: expr, .. }
            | Step::Case { test: expr, .. } = step
                && can_fail(signal)
            {
                within(expr, &mut |expr| {
                    visit(&format!("{instance}{}", dotted(&signal.name)), expr)
                });
            }
        };
        each_step(logic, &mut visit_step);
        clocked.iter_mut().for_each(|(_, edge)| each_step(edge, &mut visit_step));
    });
}
