//! nextpnr cannot place the FPGA's latches, so each becomes a LUT that reads its own output.

use serde_json::{Value, json};

/// Replaces the latches in a module of Yosys's netlist, and returns whether there were any.
pub fn replace(module: &mut Value) -> bool {
    let cells = module["cells"].as_object_mut().into_iter().flat_map(|cells| cells.values_mut());
    cells.filter_map(|cell| lut_for(cell).map(|lut| *cell = lut)).count() > 0
}

fn lut_for(latch: &Value) -> Option<Value> {
    let (reset, after_reset) = match latch["type"].as_str()? {
        "LDCE" => ("CLR", false),
        "LDPE" => ("PRE", true),
        _ => return None,
    };
    let opens_when =
        !latch["parameters"]["IS_G_INVERTED"].as_str().is_some_and(|it| it.contains('1'));
    let entry = |inputs: u8| {
        let [data, gate, reset, kept] = [0, 1, 2, 3].map(|bit| inputs >> bit & 1 == 1);
        let unless_reset = if gate == opens_when { data } else { kept };
        let output = if reset { after_reset } else { unless_reset };
        if output { '1' } else { '0' }
    };
    let net = &latch["connections"];
    Some(json!({
        "type": "LUT4",
        "parameters": {"INIT": String::from_iter((0..16).rev().map(entry))},
        "port_directions": {"I0": "input", "I1": "input", "I2": "input", "I3": "input", "O": "output"},
        "connections": {"I0": net["D"], "I1": net["G"], "I2": net[reset], "I3": net["Q"], "O": net["Q"]},
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lut_follows_while_open_keeps_while_closed_and_obeys_its_reset() {
        let table = |kind, inverted| {
            let latch = json!({"type": kind, "parameters": {"IS_G_INVERTED": inverted}});
            lut_for(&latch).unwrap()["parameters"]["INIT"].clone()
        };
        // From the left: 1 is kept, with the reset and without it; then the same with 0 kept.
        assert_eq!(table("LDCE", "0"), ["0000", "1011", "0000", "1000"].concat());
        assert_eq!(table("LDPE", "1"), ["1111", "1110", "1111", "0010"].concat());
    }
}
