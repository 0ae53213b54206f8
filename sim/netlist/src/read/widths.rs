//! Where rust-hdl's own Verilog would compute another value than its simulator.
//!
//! Rust cuts every result to its type's width. Verilog first widens all the operands to the widest
//! in sight, and rust-hdl writes a literal 32 bits wide. So a sum, a left shift or an inversion can
//! leave stray bits above Rust's width. An assignment cuts them off again; anything else that looks
//! at them is a trap. rust-hdl's export is the reference for ours, so no trap may pass.

use crate::module::{Binary, Expr, INTEGER};

/// Whether a value has stray bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stray {
    Never,
    /// Only if the Verilog widens it.
    IfWidened,
    /// Arithmetic: `.index()` also widens it in Rust, which the tree does not show.
    Maybe,
}

/// An expression, with what rust-hdl's exporter would make of it.
#[derive(Clone)]
pub(super) struct Typed {
    pub expr: Expr,
    pub exported_width: u32,
    pub stray: Stray,
}

impl Typed {
    pub fn clean(expr: Expr) -> Self {
        let exported_width = if expr.width == INTEGER { 32 } else { expr.width };
        Self { expr, exported_width, stray: Stray::Never }
    }

    /// Whether stray bits show in a place where the Verilog looks at this many.
    pub fn is_spoilt_at(&self, width: u32) -> bool {
        match self.stray {
            _ if self.expr.width == INTEGER => false,
            Stray::Never => false,
            Stray::IfWidened => width.max(self.exported_width) > self.expr.width,
            Stray::Maybe => true,
        }
    }
}

/// Of an operator that keeps its operands' width.
pub(super) fn stray_after(op: Binary, left: Stray, right: Stray) -> Stray {
    match op {
        Binary::And => left.min(right),
        Binary::Or | Binary::Xor => left.max(right),
        Binary::Shr => left,
        _ => Stray::Maybe,
    }
}
