//! Reads the signals inside a block in rust-hdl's own simulator, to compare others with it.

use rust_hdl::prelude::*;

/// One signal, at one moment.
pub struct Sample<'a> {
    /// The instances around it, from the outside in. Empty for the top's own signals.
    pub scope: &'a [String],
    /// Its field's name.
    pub name: &'a str,
    atom: &'a dyn Atom,
}

impl Sample<'_> {
    /// Its width in bits.
    pub fn width(&self) -> usize {
        self.atom.bits()
    }

    /// Input, output, local and so on.
    pub fn kind(&self) -> AtomKind {
        self.atom.kind()
    }

    /// Whether it carries the clock.
    pub fn is_clock(&self) -> bool {
        self.atom.descriptor().name == "clock"
    }

    /// Its bits, as the Verilog has them. No signal here is wider than 64.
    pub fn value(&self) -> u64 {
        rust_hdl_netlist::value_of(self.atom)
    }
}

/// Shows every signal of a block to `visit`, in the same order each time. Constants are left out.
pub fn sample(block: &dyn Block, visit: impl FnMut(Sample)) {
    struct Walk<F> {
        path: Vec<String>,
        visit: F,
    }

    impl<F: FnMut(Sample)> Probe for Walk<F> {
        fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
            self.path.push(name.into());
        }

        fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
            self.path.pop();
        }

        fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
            if atom.kind() != AtomKind::Constant {
                (self.visit)(Sample { scope: &self.path[1..], name, atom });
            }
        }
    }

    block.accept("top", &mut Walk { path: Vec::new(), visit });
}
