//! `tictactoe flash`

use super::progress::Terminal;
use crate::output::shown;
use std::path::{self, PathBuf};
use tictactoe_toolchain::flash::{self, Load, Loaders, parse_serial};
use tictactoe_toolchain::{Progress, process};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe flash                          play until the board is switched off
  tictactoe flash --permanent              play at every power-on
  tictactoe flash --serial 210183B9AB45    choose among several boards
  tictactoe flash classic/tictactoe.bit --dry-run")]
pub struct Args {
    /// The bitstream, or the folder of a build [default: the last build's bitstream in build]
    #[arg(value_name = "FILE.bit")]
    file: Option<PathBuf>,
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

pub fn run(args: Args) -> anyhow::Result<()> {
    let loaders = Loaders::find(args.vivado.as_deref())?;
    let file = flash::bitstream_at(args.file.as_deref());
    let load =
        Load { file: path::absolute(&file)?, permanent: args.permanent, serial: args.serial };
    let terminal = &mut Terminal::default();
    if args.dry_run {
        if let Err(problem) = flash::check(&file) {
            terminal.warn(&format!("{problem:#}"));
        }
        loaders.describe(&load, terminal);
        return Ok(());
    }
    flash::check(&file)?;
    process::catch_interrupts()?;
    let result = loaders.program(&load, terminal);
    if result.is_err() && args.permanent && process::interrupted() {
        terminal.warn("the flash may be half written; run this command again to write it whole");
    }
    result?;

    if args.permanent {
        terminal.say(&format!("Wrote {} to the board's flash.", shown(&file)));
        terminal
            .say("Put jumper JP1 on its two pins marked QSPI, then switch the board off and on.");
    } else {
        terminal.say(&format!("Loaded {}.", shown(&file)));
        terminal.say("It runs until the board is switched off; --permanent keeps it.");
    }
    Ok(())
}
