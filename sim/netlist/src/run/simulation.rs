use super::flatten::flatten;
use super::graph::Term;
use super::program::{Output, Program, Readers};
use crate::module::Module;
use crate::{Error, Result};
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
    /// The registers and the writes that act at this edge, and their new values.
    changes: Vec<(usize, u64)>,
}

impl Simulation {
    pub(crate) fn new(top: &Module) -> Result<Self> {
        let mut flat = flatten(top)?;
        let (mut values, words) =
            (vec![0; flat.graph.nodes.len()], std::mem::take(&mut flat.words));
        flat.registers
            .iter()
            .for_each(|register| values[register.state.node as usize] = register.power_on);
        let program = Arc::new(Program::new(flat));
        let state = State {
            values,
            words,
            stale: program.all_stale(),
            is_settled: false,
            changes: Vec::new(),
        };
        let mut simulation = Self { program, state };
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

    /// What an input or an inout of the top was last [`set`](Self::set) to. Of any other signal,
    /// its value.
    pub fn given(&self, wire: Wire) -> u64 {
        wire.input.unwrap_or(wire.term).value(&self.state.values)
    }

    /// Sets an input of the top, or the levels that an inout has where it floats.
    ///
    /// # Panics
    /// If it is any other signal.
    pub fn set(&mut self, wire: Wire, value: u64) {
        let input = wire.input.expect("only the top's inputs can be set");
        let State { values, stale, is_settled, .. } = &mut self.state;
        *is_settled &= !change(values, stale, &self.program.outputs[input.node as usize], value);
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

/// Gives a node a value, and returns whether that is a new one.
#[inline(always)]
fn change(values: &mut [u64], stale: &mut [u64], output: &Output, value: u64) -> bool {
    let changed = std::mem::replace(&mut values[output.node as usize], value) ^ value;
    let mut wake = |readers: &Readers| {
        stale[readers.word as usize] |=
            readers.ops & u64::from(changed & readers.bits != 0).wrapping_neg();
    };
    wake(&output.first);
    output.others.iter().for_each(wake);
    changed != 0
}

/// Empties a word of the stale set, and gives the number of each bit that was set in it.
#[inline(always)]
fn take_stale(stale: &mut [u64], word: usize) -> impl Iterator<Item = usize> + use<> {
    let mut bits = std::mem::take(&mut stale[word]);
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl State {
    /// An operation's readers all come after it, so no word is woken again once it has been left.
    fn settle(&mut self, program: &Program) {
        let (values, stale) = (&mut self.values[..], &mut self.stale[..]);
        for word in 0..program.ops.len().div_ceil(64) {
            while stale[word] != 0 {
                for op in take_stale(stale, word) {
                    let (node, output) = &program.ops[op];
                    change(values, stale, output, node.value(values, &self.words));
                }
            }
        }
        self.is_settled = true;
    }

    /// All the next values are read before any register takes its own.
    fn edge(&mut self, program: &Program) {
        let (values, stale) = (&mut self.values[..], &mut self.stale[..]);
        let (first, registers) = (program.ops.len().div_ceil(64), program.registers.len());
        for word in first..stale.len() {
            for index in take_stale(stale, word).map(|bit| bit - 64 * first) {
                let get = |term: Term| term.value(values);
                if let Some((register, _)) = program.registers.get(index) {
                    self.changes.push((index, get(register.next)));
                } else if let (write, _) = &program.writes[index - registers]
                    && get(write.enable) != 0
                {
                    self.words[write.start as usize + get(write.address) as usize] =
                        get(write.value);
                    self.changes.push((index, get(write.counter) + 1));
                }
            }
        }
        for (index, value) in self.changes.drain(..) {
            let register = program.registers.get(index).map(|(_, output)| output);
            change(
                values,
                stale,
                register.unwrap_or_else(|| &program.writes[index - registers].1),
                value,
            );
        }
    }
}
