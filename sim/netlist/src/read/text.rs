//! Reads a block that is Verilog text, if it keeps to what registers, memories, tables and pads
//! need: `reg`, `initial`, `always`, `if`, `case`, `assign`, indexing, `~`, and `? :` with a `z`.

use crate::module::{
    Expr, Form, INTEGER, Kind, Module, Shape, Signal, SignalId, Statement, Step, Unary,
};
use crate::{Error, Result};

const MAX_WORDS: u64 = 1 << 20;

pub(super) fn read(module: &mut Module, code: &str) -> Result<()> {
    let mut parser = Parser { module, tokens: tokens(code), filled: Vec::new() };
    parser.tokens.reverse();
    while !parser.tokens.is_empty() {
        parser.item()?;
    }
    let Parser { module, filled, .. } = parser;
    let mut written = Vec::new();
    for statement in module.clocked.iter().flat_map(|(_, edge)| edge) {
        statement.walk(&mut |step| {
            if let Step::Assign { target, .. } = step {
                written.extend(target.signal());
            }
        });
    }
    for (id, signal) in module.signals.iter_mut().enumerate() {
        let entries = filled.iter().filter(|&&memory| memory == id).count();
        match &signal.kind {
            Kind::Wire if written.contains(&id) => signal.kind = Kind::Register(0),
            Kind::Memory(words) if !written.contains(&id) && entries < words.len() => {
                return Err(Error::new(
                    &signal.name,
                    "has addresses that read as X; fill them all",
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

fn tokens(code: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "_$'".contains(c);
    let (mut tokens, mut rest) = (Vec::new(), code.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'(', b'*', ..] => rest[1..].find("*)").map_or(rest.len(), |end| end + 3),
            [b'<', b'=', ..] => 2,
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.extend(Some(&rest[..length]).filter(|token| !token.starts_with("//")));
        rest = rest[length..].trim_start();
    }
    tokens
}

struct Parser<'a> {
    module: &'a mut Module,
    /// Those still to come, the next one last.
    tokens: Vec<&'a str>,
    /// A memory for each word that `initial` has set.
    filled: Vec<SignalId>,
}

impl<'a> Parser<'a> {
    fn unsupported<T>(&self) -> Result<T> {
        let next = self.tokens.last().unwrap_or(&"the end");
        Err(Error::new(
            next,
            "is not supported at that place in Verilog text; write the block with #[hdl_gen]",
        ))
    }

    fn accept(&mut self, token: &str) -> bool {
        self.tokens.pop_if(|next| *next == token).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.accept(token) { Ok(()) } else { self.unsupported() }
    }

    /// The next token, if `meaning` gives it one.
    fn take<T>(&mut self, meaning: impl Fn(&Module, &'a str) -> Option<T>) -> Result<T> {
        match self.tokens.last().and_then(|token| meaning(self.module, token)) {
            Some(value) => Ok((self.tokens.pop(), value).1),
            None => self.unsupported(),
        }
    }

    fn item(&mut self) -> Result<()> {
        let attribute = self.tokens.pop_if(|token| token.starts_with("(*")).map(String::from);
        if self.accept("reg") {
            self.declaration(attribute)
        } else if self.accept("initial") {
            self.statement("=")?.iter().try_for_each(|statement| self.power_on(&statement.step))
        } else if self.accept("assign") {
            let step = self.continuous()?;
            self.module.logic.push(step.into());
            self.expect(";")
        } else {
            ["always", "@"].into_iter().try_for_each(|token| self.expect(token))?;
            if self.accept("*") || self.accept("(*)") {
                let logic = self.statement("=")?;
                self.module.logic.extend(logic);
                return Ok(());
            }
            ["(", "posedge"].into_iter().try_for_each(|token| self.expect(token))?;
            let clock = self.take(Module::find)?;
            self.expect(")")?;
            let edge = self.statement("<=")?;
            match self.module.clocked.last_mut() {
                Some((last, earlier)) if *last == clock => earlier.extend(edge),
                _ => self.module.clocked.push((clock, edge)),
            }
            Ok(())
        }
    }

    fn declaration(&mut self, attribute: Option<String>) -> Result<()> {
        let width = self.range(64)?.unwrap_or(1) as u32;
        let name = self.take(|_, name| Some(name.into()))?;
        let kind = match self.range(MAX_WORDS)? {
            Some(words) => Kind::Memory(vec![0; words as usize]),
            None if self.accept("=") => Kind::Register(self.take(|_, token| literal(token))?),
            None => Kind::Wire,
        };
        self.module.signals.push(Signal {
            name,
            width,
            shape: Shape::Bits,
            kind,
            port: None,
            attribute,
        });
        self.expect(";")
    }

    /// The size of `[n:0]`, if that comes next.
    fn range(&mut self, most: u64) -> Result<Option<u64>> {
        if !self.accept("[") {
            return Ok(None);
        }
        let highest = self.take(|_, token| literal(token).filter(|&highest| highest < most))?;
        [":", "0", "]"].into_iter().try_for_each(|token| self.expect(token))?;
        Ok(Some(highest + 1))
    }

    fn power_on(&mut self, step: &Step) -> Result<()> {
        let Step::Assign { target, value: Expr { form: Form::Number(value), .. } } = step else {
            return Err(Error::new("initial", "may only assign literals"));
        };
        match &target.form {
            &Form::Signal(id) => self.module.signals[id].kind = Kind::Register(*value),
            Form::Word(id, address) => {
                if let (Kind::Memory(words), Some(at)) =
                    (&mut self.module.signals[*id].kind, address.constant())
                    && let Some(word) = words.get_mut(at as usize)
                {
                    *word = *value;
                    self.filled.push(*id);
                }
            }
            _ => return Err(Error::new("initial", "may only assign whole registers and words")),
        }
        Ok(())
    }

    fn continuous(&mut self) -> Result<Step> {
        let target = self.expr(INTEGER)?;
        self.expect("=")?;
        if self.tokens.iter().rev().take_while(|&&token| token != ";").all(|&token| token != "?") {
            return Ok(Step::Assign { value: self.expr(target.width)?, target });
        }
        let test = self.expr(1)?;
        self.expect("?")?;
        let floating = |_: &Module, token: &str| token.ends_with(['z', 'Z']).then_some(());
        if self.take(floating).is_ok() {
            self.expect(":")?;
            return Ok(Step::Tristate { floats: test, value: self.expr(target.width)?, target });
        }
        let value = self.expr(target.width)?;
        self.expect(":")?;
        self.take(floating)?;
        Ok(Step::Tristate { target, floats: Expr::unary(Unary::Not, test), value })
    }

    fn statement(&mut self, assigns: &str) -> Result<Vec<Statement>> {
        let step = if self.accept("begin") {
            let mut block = Vec::new();
            while !self.accept("end") {
                block.extend(self.statement(assigns)?);
            }
            return Ok(block);
        } else if self.accept("if") {
            let (test, then) = (self.expr(1)?, self.statement(assigns)?);
            let otherwise = if self.accept("else") { self.statement(assigns)? } else { Vec::new() };
            Step::If { test, then, otherwise }
        } else if self.accept("case") {
            let (test, mut arms) = (self.expr(INTEGER)?, Vec::new());
            while !self.accept("default") {
                let label = Expr::number(test.width, self.take(|_, token| literal(token))?);
                self.expect(":")?;
                arms.push((label, self.statement(assigns)?));
            }
            self.expect(":")?;
            let default = Some(self.statement(assigns)?);
            self.expect("endcase")?;
            Step::Case { test, arms, default }
        } else {
            let target = self.expr(INTEGER)?;
            self.expect(assigns)?;
            let value = self.expr(target.width)?;
            self.expect(";")?;
            Step::Assign { target, value }
        };
        Ok(vec![step.into()])
    }

    /// An expression of this width, or with [`INTEGER`] of any.
    fn expr(&mut self, width: u32) -> Result<Expr> {
        if self.accept("~") {
            return Ok(Expr::unary(Unary::Not, self.expr(width)?));
        } else if self.accept("(") {
            return self.expr(width).and_then(|inner| self.expect(")").map(|()| inner));
        } else if let Ok(value) = self.take(|_, token| literal(token)) {
            return Ok(Expr::number(width, value));
        }
        let id = self.take(Module::find)?;
        let mut expr = self.module.expr(id);
        if self.accept("[") {
            let index = self.expr(INTEGER)?.into();
            self.expect("]")?;
            match self.module.signals[id].kind {
                Kind::Memory(_) => expr.form = Form::Word(id, index),
                _ if expr.width > 1 => expr = Expr { width: 1, form: Form::Slice(id, index) },
                _ => {}
            }
        }
        if width != INTEGER && width != expr.width {
            return Err(Error::new(
                &self.module.signals[id].name,
                format!("must have {width} bits there"),
            ));
        }
        Ok(expr)
    }
}

fn literal(token: &str) -> Option<u64> {
    let Some((_, based)) = token.split_once('\'') else { return token.parse().ok() };
    let (base, digits) = based.split_at_checked(1)?;
    let radix = [("b", 2), ("d", 10), ("h", 16)].into_iter().find(|(letter, _)| *letter == base)?.1;
    u64::from_str_radix(&digits.replace('_', ""), radix).ok()
}
