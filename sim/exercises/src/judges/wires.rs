//! What a design may do to the keypad's wires, whatever the keys do.

use super::BOARD_HZ;
use crate::case::{Case, Mismatch, Step, Suite, Verdict, boxed};
use crate::trace::Trace;

const SETTLE_US: usize = 100;

/// No wire is driven high, and one that is pulled low stays so while the others settle.
pub fn judge(trace: &Trace) -> Verdict {
    let unknown = |mismatch: Mismatch| Mismatch {
        problem: "a wire of the keypad is driven with an unknown value (X)".into(),
        expected: "0 or z on every wire".into(),
        got: "x".into(),
        ..mismatch
    };
    let high = trace.values("driven_high", trace.whole()).map_err(unknown)?;
    if let Some(wires) = high.iter().find(|&&wires| wires != 0) {
        let wire = name(wires.trailing_zeros());
        let hint = "Two keys would short it to the wire that is low. Let it float: 1'bz.";
        return Err(Mismatch::new(format!("{wire} is driven high"), "0 or z", "1").hint(hint));
    }
    let low = trace.values("pulled_low", trace.whole()).map_err(unknown)?;
    let mut low_since = [None; 8];
    for cycle in (1..low.len()).filter(|&cycle| low[cycle] != low[cycle - 1]) {
        for wire in (0..8).filter(|wire| (low[cycle] ^ low[cycle - 1]) >> wire & 1 == 1) {
            let since = &mut low_since[wire as usize];
            match since.take() {
                None => *since = (low[cycle] >> wire & 1 == 1).then_some(cycle),
                Some(start) => judge_pull(wire, cycle - start, trace.clock_hz)?,
            }
        }
    }
    Ok(())
}

fn judge_pull(wire: u32, cycles: usize, clock_hz: usize) -> Verdict {
    if cycles * 1_000_000 >= SETTLE_US * clock_hz {
        return Ok(());
    }
    let us = (cycles * 1_000_000) as f64 / clock_hz as f64;
    let unit = if cycles == 1 { "cycle" } else { "cycles" };
    let mismatch = Mismatch::new(
        "the scan leaves the wires no time to settle",
        format!("{} low for at least {SETTLE_US} us", name(wire)),
        format!("low for {us} us: {cycles} {unit} at CLOCK_HZ = {clock_hz}"),
    );
    Err(mismatch.hint("Stay in each state for CLOCK_HZ / 10000 cycles or more."))
}

fn name(wire: u32) -> String {
    match wire {
        0..4 => format!("row {} from the top", wire + 1),
        _ => format!("column {} from the left", wire - 3),
    }
}

/// A moment at the board's own clock, at which a fixed count of cycles is far too short.
pub fn at_full_speed() -> Suite {
    Suite { clock_hz: BOARD_HZ, warm_up: 16, cases: vec![boxed(FullSpeed)] }
}

struct FullSpeed;

impl Case for FullSpeed {
    fn steps(&self) -> Vec<Step> {
        vec![Step { cycles: BOARD_HZ / 4000, inputs: 1 }]
    }

    fn story(&self) -> String {
        "the first 250 us at the board's 100 MHz, with key 1 down".into()
    }

    fn judge(&self, trace: &Trace) -> Verdict {
        judge(trace)
    }
}
