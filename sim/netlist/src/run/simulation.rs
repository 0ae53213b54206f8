use super::flatten::{Flat, Register, Write, flatten};
use super::graph::{Node, Term};
use crate::module::Module;
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a signal is to the instance that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Role {
    Clock,
    Input,
    Output,
    InOut,
    Register,
    Local,
    Constant,
}

/// A signal that a [`Simulation`] can show.
#[derive(Clone, Debug)]
pub struct Probe {
    /// Such as `control.marks.q`.
    pub path: String,
    /// In bits.
    pub width: u32,
    /// Input, register and so on.
    pub role: Role,
    /// It belongs to the top itself.
    pub is_top: bool,
    /// For [`Simulation::get`].
    pub wire: Wire,
}

/// A signal that has been looked up. It serves in every simulation of the same netlist.
#[derive(Clone, Copy, Debug)]
pub struct Wire {
    pub(super) term: Term,
    pub(super) enabled: Term,
    pub(super) input: Option<Term>,
}

/// When any of `bits` changes in a node, `ops` in this word of the stale set become stale.
#[derive(Clone, Copy)]
struct Readers {
    bits: u64,
    ops: u64,
    word: u32,
}

/// All that never changes.
struct Program {
    nodes: Vec<Node>,
    registers: Vec<Register>,
    writes: Vec<Write>,
    readers: Vec<Box<[Readers]>>,
    /// The stale set has this many words for the nodes. The registers and the writes follow.
    node_words: usize,
    probes: Vec<Probe>,
}

/// A design that is run one clock cycle at a time. Cloning it forks the run, and is cheap.
///
/// [`set`](Self::set) the inputs, [`tick`](Self::tick) or [`settle`](Self::settle), and
/// [`get`](Self::get) any signal.
#[derive(Clone)]
pub struct Simulation {
    program: Arc<Program>,
    state: State,
}

#[derive(Clone)]
struct State {
    values: Vec<u64>,
    words: Vec<u64>,
    /// A bit for each operation that must be evaluated again.
    stale: Vec<u64>,
    is_settled: bool,
    /// The nodes that change at this edge, and their new values.
    changes: Vec<(u32, u64)>,
}

impl Simulation {
    pub(crate) fn new(top: &Module) -> Result<Self> {
        let Flat { graph, registers, writes, words, probes } = flatten(top)?;
        let (node_words, nodes) = (graph.nodes.len().div_ceil(64), graph.nodes);
        let at_edge = (registers.iter().map(|register| vec![register.next]))
            .chain(writes.iter().map(|write| vec![write.enable, write.address, write.value]));
        let ops =
            (0..).zip(nodes.iter().map(Node::operands)).chain((64 * node_words..).zip(at_edge));

        let mut stale = vec![0; node_words + (registers.len() + writes.len()).div_ceil(64)];
        let mut readers = vec![BTreeMap::new(); nodes.len()];
        for (op, operands) in ops.filter(|(_, operands)| !operands.is_empty()) {
            stale[op / 64] |= 1 << (op % 64);
            for term in operands.into_iter().filter(|term| term.as_constant().is_none()) {
                let group = (op as u32 / 64, term.sensitivity());
                *readers[term.node as usize].entry(group).or_default() |= 1 << (op % 64);
            }
        }
        let grouped = |((word, bits), ops)| Readers { bits, ops, word };
        let readers =
            readers.into_iter().map(|all| all.into_iter().map(grouped).collect()).collect();

        let mut values = vec![0; nodes.len()];
        registers
            .iter()
            .for_each(|register| values[register.state.node as usize] = register.power_on);
        let mut simulation = Self {
            program: Arc::new(Program { nodes, registers, writes, readers, node_words, probes }),
            state: State { values, words, stale, is_settled: false, changes: Vec::new() },
        };
        simulation.settle();
        Ok(simulation)
    }

    /// Every signal, with those of an instance before those of the instances inside it.
    pub fn probes(&self) -> &[Probe] {
        &self.program.probes
    }

    /// Looks a signal up by its path.
    pub fn wire(&self, path: &str) -> Result<Wire> {
        let probe = self.probes().iter().find(|probe| probe.path == path);
        probe.map(|probe| probe.wire).ok_or_else(|| Error::new(path, "is not the path of a signal"))
    }

    /// The value of the signal at this path. In a loop, [`get`](Self::get) is quicker.
    pub fn read(&self, path: &str) -> Result<u64> {
        Ok(self.get(self.wire(path)?))
    }

    /// A signal's value when the design last settled.
    #[inline]
    pub fn get(&self, wire: Wire) -> u64 {
        wire.term.value(&self.state.values)
    }

    /// The bits of an inout that the design is driving.
    #[inline]
    pub fn driven(&self, wire: Wire) -> u64 {
        wire.enabled.value(&self.state.values)
    }

    /// Sets an input of the top, or the levels that an inout has where it floats.
    ///
    /// # Panics
    /// If it is any other signal.
    pub fn set(&mut self, wire: Wire, value: u64) {
        let input = wire.input.expect("only the top's inputs can be set");
        self.state.is_settled &= !self.state.change(&self.program, input.node, value);
    }

    /// Lets changed inputs ripple through, with no clock edge.
    pub fn settle(&mut self) {
        if !self.state.is_settled {
            self.state.settle(&self.program);
        }
    }

    /// Settles the inputs, then gives one rising edge and settles again.
    pub fn tick(&mut self) {
        self.settle();
        self.state.edge(&self.program);
        self.state.settle(&self.program);
    }
}

impl State {
    /// Gives a node a value, and returns whether that is a new one.
    #[inline(always)]
    fn change(&mut self, program: &Program, node: u32, value: u64) -> bool {
        let changed = std::mem::replace(&mut self.values[node as usize], value) ^ value;
        if changed != 0 {
            for readers in &program.readers[node as usize] {
                let is_woken = changed & readers.bits != 0;
                self.stale[readers.word as usize] |= readers.ops * u64::from(is_woken);
            }
        }
        changed != 0
    }

    /// A node's readers all come after it, so one pass from the lowest bit up is enough.
    fn settle(&mut self, program: &Program) {
        for word in 0..program.node_words {
            while self.stale[word] != 0 {
                let node = 64 * word + self.stale[word].trailing_zeros() as usize;
                self.stale[word] &= self.stale[word] - 1;
                let get = |term: &Term| term.value(&self.values);
                let value = match &program.nodes[node] {
                    Node::Binary(op, a, b) => op.apply(get(a), get(b)),
                    Node::Choose(test, a, b) => {
                        std::hint::select_unpredictable(get(test) != 0, get(a), get(b))
                    }
                    Node::Select(index, terms) => get(&terms[get(index) as usize]),
                    Node::Parity(of) => u64::from(get(of).count_ones() & 1),
                    Node::Word(_, start, address) => {
                        self.words[*start as usize + get(address) as usize]
                    }
                    Node::Leaf(_) => unreachable!("a leaf reads nothing, so it is never stale"),
                };
                self.change(program, node as u32, value);
            }
        }
        self.is_settled = true;
    }

    /// All the next values are read before any register takes its own.
    fn edge(&mut self, program: &Program) {
        let mut changes = std::mem::take(&mut self.changes);
        for (word, stale) in self.stale[program.node_words..].iter_mut().enumerate() {
            while *stale != 0 {
                let index = 64 * word + stale.trailing_zeros() as usize;
                *stale &= *stale - 1;
                let get = |term: Term| term.value(&self.values);
                if let Some(register) = program.registers.get(index) {
                    changes.push((register.state.node, get(register.next)));
                } else if let write = program.writes[index - program.registers.len()]
                    && get(write.enable) != 0
                {
                    self.words[write.start as usize + get(write.address) as usize] =
                        get(write.value);
                    changes.push((write.counter.node, get(write.counter) + 1));
                }
            }
        }
        for (node, value) in changes.drain(..) {
            self.change(program, node, value);
        }
        self.changes = changes;
    }
}
