//! Each of rust-hdl's traps, and each construct that the netlist lacks, is an error with a name.
#![allow(clippy::precedence, reason = "the traps are written as a student would write them")]

use rust_hdl::prelude::*;
use rust_hdl_netlist::Netlist;

const LIMIT: u64 = 7;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
#[expect(dead_code)]
enum Three {
    A,
    B,
    C,
}

fn refusal(block: &dyn Block) -> String {
    Netlist::new(block).err().map_or("accepted".into(), |error| error.to_string())
}

/// A block with these fields and this `update`, whose error must mention this.
macro_rules! trap {
    ($name:ident, $mentions:literal, {$($fields:tt)*}, $($update:tt)*) => {
        #[test]
        fn $name() {
            #[derive(LogicBlock, Default)]
            struct Example {
                a: Signal<In, Bits<4>>,
                b: Signal<In, Bits<4>>,
                flag: Signal<Out, Bit>,
                $($fields)*
            }
            impl Logic for Example {
                $($update)*
            }
            let found = refusal(&Example::default());
            assert!(found.starts_with("in top") && found.contains($mentions), "{found}");
        }
    };
}

trap! { is_this_cell_free, "any, all or xor", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = ((bits::<4>(1) << self.b.val()) & !self.a.val()).any(); } }
trap! { precedence, "parentheses", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = self.a.val() & self.b.val() == self.b.val(); } }
trap! { sum_compared, "comparison", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = self.a.val() + 1 == self.b.val(); } }
trap! { sum_above_a_literal, "comparison", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = self.a.val() + self.b.val() > 7; } }
trap! { sum_shifted_right, "right shift", { wide: Signal<Out, Bits<8>> }, #[hdl_gen] fn update(&mut self) { self.wide.next = bit_cast::<8, 4>((self.a.val() + 1) >> 1); } }
trap! { sum_as_index, "an index", { c: Signal<In, Bits<32>> }, #[hdl_gen] fn update(&mut self) { self.flag.next = self.c.val().get_bit(self.a.val().index() + self.b.val().index()); } }
trap! { inversion_compared, "comparison", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = !self.a.val() == 0; } }
trap! { all_of_a_widened_value, "`all`", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = (self.a.val() | 3).all(); } }
trap! { cast_of_an_inversion, "widening cast", { wide: Signal<Out, Bits<8>> }, #[hdl_gen] fn update(&mut self) { self.wide.next = bit_cast::<8, 4>(!self.a.val()); } }
trap! { cast_of_a_sum, "widening cast", { wide: Signal<Out, Bits<8>> }, #[hdl_gen] fn update(&mut self) { self.wide.next = bit_cast::<8, 4>(self.a.val() + self.b.val()); } }
trap! { cast_of_a_shift, "widening cast", { wide: Signal<Out, Bits<8>> }, #[hdl_gen] fn update(&mut self) { self.wide.next = bit_cast::<8, 4>(self.a.val() << 2); } }
trap! { inverted_bit_replaced, "replace_bit", { c: Signal<Out, Bits<4>> }, #[hdl_gen] fn update(&mut self) { self.c.next = self.a.val().replace_bit(0, !self.b.val().any()); } }
trap! { slice_out_of_range, "out of range", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = self.a.val().get_bits::<2>(3).any(); } }
trap! { index_that_can_be_out_of_range, "out of range", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = self.a.val().get_bit(self.b.val().index()); } }
trap! { slice_of_an_expression, "`a` is sliced", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = (self.a.val() ^ self.b.val()).get_bit(0); } }
trap! { only_constants, "only constants", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = true; } }
trap! { missing_default, "`flag` becomes a latch", {}, #[hdl_gen] fn update(&mut self) { if self.a.val().any() { self.flag.next = true; } } }
trap! { enum_with_a_spare_code, "`flag` becomes a latch", { c: Signal<In, Three> }, #[hdl_gen] fn update(&mut self) { match self.c.val() { Three::A => self.flag.next = true, Three::B => self.flag.next = false, Three::C => self.flag.next = true } } }
trap! { read_too_early, "before it has a value", { wide: Signal<Out, Bits<8>> }, #[hdl_gen] fn update(&mut self) { self.flag.next = self.wide.val().any(); self.wide.next = bit_cast::<8, 4>(self.a.val()); } }
trap! { rust_const, "not in the Verilog", {}, #[hdl_gen] fn update(&mut self) { self.flag.next = self.a.val() == LIMIT; } }
trap! { enum_with_no_signal, "not in the Verilog", { c: Signal<Out, Bits<2>> }, #[hdl_gen] fn update(&mut self) { self.c.next = Three::B.into(); } }
trap! { two_dimensions, "not in the Verilog", { c: [[Signal<In, Bit>; 2]; 2] }, #[hdl_gen] fn update(&mut self) { self.flag.next = self.c[0][1].val(); } }
trap! { hexadecimal_pattern, "pattern", {}, #[hdl_gen] fn update(&mut self) { match self.a.val().index() { 0xa => self.flag.next = true, _ => self.flag.next = false } } }
trap! { keyword, "keyword", { cell: Signal<In, Bit> }, #[hdl_gen] fn update(&mut self) { self.flag.next = self.cell.val(); } }

trap! { never_assigned, "`c` is never assigned", { c: Signal<Out, Bit> }, #[hdl_gen] fn update(&mut self) { self.flag.next = self.a.val().any(); } }
trap! { input_assigned, "`a` is assigned here", {}, #[hdl_gen] fn update(&mut self) { self.a.next = self.b.val(); } }
trap! { array_indexed_by_a_signal, "by a loop's counter", { c: [Signal<In, Bit>; 16] }, #[hdl_gen] fn update(&mut self) { self.flag.next = self.c[self.a.val().index()].val(); } }
trap! { loop_that_runs_off_the_end, "`a` can be indexed out of range", {}, #[hdl_gen] fn update(&mut self) { for i in 0..4 { self.flag.next = self.a.val().get_bit(i + 1); } } }
trap! { counter_that_does_not_fit, "`16` does not fit", {}, #[hdl_gen] fn update(&mut self) { for i in 0..17 { self.flag.next = self.a.val().index() == i; } } }
trap! { signed, "`c` is signed", { c: Signal<In, Signed<4>> }, fn update(&mut self) {} }
trap! { too_wide, "`c` has 65 bits", { c: Signal<In, Bits<65>> }, fn update(&mut self) {} }
trap! { second_clock, "`c.clock` is not the top's first clock", { one: Signal<In, Clock>, two: Signal<In, Clock>, c: DFF<Bit> }, #[hdl_gen] fn update(&mut self) { dff_setup!(self, two, c); self.flag.next = self.c.q.val(); } }
trap! { other_verilog, "`+` is not supported", {}, fn update(&mut self) {} fn hdl(&self) -> Verilog { Verilog::Custom("assign a = b + 1;".into()) } }
trap! { loop_through_an_instance, "combinational loop", { c: Inverter }, #[hdl_gen] fn update(&mut self) { self.c.given.next = self.c.inverted.val(); self.flag.next = self.a.val().any(); } }
trap! { read_between_two_assignments, "`c.given` is read before its last", { c: Inverter }, #[hdl_gen] fn update(&mut self) { self.c.given.next = true; self.flag.next = self.c.given.val(); self.c.given.next = self.a.val().any(); } }
trap! { error_inside, "in top.c[0], `given` is assigned", { c: [Meddler; 1] }, fn update(&mut self) {} }

#[derive(LogicBlock, Default)]
struct Inverter {
    given: Signal<In, Bit>,
    inverted: Signal<Out, Bit>,
}

impl Logic for Inverter {
    #[hdl_gen]
    fn update(&mut self) {
        self.inverted.next = !self.given.val();
    }
}

#[derive(LogicBlock, Default)]
struct Meddler {
    given: Signal<In, Bit>,
}

impl Logic for Meddler {
    #[hdl_gen]
    fn update(&mut self) {
        self.given.next = true;
    }
}

#[test]
fn unfilled_rom() {
    let rom = |entries| refusal(&SyncROM::<Bit, 2>::from(std::iter::repeat_n(true, entries)));
    assert!(rom(3).contains("`mem` has addresses that read as X"));
    assert_eq!(rom(4), "accepted");
}
