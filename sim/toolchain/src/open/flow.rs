//! Makes a bitstream with the open tools.

use super::find::Tools;
use super::netlist::Netlist;
use super::nextpnr::{self, Dialect};
use super::{PART, fasm, frames, pads, xray};
use crate::process::{self, Transcript};
use crate::results::{self, BITSTREAM, Figures, OUR_TOP};
use crate::words::Progress;
use crate::yosys::{self, Yosys};
use crate::{bitstream, installed};
use anyhow::{Context, ensure};
use rust_hdl_bsp_basys3::pins::Port;
use rust_hdl_netlist::Source;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use tictactoe_bench::Binding;
use tictactoe_bench::project::shown;
use tictactoe_bench::project::{Pinout, UserDesign};

const XDC: &str = "basys3.xdc";
const NETLIST: &str = "tictactoe.json";
const FASM: &str = "tictactoe.fasm";
const FRAMES: &str = "tictactoe.frames";
const READING: &str = "design.ys";

/// What differs between our design and a user's.
pub struct Recipe<'a> {
    top: &'a str,
    /// The commands with which Yosys reads it.
    read: String,
    /// The commands that give it its power-on values.
    start: &'static str,
}

impl<'a> Recipe<'a> {
    /// For the files of an export.
    pub fn ours() -> Self {
        Self { top: OUR_TOP, read: "read_verilog tictactoe.v".into(), start: "" }
    }

    /// For the files of [`own_files`]. Yosys would choose the value that suits it for a register
    /// that has none, but Vivado and our bench start it at 0.
    pub fn own(top: &'a str) -> Self {
        Self { top, read: format!("script {READING}"), start: "zinit -all; " }
    }
}

/// A user's design, as Yosys and nextpnr can read it.
pub fn own_files(design: &UserDesign) -> Vec<Source> {
    let synthesis = design.circuit.for_synthesis();
    let texts = [(READING, &synthesis.commands), (XDC, &design.pinout.plain_xdc)];
    let texts = texts.map(|(name, text)| Source { name: name.into(), bytes: text.clone().into() });
    [&synthesis.files[..], &texts].concat()
}

/// This keeps every register as the Verilog has it: no table becomes a ROM that takes a register
/// in, and no state machine is encoded anew. The proof of the bitstream rests on that.
/// It makes no shift registers of LUTs either, as nextpnr can lose their power-on values.
fn synthesis(yosys: &Yosys, Recipe { top, read, start }: &Recipe, workshop: &Path) -> Command {
    let script = format!(
        "{read}; hierarchy -top {top}; proc -norom; {start}\
         setattr -set fsm_encoding \"none\" w:*; \
         synth_xilinx -nosrl -flatten -arch xc7 -top {top}; write_json {NETLIST}"
    );
    let mut command = yosys.command(workshop);
    command.args(["-p", &script]);
    command
}

fn place_and_route(tools: &Tools, dialect: Dialect) -> Command {
    tools.nextpnr.command(dialect, NETLIST, XDC, FASM)
}

fn packing(tools: &Tools) -> Command {
    let mut command = installed::command(&tools.frames2bit);
    command.arg("--part_file").arg(xray::part_file(&tools.xray_db));
    command.args(["--part_name", PART, "--frm_file", FRAMES, "--output_file", BITSTREAM]);
    command
}

/// The steps, for a dry run.
pub fn describe(tools: &Tools, recipe: &Recipe) -> Vec<String> {
    let yosys = Yosys { program: tools.yosys[0].clone(), others: Vec::new() };
    vec![
        process::typed(&synthesis(&yosys, recipe, Path::new("."))),
        process::typed(&place_and_route(tools, tools.nextpnr.likely_dialect())),
        format!(
            "# tictactoe itself fixes and checks the pins' output enables, and writes {FRAMES}"
        ),
        process::typed(&packing(tools)),
    ]
}

/// Builds the design that is in `workshop`, and leaves the bitstream and the reports there.
pub fn run(
    tools: &Tools,
    recipe: &Recipe,
    workshop: &Path,
    log: &mut File,
    progress: &mut dyn Progress,
) -> anyhow::Result<Figures> {
    let yosys = Yosys::first(&tools.yosys, yosys::OLDEST_TO_BUILD)?;
    let dialect = tools.nextpnr.dialect(progress)?;
    let mut step = |mut command: Command, on_line: &mut dyn FnMut(&str)| {
        command.current_dir(workshop);
        Transcript::record(command, log, on_line)
    };
    progress.say(&format!(
        "Running {} and {}",
        shown(&yosys.program),
        shown(&tools.nextpnr.program)
    ));
    progress.stage("synthesis");
    succeeded("Yosys", &step(synthesis(&yosys, recipe, workshop), &mut |_| {})?, None)?;
    let netlist = Netlist::parse(&read(workshop, NETLIST)?, recipe.top)
        .context("cannot read what Yosys wrote")?;
    let xdc = Source { name: XDC.into(), bytes: read(workshop, XDC)?.into() };
    let bindings = Pinout::read(&[xdc], &netlist.ports())?.bindings;

    progress.stage("placement");
    let mut placing = true;
    let transcript = step(place_and_route(tools, dialect), &mut |line| {
        if placing && nextpnr::starts_routing(line) {
            placing = false;
            progress.stage("routing");
        }
    })?;
    let utilisation = nextpnr::utilisation_report(&transcript);
    results::write_report(&workshop.join(results::UTILISATION), recipe.top, &utilisation)?;
    results::write_report(
        &workshop.join(results::TIMING),
        OUR_TOP,
        &nextpnr::timing_report(&transcript),
    )?;
    if !nextpnr::failed_on_timing(&transcript) {
        succeeded("nextpnr", &transcript, nextpnr::remedy(&transcript))?;
    }

    progress.stage("timing check");
    let clock = bindings.iter().find(|binding| binding.pin.place().0 == Port::CLOCK);
    let clock = clock.map(|clock| netlist.clock_names(&clock.port, clock.index));
    let slack = nextpnr::check_timing(&transcript, &clock.unwrap_or_default(), progress)?;
    ensure!(
        slack.is_some() || recipe.top != OUR_TOP,
        "nextpnr gave no frequency for the routed design; check that {XDC} constrains the clock"
    );

    progress.stage("bitstream");
    write_frames(workshop, &netlist, &bindings, &tools.xray_db)?;
    let packed = step(packing(tools), &mut |_| {})?;
    succeeded("xc7frames2bit", &packed, None)?;
    let is_whole = bitstream::check(&workshop.join(BITSTREAM)).is_ok();
    ensure!(is_whole, "xc7frames2bit made no bitstream:{}", packed.complaints());
    Ok(Figures { utilisation: nextpnr::utilisation(&transcript), slack })
}

fn succeeded(tool: &str, transcript: &Transcript, remedy: Option<&str>) -> anyhow::Result<()> {
    let remedy = transcript.out_of_memory().or(remedy);
    ensure!(
        transcript.status.success(),
        "{tool} failed ({}):{}{}",
        transcript.status,
        transcript.complaints(),
        remedy.map(|remedy| format!("\n{remedy}")).unwrap_or_default()
    );
    Ok(())
}

fn read(workshop: &Path, name: &str) -> anyhow::Result<String> {
    fs::read_to_string(workshop.join(name)).with_context(|| format!("cannot read {name}"))
}

fn write_frames(
    workshop: &Path,
    netlist: &Netlist,
    bindings: &[Binding],
    database: &Path,
) -> anyhow::Result<()> {
    let mut features =
        fasm::parse(&read(workshop, FASM)?).context("cannot read what nextpnr wrote")?;
    pads::fix_tristates(&mut features);
    pads::check(&features, netlist, bindings, database)?;
    let path = workshop.join(FRAMES);
    fs::write(&path, frames::assemble(&features, database)?)
        .with_context(|| format!("cannot write {}", shown(&path)))
}
