//! Size, timing and proofs, from the `tictactoe.v` in a folder.

use super::tools::Scratch;
use serde_json::Value;
use tictactoe::Variant;

pub fn yosys(scratch: &Scratch, script: &str) -> String {
    scratch.run("yosys", &["-p", script])
}

/// The design mapped to the Artix-7. Leaves `netlist.v` in the folder.
pub struct Netlist {
    pub module: Value,
}

impl Netlist {
    pub fn synthesise(scratch: &Scratch) -> Self {
        yosys(
            scratch,
            "read_verilog tictactoe.v; synth_xilinx -flatten -family xc7 -top tictactoe; \
             write_json netlist.json; splitnets; write_verilog -noattr netlist.v",
        );
        let mut json: Value = serde_json::from_str(&scratch.read("netlist.json")).unwrap();
        Self { module: json["modules"]["tictactoe"].take() }
    }

    /// Each cell whose type starts with this.
    pub fn cells(&self, kind: &str) -> impl Iterator<Item = &Value> {
        let cells = self.module["cells"].as_object().unwrap().values();
        cells.filter(move |cell| cell["type"].as_str().unwrap().starts_with(kind))
    }

    /// LUT1 to LUT6, INV and SRL cells, and four for each distributed RAM.
    pub fn luts(&self) -> usize {
        let weights = [("LUT", 1), ("INV", 1), ("SRL", 1), ("RAM", 4), ("RAMB", -4)];
        weights
            .iter()
            .map(|&(kind, weight)| weight * self.cells(kind).count() as isize)
            .sum::<isize>() as usize
    }

    pub fn flip_flops(&self) -> usize {
        self.cells("FD").count()
    }

    pub fn block_rams(&self) -> usize {
        self.cells("RAMB").count()
    }
}

fn last_number_after(text: &str, label: &str) -> f64 {
    let after = text.rsplit_once(label).unwrap_or_else(|| panic!("no {label:?} in:\n{text}")).1;
    after.split_whitespace().next().unwrap().parse().unwrap()
}

/// The longest path in nanoseconds, from the Artix-7's cell delays alone.
pub fn longest_path_ns(scratch: &Scratch) -> f64 {
    let script = "read_verilog tictactoe.v; synth_xilinx -flatten -abc9 -top tictactoe; \
                  read_verilog -lib -specify -overwrite +/xilinx/cells_sim.v; sta";
    last_number_after(
        &yosys(scratch, script).replace(":\n", "\n"),
        "Latest arrival time in 'tictactoe' is",
    ) / 1000.0
}

/// The script that joins a design to `proofs/properties.sv`, whose outputs are all to be 1.
fn with_properties(scratch: &Scratch, variant: Variant) -> String {
    ["proofs/properties.sv", "proofs/history.sv", "proofs/pad.sv"]
        .into_iter()
        .for_each(|file| scratch.fetch(file));
    let define = if variant == Variant::Full { "-DFULL" } else { "" };
    format!(
        "{LOAD}; memory_map; expose w:keypad_pads.floating w:history.cells.values.mem*; techmap -map pad.sv; \
         read_verilog -formal {define} properties.sv history.sv; hierarchy -top properties; proc; flatten; \
         opt_clean; check -assert; opt -fast -keepdc"
    )
}

/// Reads a top, and checks that each pin of `JA` has a tri-state driver for `pad.sv` to watch.
pub const LOAD: &str = "read_verilog tictactoe.v; hierarchy -top tictactoe; proc; flatten; \
                        tribuf; select -assert-count 8 t:$tribuf; memory -nordff";
const INDUCTION_STEPS: usize = 6;

/// Whether every property holds for ever, by induction.
pub fn proves(scratch: &Scratch, variant: Variant) -> bool {
    let script = with_properties(scratch, variant);
    let sat = format!(
        "sat -tempinduct -prove all_hold 1 -prove-asserts -initsteps 4 -maxsteps {INDUCTION_STEPS}"
    );
    yosys(scratch, &format!("{script}; {sat}")).contains("Induction step proven: SUCCESS!")
}

/// Whether this property can be the next to break, after a run in which all have held. That is
/// just what the induction rules out.
pub fn can_break(scratch: &Scratch, variant: Variant, property: &str) -> bool {
    let script = with_properties(scratch, variant);
    let held: String =
        (1..=INDUCTION_STEPS).map(|step| format!(" -set-at {step} all_hold 1")).collect();
    let last = INDUCTION_STEPS + 1;
    let goal = match property {
        "never_driven_high" => format!("-prove-asserts -prove-skip {INDUCTION_STEPS}"),
        _ => format!("-prove {property} 1 -prove-skip {INDUCTION_STEPS}"),
    };
    yosys(scratch, &format!("{script}; setattr -unset init; sat -seq {last}{held} {goal}"))
        .contains("model found: FAIL!")
}
