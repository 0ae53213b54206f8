//! Makes a bitstream with the open tools.

use super::find::Tools;
use super::nextpnr::{self, Dialect};
use super::{PART, fasm, frames, keypad_pins, xray};
use crate::process::{self, Transcript};
use crate::results::{self, BITSTREAM, Figures, OUR_TOP};
use crate::words::Progress;
use crate::yosys::{self, Yosys};
use crate::{bitstream, installed};
use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use tictactoe_bench::project::shown;

const XDC: &str = "basys3.xdc";
const NETLIST: &str = "tictactoe.json";
const FASM: &str = "tictactoe.fasm";
const FRAMES: &str = "tictactoe.frames";

/// This keeps every register as the Verilog has it: no table becomes a ROM that takes a register
/// in, and no state machine is encoded anew. The proof of the bitstream rests on that.
/// It makes no shift registers of LUTs either, as nextpnr can lose their power-on values.
fn synthesis(yosys: &Yosys, workshop: &Path) -> Command {
    let script = format!(
        "read_verilog tictactoe.v; hierarchy -top tictactoe; proc -norom; \
         setattr -set fsm_encoding \"none\" w:*; \
         synth_xilinx -nosrl -flatten -arch xc7 -top tictactoe; write_json {NETLIST}"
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
pub fn describe(tools: &Tools) -> Vec<String> {
    vec![
        process::typed(&synthesis(&Yosys { program: tools.yosys[0].clone() }, Path::new("."))),
        process::typed(&place_and_route(tools, tools.nextpnr.likely_dialect())),
        format!("# tictactoe itself mends and checks the keypad's pins, and writes {FRAMES}"),
        process::typed(&packing(tools)),
    ]
}

/// Builds the export that is in `workshop`, and leaves the bitstream and the reports there.
pub fn run(
    tools: &Tools,
    workshop: &Path,
    log: &mut File,
    progress: &mut dyn Progress,
) -> anyhow::Result<Figures> {
    let yosys = Yosys::first(&tools.yosys, yosys::OLDEST_TO_BUILD)?;
    let dialect = tools.nextpnr.dialect()?;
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
    succeeded("Yosys", &step(synthesis(&yosys, workshop), &mut |_| {})?, None)?;

    progress.stage("placement");
    let mut placing = true;
    let transcript = step(place_and_route(tools, dialect), &mut |line| {
        if placing && nextpnr::starts_routing(line) {
            placing = false;
            progress.stage("routing");
        }
    })?;
    let utilisation = nextpnr::utilisation_report(&transcript);
    results::write_report(&workshop.join(results::UTILISATION), OUR_TOP, &utilisation)?;
    results::write_report(
        &workshop.join(results::TIMING),
        OUR_TOP,
        &nextpnr::timing_report(&transcript),
    )?;
    if !nextpnr::failed_on_timing(&transcript) {
        succeeded("nextpnr", &transcript, nextpnr::remedy(&transcript))?;
    }

    progress.stage("timing check");
    let slack = nextpnr::check_timing(&transcript)?;

    progress.stage("bitstream");
    write_frames(workshop, &tools.xray_db)?;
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

fn write_frames(workshop: &Path, database: &Path) -> anyhow::Result<()> {
    let read = |name| {
        fs::read_to_string(workshop.join(name)).with_context(|| format!("cannot read {name}"))
    };
    let mut features = fasm::parse(&read(FASM)?).context("cannot read what nextpnr wrote")?;
    keypad_pins::mend_tristates(&mut features);
    keypad_pins::check(&features, &read(XDC)?, database)?;
    let path = workshop.join(FRAMES);
    fs::write(&path, frames::assemble(&features, database)?)
        .with_context(|| format!("cannot write {}", shown(&path)))
}
