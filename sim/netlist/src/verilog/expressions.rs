//! Expressions in which every operand has the width of its neighbour, so that Verilog's rules give
//! Rust's values.

use super::printer::Printer;
use crate::module::{Binary, Expr, Form, INTEGER, Kind, SignalId, Unary};

/// How a number is best read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Radix {
    Count,
    Pattern,
}

pub(super) fn number(width: u32, value: u64, radix: Radix) -> String {
    let digits = width as usize;
    match (width, radix) {
        (INTEGER, _) => (value as i64).to_string(),
        (1, _) => format!("1'b{value}"),
        (_, Radix::Count) => format!("{width}'d{value}"),
        (..=9, Radix::Pattern) => format!("{width}'b{value:0digits$b}"),
        (_, Radix::Pattern) => format!("{width}'h{value:00$x}", digits.div_ceil(4)),
    }
}

fn symbol(op: Binary, width: u32) -> &'static str {
    match op {
        Binary::And if width == 1 => "&&",
        Binary::Or if width == 1 => "||",
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::Shl => "<<",
        Binary::Shr => ">>",
        Binary::Eq => "==",
        Binary::Ne => "!=",
        Binary::Lt => "<",
        Binary::Le => "<=",
        Binary::Gt => ">",
        Binary::Ge => ">=",
    }
}

/// Parentheses are left out only where every reader knows the order.
fn needs_parentheses(outer: Binary, inner: &Expr, is_left: bool) -> bool {
    match inner.form {
        Form::Binary(op, ..) => !match outer {
            Binary::And | Binary::Or if op.compares() => true,
            Binary::And | Binary::Or | Binary::Xor => op == outer,
            Binary::Add | Binary::Sub => {
                op == Binary::Mul || (is_left && matches!(op, Binary::Add | Binary::Sub))
            }
            _ => outer.compares() && matches!(op, Binary::Add | Binary::Sub),
        },
        Form::Unary(op, _) => op != Unary::Not,
        _ => false,
    }
}

/// A counter or a sum of counters, worked out in this many bits.
fn sized(integer: &Expr, width: u32) -> Expr {
    match &integer.form {
        &Form::Number(value) => Expr::number(width, value),
        Form::Binary(Binary::Shl, a, by) => {
            Expr::binary(Binary::Shl, sized(a, width), (**by).clone())
        }
        Form::Binary(op, a, b) => Expr::binary(*op, sized(a, width), sized(b, width)),
        form => Expr { width, form: form.clone() },
    }
}

/// The pieces of a value that is put together by casts, shifts and ORs, each with its offset.
fn pieces(expr: &Expr) -> Vec<(u32, Expr)> {
    let cut = |piece: &Expr, offset: u32, width: u32| match &piece.form {
        _ if width == piece.width => Some(piece.clone()),
        &Form::Signal(id) => Some(Expr::slice(id, offset, width)),
        _ => None,
    };
    let found = match &expr.form {
        Form::Widen(inner) if inner.width != INTEGER => Some(pieces(inner)),
        Form::Binary(Binary::Or, a, b) if expr.width > 1 => {
            let mut both: Vec<(u32, Expr)> = [pieces(a), pieces(b)].concat();
            both.sort_by_key(|(offset, _)| *offset);
            both.windows(2).all(|pair| pair[0].0 + pair[0].1.width <= pair[1].0).then_some(both)
        }
        Form::Binary(op @ (Binary::Shl | Binary::Shr), a, by) if expr.width != INTEGER => {
            by.constant().filter(|&by| by < u64::from(expr.width)).and_then(|by| {
                let by = if *op == Binary::Shl { by as i32 } else { -(by as i32) };
                let moved = pieces(a).into_iter().map(|(offset, piece): (u32, Expr)| {
                    let low = offset as i32 + by;
                    let (start, end) =
                        (low.max(0), (low + piece.width as i32).min(expr.width as i32));
                    let kept = cut(
                        &piece,
                        (start - low) as u32,
                        u32::try_from(end - start).ok().filter(|&width| width > 0)?,
                    )?;
                    Some((start as u32, kept))
                });
                moved.collect::<Option<Vec<_>>>()
            })
        }
        _ => None,
    };
    found.unwrap_or_else(|| vec![(0, expr.clone())])
}

impl Printer<'_> {
    pub fn expr(&mut self, expr: &Expr, radix: Radix) -> String {
        if let Some(joined) = self.concatenation(expr) {
            return joined;
        }
        match &expr.form {
            &Form::Number(value) => number(expr.width, value, radix),
            Form::Label(name, value) => self.label(name, expr.width, *value),
            &Form::Signal(id) => self.signal(id, radix),
            Form::Counter(name) if expr.width == INTEGER => name.clone(),
            Form::Counter(name) => format!("{name}[{}:0]", expr.width - 1),
            Form::Element(all, index) => {
                let is_one_word = index.chars().all(|c| c.is_alphanumeric() || c == '_');
                let spaced = index.replace('+', " + ").replace('-', " - ").replace('*', " * ");
                let index = if is_one_word { spaced } else { format!("({spaced})") };
                format!("{}[{1} * {index} +: {1}]", self.constants(all, Radix::Pattern), expr.width)
            }
            &Form::Word(id, ref address) => {
                let Kind::Memory(words) = &self.module.signals[id].kind else {
                    unreachable!("a word has a memory")
                };
                let address = self.index(address, words.len());
                format!("{}[{address}]", self.names[id])
            }
            &Form::Slice(id, ref offset) => self.slice(id, offset, expr.width),
            Form::Widen(integer) => self.expr(&sized(integer, expr.width), radix),
            Form::Unary(op, inner) => {
                let symbol = match op {
                    Unary::Not if inner.width == 1 => "!",
                    Unary::Not => "~",
                    Unary::All => "&",
                    Unary::Parity => "^",
                };
                format!(
                    "{symbol}{}",
                    self.operand(inner, Radix::Pattern, |it| matches!(
                        it.form,
                        Form::Binary(..) | Form::Unary(..)
                    ))
                )
            }
            &Form::Binary(op, ref left, ref right) => {
                let radix = match op {
                    Binary::Shl | Binary::Shr => Radix::Count,
                    _ if op.is_bitwise() && expr.width > 1 => Radix::Pattern,
                    _ => radix,
                };
                let a = self.operand(left, radix, |it| needs_parentheses(op, it, true));
                let b = self.operand(right, radix, |it| needs_parentheses(op, it, false));
                format!("{a} {} {b}", symbol(op, expr.width))
            }
        }
    }

    fn operand(&mut self, expr: &Expr, radix: Radix, is_loose: impl Fn(&Expr) -> bool) -> String {
        let is_loose = match &expr.form {
            Form::Widen(integer) if integer.width == INTEGER => {
                is_loose(&sized(integer, expr.width))
            }
            _ => is_loose(expr) && self.concatenation(expr).is_none(),
        };
        let text = self.expr(expr, radix);
        if is_loose { format!("({text})") } else { text }
    }

    /// `{a, 2'd0, b}`, for a cast or for pieces that are ORed together. A lone shift stays one.
    fn concatenation(&mut self, expr: &Expr) -> Option<String> {
        let is_lone_shift = matches!(&expr.form, Form::Binary(Binary::Shl | Binary::Shr, a, _) if !matches!(a.form, Form::Widen(_)));
        let pieces = Some(pieces(expr))
            .filter(|pieces| !is_lone_shift && pieces[..] != [(0, expr.clone())])?;
        let (mut texts, mut top) = (Vec::new(), expr.width);
        for (offset, piece) in pieces.iter().rev() {
            texts.extend(
                (top > offset + piece.width)
                    .then(|| number(top - offset - piece.width, 0, Radix::Count)),
            );
            texts.push(self.expr(piece, Radix::Pattern));
            top = *offset;
        }
        texts.extend((top > 0).then(|| number(top, 0, Radix::Count)));
        Some(format!("{{{}}}", texts.join(", ")))
    }

    fn slice(&mut self, id: SignalId, offset: &Expr, width: u32) -> String {
        let name = self.signal(id, Radix::Pattern);
        match (&offset.form, width) {
            (Form::Number(low), 2..) => format!("{name}[{}:{low}]", low + u64::from(width) - 1),
            (_, 1) => {
                format!("{name}[{}]", self.index(offset, self.module.signals[id].width as usize))
            }
            _ => format!(
                "{name}[{} +: {width}]",
                self.index(offset, self.module.signals[id].width as usize)
            ),
        }
    }

    /// Lint wants an index to be just wide enough for all that it could select.
    fn index(&mut self, index: &Expr, choices: usize) -> String {
        match index.width {
            INTEGER => self.expr(index, Radix::Count),
            width => self.expr(
                &index.clone().widened(choices.next_power_of_two().ilog2().max(width)),
                Radix::Count,
            ),
        }
    }
}
