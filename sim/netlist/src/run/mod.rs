//! The cycle simulator: [`flatten`] turns the modules into one [`graph`] of operations on words,
//! and a [`Simulation`] evaluates those whose inputs have changed. [`skip`] jumps over the cycles in
//! which registers only count.

mod execute;
mod flat;
mod flatten;
mod graph;
mod motion;
mod program;
mod simulation;
mod skip;
mod state;
mod vcd;

pub(crate) use flat::{Domain, Flat, Register, Trigger, Write};
pub(crate) use flatten::flatten;
pub(crate) use graph::{Graph, Node, Term};
pub use simulation::{Probe, Role, Simulation, Wire};
pub use vcd::Vcd;

use evalexpr::{ContextWithMutableVariables, HashMapContext};

/// The value of an array's index, which rust-hdl keeps as text.
pub(crate) fn index_value(text: &str, counters: &[(&str, u64)]) -> Option<u64> {
    if let Some(&(_, value)) = counters.iter().rfind(|(counter, _)| *counter == text) {
        return Some(value);
    }
    let mut context = HashMapContext::new();
    for &(counter, value) in counters {
        context.set_value(counter.into(), (value as i64).into()).ok()?;
    }
    evalexpr::eval_int_with_context(text, &context).ok()?.try_into().ok()
}
