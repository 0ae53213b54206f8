//! `tictactoe build`

use super::results::{self, Figures};
use super::vivado::{self, Vivado};
use super::{BITSTREAM, flash, open, process, say, workshop};
use crate::export::DesignArgs;
use crate::output::{BadInput, quoted, warn};
use anyhow::bail;
use std::path::{Path, PathBuf};
use tictactoe::{Config, export};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe build
  tictactoe build --classic --keypad pmod-kypd --out classic
  tictactoe build --toolchain open
  tictactoe build --vivado /tools/Xilinx/2025.1/Vivado --dry-run")]
pub struct Args {
    #[command(flatten)]
    design: DesignArgs,
    /// What makes the bitstream [default: Vivado if there is one, or else the open tools]
    #[arg(long, ignore_case = true)]
    toolchain: Option<Choice>,
    /// The Vivado program or its folder [default: from PATH, XILINX_VIVADO or the usual folders]
    #[arg(long, value_name = "PATH", conflicts_with_all = ["chipdb", "xray_db"])]
    vivado: Option<PathBuf>,
    #[command(flatten)]
    databases: open::Databases,
    /// Print what would be run; write and run nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Choice {
    /// AMD Vivado
    Vivado,
    /// Yosys, nextpnr and Project X-Ray
    Open,
}

enum Toolchain {
    Vivado(Vivado),
    Open(open::Tools),
    /// What is missing, and how to get it.
    Missing(String),
}

const NO_VIVADO: &str =
    "Vivado was not found on PATH, in XILINX_VIVADO or in the usual install folders.";
const GET_VIVADO: &str = "Install AMD Vivado with its Artix-7 devices (Linux and Windows only), or \
    say where it is with --vivado.";

pub fn run(args: Args) -> anyhow::Result<()> {
    let (config, folder) = (args.design.config(), &args.design.out);
    let choice = args.choice()?;
    let toolchain = find_toolchain(choice, &args)?;
    results::check_replaceable(folder)?;
    if args.dry_run {
        describe(config, folder, &toolchain, choice);
        return Ok(());
    }
    process::catch_interrupts()?;
    export::update(config, folder)?.kept.iter().for_each(|edit| warn(&edit.to_string()));
    say(format!("Exported the design to {}", folder.display()));
    results::set_aside(folder)?;
    let figures = match &toolchain {
        Toolchain::Vivado(vivado) => {
            let workshop = workshop::plainly_named(folder)?;
            results::make(config, workshop.path(), folder, |log| {
                vivado::flow::run(vivado, workshop.path(), log)
            })?
        }
        Toolchain::Open(tools) => {
            let workshop = workshop::anywhere(folder)?;
            results::make(config, workshop.path(), folder, |log| {
                open::flow::run(tools, workshop.path(), log)
            })?
        }
        Toolchain::Missing(advice) => bail!(
            "{advice}\nThe exported files are in {}. To build on a computer that has Vivado, copy \
             that folder and run in it:\n  {}",
            folder.display(),
            process::typed(&vivado::flow::command(&Vivado::by_name()))
        ),
    };
    summarise(folder, &figures);
    Ok(())
}

impl Args {
    /// An option that only one toolchain has chooses that toolchain.
    fn choice(&self) -> Result<Option<Choice>, BadInput> {
        let implied = (self.vivado.as_ref().map(|_| Choice::Vivado))
            .or(self.databases.any().then_some(Choice::Open));
        if self.toolchain.zip(implied).is_some_and(|(asked, implied)| asked != implied) {
            return Err(BadInput(
                "--vivado is only for --toolchain vivado, and --chipdb and --xray-db are only for \
                 --toolchain open; leave one out"
                    .into(),
            ));
        }
        Ok(self.toolchain.or(implied))
    }
}

fn find_toolchain(choice: Option<Choice>, args: &Args) -> anyhow::Result<Toolchain> {
    if choice != Some(Choice::Open)
        && let Some(vivado) = Vivado::find(args.vivado.as_deref())?
    {
        return Ok(Toolchain::Vivado(vivado));
    }
    if choice == Some(Choice::Vivado) {
        return Ok(Toolchain::Missing(format!("{NO_VIVADO}\n{GET_VIVADO}")));
    }
    Ok(match open::Tools::find(&args.databases)? {
        Ok(tools) => Toolchain::Open(tools),
        Err(missing) if choice.is_some() => Toolchain::Missing(missing.to_string()),
        Err(missing) => Toolchain::Missing(format!(
            "there is no toolchain.\n{NO_VIVADO}\nAnd {missing}\n\
             The other way is a download of tens of gigabytes. {GET_VIVADO}"
        )),
    })
}

fn describe(config: Config, folder: &Path, toolchain: &Toolchain, choice: Option<Choice>) {
    let in_vivado = |vivado| vec![process::typed(&vivado::flow::command(vivado))];
    let steps = match toolchain {
        Toolchain::Vivado(vivado) => in_vivado(vivado),
        Toolchain::Open(tools) => open::flow::describe(tools),
        Toolchain::Missing(advice) => {
            warn(advice);
            match choice {
                Some(Choice::Open) => open::flow::describe(&open::Tools::by_name()),
                _ => in_vivado(&Vivado::by_name()),
            }
        }
    };
    say(format!("Would export:\n  {} --out {}", export::command(config), quoted(folder)));
    say(format!("Would run, in a temporary copy of that folder:{}", super::indented(&steps)));
    say(format!("Would copy {BITSTREAM} and the reports to {}", folder.display()));
}

fn summarise(folder: &Path, figures: &Figures) {
    let utilisation = figures.utilisation.as_deref().unwrap_or("see the log and reports");
    let bitstream = folder.join(BITSTREAM);

    say(format!("Bitstream:    {}", bitstream.display()));
    say(format!("Utilisation:  {utilisation}"));
    say(format!("Slack:        {}", figures.slack));
    say(format!("Log:          {}", folder.join(results::LOG).display()));
    say(format!("Next, to load the board:\n  {}", flash::command_for(&bitstream)));
}
