//! Seeded random blocks, in rust-hdl's simulator and in ours.
//!
//! Each block's `update` runs a random program on rust-hdl's own `Bits`, and its `hdl` gives the
//! tree that `#[hdl_gen]` would make of that program.

mod program;

use fastrand::Rng;
use program::{NAMES, SIGNALS, Step, Test, Word, step, word};
use rust_hdl::prelude::ast::{
    VerilogBlockOrConditional as Else, VerilogCase, VerilogConditional, VerilogExpression as Ast,
    VerilogMatch, VerilogOp as Op, VerilogOpUnary as Unary, VerilogStatement as Code,
};
use rust_hdl::prelude::*;
use rust_hdl_netlist::Netlist;

#[derive(LogicBlock, Default)]
struct Random<const N: usize> {
    clock: Signal<In, Clock>,
    a: Signal<In, Bits<N>>,
    b: Signal<In, Bits<N>>,
    out: [Signal<Out, Bits<N>>; 3],
    r: [DFF<Bits<N>>; 2],
    _program: std::rc::Rc<[Step]>,
}

impl<const N: usize> Random<N> {
    fn signal(&self, number: usize) -> Bits<N> {
        match number {
            0 => self.a.val(),
            1 => self.b.val(),
            2 | 3 => self.r[number - 2].q.val(),
            _ => self.out[number - 4].val(),
        }
    }

    fn word(&self, word: &Word) -> Bits<N> {
        match word {
            &Word::Signal(number) => self.signal(number),
            &Word::Literal(value) => bits(value),
            Word::Not(inner) => !self.word(inner),
            &Word::Slice(number, offset) => {
                bit_cast::<N, 3>(self.signal(number).get_bits::<3>(offset))
            }
            Word::Replace(whole, at, bit) => self
                .signal(*whole)
                .replace_bit(self.signal(*at).get_bits::<2>(0).index(), self.test(bit)),
            Word::Binary(left, op, right) => match (self.word(left), op, self.word(right)) {
                (a, Op::Add, b) => a + b,
                (a, Op::Sub, b) => a - b,
                (a, Op::BitAnd, b) => a & b,
                (a, Op::BitOr, b) => a | b,
                (a, Op::BitXor, b) => a ^ b,
                (a, Op::Shl, b) => a << b,
                (a, _, b) => a >> b,
            },
        }
    }

    fn test(&self, test: &Test) -> bool {
        match test {
            Test::Compare(left, op, right) => match (self.word(left), op, self.word(right)) {
                (a, Op::Eq, b) => a == b,
                (a, Op::Ne, b) => a != b,
                (a, Op::Lt, b) => a < b,
                (a, Op::Le, b) => a <= b,
                (a, Op::Gt, b) => a > b,
                (a, _, b) => a >= b,
            },
            Test::Reduce(Unary::Any, word) => self.word(word).any(),
            Test::Reduce(Unary::All, word) => self.word(word).all(),
            Test::Reduce(_, word) => self.word(word).xor(),
            &Test::Bit(number, at) => self.signal(number).get_bit(at),
            Test::Not(inner) => !self.test(inner),
            Test::Both(a, Op::LogicalAnd, b) => self.test(a) && self.test(b),
            Test::Both(a, _, b) => self.test(a) || self.test(b),
        }
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Assign(number @ 2..4, word) => self.r[number - 2].d.next = self.word(word),
            Step::Assign(number, word) => self.out[number - 4].next = self.word(word),
            Step::If(test, then, otherwise) => {
                self.step(if self.test(test) { then } else { otherwise })
            }
            Step::Match(number, arms) => {
                let value = self.signal(*number).get_bits::<3>(0);
                arms.iter()
                    .find(|arm| value == arm.0)
                    .into_iter()
                    .for_each(|arm| self.step(&arm.1));
            }
        }
    }
}

fn named(number: usize) -> Box<Ast> {
    Ast::Signal(NAMES[number].into()).into()
}

fn slice(number: usize, width: usize, offset: usize) -> Box<Ast> {
    Ast::Slice(named(number), width, Ast::Literal(offset.into()).into()).into()
}

fn word_tree(word: &Word, width: usize) -> Box<Ast> {
    let bracketed = |tree| Ast::Paren(Box::new(tree));
    Box::new(match word {
        &Word::Signal(number) => *named(number),
        &Word::Literal(value) => Ast::Literal(value.into()),
        Word::Not(inner) => bracketed(Ast::Unary(Unary::Not, word_tree(inner, width))),
        &Word::Slice(number, offset) => Ast::Cast(slice(number, 3, offset), width),
        Word::Replace(whole, at, bit) => {
            Ast::IndexReplace(named(*whole), slice(*at, 2, 0), test_tree(bit, width))
        }
        Word::Binary(a, op, b) => {
            bracketed(Ast::Binary(word_tree(a, width), op.clone(), word_tree(b, width)))
        }
    })
}

fn test_tree(test: &Test, width: usize) -> Box<Ast> {
    Box::new(Ast::Paren(Box::new(match test {
        Test::Compare(a, op, b) => {
            Ast::Binary(word_tree(a, width), op.clone(), word_tree(b, width))
        }
        Test::Reduce(op, word) => Ast::Unary(op.clone(), word_tree(word, width)),
        &Test::Bit(number, at) => Ast::Index(named(number), Ast::Literal(at.into()).into()),
        Test::Not(inner) => Ast::Unary(Unary::Not, test_tree(inner, width)),
        Test::Both(a, op, b) => Ast::Binary(test_tree(a, width), op.clone(), test_tree(b, width)),
    })))
}

fn step_tree(step: &Step, width: usize) -> Code {
    match step {
        Step::Assign(number, word) => Code::Assignment(
            Ast::Signal(NAMES[*number].replace("$q", "$d")),
            *word_tree(word, width),
        ),
        Step::If(test, then, otherwise) => Code::If(VerilogConditional {
            test: *test_tree(test, width),
            then: vec![step_tree(then, width)],
            otherwise: Else::Block(vec![step_tree(otherwise, width)]),
        }),
        Step::Match(number, arms) => {
            let case = |(label, arm): &(u64, Step)| VerilogCase {
                condition: label.to_string(),
                block: vec![step_tree(arm, width)],
            };
            Code::Match(VerilogMatch {
                test: *slice(*number, 3, 0),
                cases: arms.iter().map(case).collect(),
            })
        }
    }
}

impl<const N: usize> Logic for Random<N> {
    fn update(&mut self) {
        self.r.iter_mut().for_each(|register| register.clock.next = self.clock.val());
        self._program.clone().iter().for_each(|step| self.step(step));
    }

    fn hdl(&self) -> Verilog {
        let clock =
            |pin: &str| Code::Assignment(Ast::Signal(pin.into()), Ast::Signal("clock".into()));
        let program = self._program.iter().map(|step| step_tree(step, N));
        Verilog::Combinatorial(
            ["r$0$clock", "r$1$clock"].map(clock).into_iter().chain(program).collect(),
        )
    }
}

/// A block that is free of traps, with its netlist.
fn random_block<const N: usize>(dice: &mut Rng) -> (Random<N>, Netlist) {
    let attempts = std::iter::repeat_with(|| {
        let mut program: Vec<Step> = (2..SIGNALS)
            .map(|number| Step::Assign(number, word::<N>(dice, 1, number.max(4))))
            .collect();
        program.extend((0..2).map(|_| step::<N>(dice, 1)));
        let block = Random { _program: program.into(), ..Random::default() };
        Netlist::new(&block).ok().map(|netlist| (block, netlist))
    });
    attempts.take(1000).flatten().next().expect("nearly every block is refused")
}

fn agree<const N: usize>() {
    let mut dice = Rng::with_seed(N as u64);
    for _ in 0..100 {
        let (mut block, netlist) = random_block::<N>(&mut dice);
        let mut ours = netlist.simulation();
        let wires = ["a", "b", "r[0].q", "r[1].q", "out[0]", "out[1]", "out[2]"]
            .map(|path| ours.wire(path).unwrap());
        for _ in 0..12 {
            // An input that keeps its value must not hide a change elsewhere.
            for (input, wire) in
                [&mut block.a, &mut block.b].into_iter().zip(wires).take(dice.usize(..3))
            {
                input.next = bits(
                    dice.choice([dice.clone().u64(..), 0, u64::MAX]).unwrap() & ((1 << N) - 1),
                );
                ours.set(wire, input.next.into());
            }
            for level in [false, true] {
                block.clock.next = level.into();
                assert!(simulate(&mut block, 100));
            }
            ours.tick();
            let theirs: [u64; SIGNALS] = std::array::from_fn(|number| block.signal(number).into());
            assert_eq!(wires.map(|wire| ours.get(wire)), theirs, "{}", netlist.verilog("random"));
        }
    }
}

#[test]
fn the_simulators_agree_on_random_blocks() {
    agree::<4>();
    agree::<11>();
    agree::<32>();
}

#[test]
#[ignore = "needs Yosys"]
fn the_exports_agree_on_random_blocks_for_any_inputs_in_three_cycles() {
    let (mut dice, folder) = (Rng::with_seed(1), tempfile::tempdir().unwrap());
    let mut script = String::new();
    for number in 0..100 {
        let (block, netlist) = random_block::<6>(&mut dice);
        let theirs = generate_verilog_unchecked(&block).replace("out$", "out_");
        std::fs::write(
            folder.path().join(format!("{number}.v")),
            theirs + &netlist.verilog("ours").to_string(),
        )
        .unwrap();
        script += &format!(
            "design -reset; read_verilog {number}.v; proc; miter -equiv -flatten -make_assert top ours both; \
             flatten both; sat -verify -prove-asserts -seq 3 both\n"
        );
    }
    std::fs::write(folder.path().join("all.ys"), script).unwrap();
    let ran =
        std::process::Command::new("yosys").arg("all.ys").current_dir(&folder).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&ran.stdout).matches("no model found: SUCCESS").count(),
        100
    );
}

#[test]
#[ignore = "needs the tools of .ci/fetch-new-tools"]
fn slang_reads_our_export_of_random_blocks() {
    let (mut dice, folder) = (Rng::with_seed(2), tempfile::tempdir().unwrap());
    let blocks = (0..100).map(|number| {
        let (_, netlist) = random_block::<6>(&mut dice);
        netlist.verilog(&format!("random_{number}")).to_string()
    });
    std::fs::write(folder.path().join("all.v"), blocks.collect::<String>()).unwrap();
    let tools = std::env::var("TICTACTOE_NEW_TOOLS").expect("see .ci/fetch-new-tools");
    let script = "import pyslang; design = pyslang.ast.Compilation(); \
        design.addSyntaxTree(pyslang.syntax.SyntaxTree.fromFile('all.v')); \
        errors = [it for it in design.getAllDiagnostics() if it.isError()]; \
        print(len(design.getRoot().topInstances), pyslang.DiagnosticEngine.reportAll(design.sourceManager, errors))";
    let mut python = std::process::Command::new(format!("{tools}/bin/python"));
    let ran = python.args(["-c", script]).current_dir(&folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).trim(), "100");
}
