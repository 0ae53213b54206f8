//! The properties of `proofs/properties.sv`, proved for ever on the shipped Verilog.

use crate::support::SHIPPED;
use crate::support::tools::Scratch;
use crate::support::yosys::{can_break, proves};
use rust_hdl_netlist::Fault;

#[test]
#[ignore = "needs Yosys"]
fn every_property_holds_of_the_classic_design() {
    assert!(proves(&Scratch::with_export(SHIPPED[0]), SHIPPED[0].variant));
}

#[test]
#[ignore = "needs Yosys"]
fn every_property_holds_of_the_full_design() {
    assert!(proves(&Scratch::with_export(SHIPPED[1]), SHIPPED[1].variant));
}

/// For each property, a signal and a fault in it.
const PLANTED_FAULTS: [(&str, &str, Fault); 11] = [
    ("no_cell_holds_11", "control.x_to_move", Fault::StuckHigh(1)),
    ("marks_stay", "control.marks.d", Fault::StuckLow(1 << 8)),
    ("turns_alternate", "control.turn.d", Fault::StuckHigh(1)),
    ("counts_balance", "control.turn.d", Fault::StuckLow(1)),
    ("winner_is_right", "win_checker.line_cells[2]", Fault::Inverted(0b100_0001)),
    ("winner_stays", "win_checker.verdict.d", Fault::Inverted(1)),
    ("never_driven_high", "keypad_pads.pins", Fault::StuckHigh(1)),
    ("one_wire_low", "scanner.pull_low", Fault::StuckHigh(0x10)),
    ("one_digit_lit", "display.anodes.d", Fault::StuckLow(8)),
    ("segments_change_in_the_dark", "display.cathodes.d", Fault::Inverted(1)),
    ("one_action_a_press", "debouncer.press", Fault::StuckHigh(1)),
];

#[test]
#[ignore = "needs Yosys"]
fn a_planted_fault_breaks_each_property() {
    let (config, sound) = (SHIPPED[0], Scratch::with_export(SHIPPED[0]));
    for (property, path, fault) in PLANTED_FAULTS {
        let faulty = Scratch::with_fault(config, path, fault);
        assert!(!can_break(&sound, config.variant, property), "{property}");
        assert!(can_break(&faulty, config.variant, property), "{property}");
        assert!(!proves(&faulty, config.variant), "{property}");
    }
}
