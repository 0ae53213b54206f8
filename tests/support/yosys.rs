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
/// `for_covers` leaves the keypad's pins as they are, to be simulated.
pub fn with_properties(scratch: &Scratch, variant: Variant, for_covers: bool) -> String {
    for file in ["properties.sv", "classic.svh", "full.svh", "history.sv", "pad.sv"] {
        scratch.fetch(&format!("proofs/{file}"));
    }
    let define = if variant == Variant::Full { "-DFULL" } else { "" };
    let (pads, cover) = if for_covers { ("", "-DCOVER") } else { ("techmap -map pad.sv;", "") };
    format!(
        "{LOAD}; memory_map; expose w:*.pads.floating w:*debouncer.repeats w:*debouncer.locked \
         w:game.history.cells.values.mem*; {pads} read_verilog -formal {define} {cover} properties.sv history.sv; hierarchy -top properties; proc; flatten; \
         opt_clean; check -assert; opt -fast -keepdc"
    )
}

/// Reads a top, and checks that each pin of `JA` has a tri-state driver for `pad.sv` to watch.
pub const LOAD: &str = "read_verilog tictactoe.v; hierarchy -top tictactoe; proc -norom; flatten; \
                        tribuf; select -assert-count 8 t:$tribuf; memory -nordff";
const INDUCTION_STEPS: usize = 6;

/// Whether every property holds for ever, by induction.
pub fn proves(scratch: &Scratch, variant: Variant) -> bool {
    let script = with_properties(scratch, variant, false);
    let sat = format!(
        "sat -tempinduct -prove all_hold 1 -prove-asserts -initsteps 4 -maxsteps {INDUCTION_STEPS}"
    );
    yosys(scratch, &format!("{script}; {sat}")).contains("Induction step proven: SUCCESS!")
}

/// Whether this property can break within two cycles of a run in which all have held. That is just
/// what the induction rules out.
pub fn can_break(scratch: &Scratch, variant: Variant, property: &str) -> bool {
    let script = with_properties(scratch, variant, false);
    let held: String =
        (1..=INDUCTION_STEPS).map(|step| format!(" -set-at {step} all_hold 1")).collect();
    let goal = match property {
        "never_driven_high" => "-seq 1 -prove-asserts".into(),
        _ => format!(
            "-seq {}{held} -prove {property} 1 -prove-skip {INDUCTION_STEPS}",
            INDUCTION_STEPS + 2
        ),
    };
    yosys(scratch, &format!("{script}; setattr -unset init; sat {goal}"))
        .contains("model found: FAIL!")
}
