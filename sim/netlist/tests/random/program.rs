//! Random programs on a few signals.

use fastrand::Rng;
use rust_hdl::prelude::ast::{VerilogOp as Op, VerilogOpUnary as Unary};

/// Two inputs, two registers, and the outputs.
pub const SIGNALS: usize = 7;
pub const NAMES: [&str; SIGNALS] = ["a", "b", "r$0$q", "r$1$q", "out$0", "out$1", "out$2"];

#[derive(Debug)]
pub enum Word {
    Signal(usize),
    Literal(u64),
    Not(Box<Word>),
    Binary(Box<Word>, Op, Box<Word>),
    /// Three bits of a signal from this offset, widened again.
    Slice(usize, usize),
    /// A signal with the bit that the low bits of another select.
    Replace(usize, usize, Box<Test>),
}

#[derive(Debug)]
pub enum Test {
    Compare(Word, Op, Word),
    Reduce(Unary, Word),
    Bit(usize, usize),
    Not(Box<Test>),
    Both(Box<Test>, Op, Box<Test>),
}

#[derive(Debug)]
pub enum Step {
    Assign(usize, Word),
    If(Test, Box<Step>, Box<Step>),
    Match(usize, Vec<(u64, Step)>),
}

pub fn word<const N: usize>(dice: &mut Rng, depth: u32, known: usize) -> Word {
    let inner = |dice: &mut Rng| Box::new(word::<N>(dice, depth - 1, known));
    match dice.u8(..if depth == 0 { 3 } else { 10 }) {
        0 | 1 => Word::Signal(dice.usize(..known)),
        2 => Word::Slice(dice.usize(..known), dice.usize(..=N - 3)),
        3 => Word::Not(inner(dice)),
        4 => Word::Replace(
            dice.usize(..known),
            dice.usize(..known),
            test::<N>(dice, depth - 1, known).into(),
        ),
        kind => {
            let op = dice
                .choice([Op::Add, Op::Sub, Op::BitAnd, Op::BitOr, Op::BitXor, Op::Shl, Op::Shr])
                .unwrap();
            let right = match (&op, kind) {
                (Op::Shl | Op::Shr, ..7) => {
                    Word::Literal(dice.u64(..N as u64 + 2).min((1 << N) - 1)).into()
                }
                (Op::Shl | Op::Shr, _) => Word::Slice(dice.usize(..known), 0).into(),
                (_, ..7) => Word::Literal(dice.u64(..1 << N.min(31))).into(),
                _ => inner(dice),
            };
            Word::Binary(inner(dice), op, right)
        }
    }
}

pub fn test<const N: usize>(dice: &mut Rng, depth: u32, known: usize) -> Test {
    let side = |dice: &mut Rng| word::<N>(dice, depth.min(1), known);
    let inner = |dice: &mut Rng| Box::new(test::<N>(dice, depth - 1, known));
    match dice.u8(..if depth == 0 { 3 } else { 5 }) {
        0 => Test::Compare(
            side(dice),
            dice.choice([Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::Gt, Op::Ge]).unwrap(),
            side(dice),
        ),
        1 => Test::Reduce(dice.choice([Unary::Any, Unary::All, Unary::Xor]).unwrap(), side(dice)),
        2 => Test::Bit(dice.usize(..known), dice.usize(..N)),
        3 => Test::Not(inner(dice)),
        _ => Test::Both(
            inner(dice),
            dice.choice([Op::LogicalAnd, Op::LogicalOr]).unwrap(),
            inner(dice),
        ),
    }
}

pub fn step<const N: usize>(dice: &mut Rng, depth: u32) -> Step {
    let inner = |dice: &mut Rng| step::<N>(dice, depth - 1);
    match dice.u8(..if depth == 0 { 1 } else { 4 }) {
        0 | 1 => Step::Assign(dice.usize(2..SIGNALS), word::<N>(dice, 2, SIGNALS)),
        2 => Step::If(test::<N>(dice, 1, SIGNALS), inner(dice).into(), inner(dice).into()),
        _ => Step::Match(
            dice.usize(..SIGNALS),
            (0..3).map(|_| (dice.u64(..8), inner(dice))).collect(),
        ),
    }
}
