//! `tictactoe flash`

use super::load::{Load, parse_serial};
use super::open_fpga_loader::{self, CableRefused};
use super::vivado::{Vivado, hardware_manager};
use super::{BITSTREAM, bitstream, open, process, results, say};
use crate::output::{quoted, warn};
use anyhow::{bail, ensure};
use std::path::{self, Path, PathBuf};

/// Where `tictactoe build` leaves the bitstream, unless it is told otherwise.
const DEFAULT_FILE: &str = "build/tictactoe.bit";

const NO_TOOL: &str = "neither openFPGALoader nor Vivado was found. Install openFPGALoader \
    (`apt install openfpgaloader`, `brew install openfpgaloader`), or say where Vivado is with \
    --vivado.";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe flash                          play until the board is switched off
  tictactoe flash --permanent              play at every power-on
  tictactoe flash --serial 210183B9AB45    choose among several boards
  tictactoe flash classic/tictactoe.bit --dry-run")]
pub struct Args {
    /// The bitstream
    #[arg(value_name = "FILE.bit", default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// Write the QSPI flash, replacing what it holds, so that the design survives power-off
    #[arg(long)]
    permanent: bool,
    /// The board's serial number, from `openFPGALoader --scan-usb` or Vivado [default: the first board]
    #[arg(long, value_name = "ID", value_parser = parse_serial)]
    serial: Option<String>,
    /// Use this Vivado (the program or its folder), even if openFPGALoader is installed
    #[arg(long, value_name = "PATH")]
    vivado: Option<PathBuf>,
    /// Print what would be run; write and run nothing
    #[arg(long)]
    dry_run: bool,
}

/// The command that loads this bitstream.
pub(super) fn command_for(bitstream: &Path) -> String {
    if bitstream == Path::new(DEFAULT_FILE) {
        "tictactoe flash".into()
    } else if bitstream.to_string_lossy().starts_with('-') {
        format!("tictactoe flash -- {}", quoted(bitstream))
    } else {
        format!("tictactoe flash {}", quoted(bitstream))
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let vivado = Vivado::find(args.vivado.as_deref())?;
    let loader = open::tool(&["openFPGALoader"]).filter(|_| args.vivado.is_none());
    let file = if args.file.is_dir() { args.file.join(BITSTREAM) } else { args.file };
    let load =
        Load { file: path::absolute(&file)?, permanent: args.permanent, serial: args.serial };
    if args.dry_run {
        if let Err(problem) = check(&file) {
            warn(&format!("{problem:#}"));
        }
        describe(loader.as_deref(), vivado.as_ref(), &load);
        return Ok(());
    }
    check(&file)?;
    process::catch_interrupts()?;
    let result = program(loader.as_deref(), vivado.as_ref(), &load);
    if result.is_err() && args.permanent && process::interrupted() {
        warn("the flash may be half written; run this command again to write it whole");
    }
    result?;

    if args.permanent {
        say(format!("Wrote {} to the board's flash.", file.display()));
        say("Put jumper JP1 on its two pins marked QSPI, then switch the board off and on.");
    } else {
        say(format!("Loaded {}.", file.display()));
        say("It runs until the board is switched off; --permanent keeps it.");
    }
    Ok(())
}

fn check(file: &Path) -> anyhow::Result<()> {
    let old = file.with_file_name(results::OLD_BITSTREAM);
    let last_build_failed = file.ends_with(BITSTREAM) && !file.exists() && old.exists();
    ensure!(
        !last_build_failed,
        "there is no {}: the last build did not finish. Run `tictactoe build` again, or load the \
         earlier design with: {}",
        file.display(),
        command_for(&old)
    );
    ensure!(
        file.is_file(),
        "there is no {}; run `tictactoe build` first, or give the path of a .bit file",
        file.display()
    );
    bitstream::check(file)
}

fn describe(loader: Option<&Path>, vivado: Option<&Vivado>, load: &Load) {
    if let (None, Some(vivado)) = (loader, vivado) {
        let command = process::typed(&hardware_manager::command(vivado, load));
        say(format!("Would copy {} and flash.tcl to a temporary folder", load.file.display()));
        return say(format!("Would run there:\n  {command}"));
    }
    if loader.is_none() {
        warn(NO_TOOL);
    }
    let loader = loader.unwrap_or(Path::new("openFPGALoader"));
    let command = open_fpga_loader::command(loader, load);
    say(format!("Would run:\n  {}", process::typed(&command)));
}

fn program(loader: Option<&Path>, vivado: Option<&Vivado>, load: &Load) -> anyhow::Result<()> {
    if let Some(loader) = loader {
        match open_fpga_loader::program(loader, load) {
            // The cable may be set up for Vivado alone, as Vivado's Windows installer leaves it.
            Err(error) if error.is::<CableRefused>() && vivado.is_some() => {
                warn(&format!("{error}\nTrying Vivado instead."));
            }
            result => return result,
        }
    }
    let Some(vivado) = vivado else { bail!(NO_TOOL) };
    hardware_manager::program(vivado, load)
}
