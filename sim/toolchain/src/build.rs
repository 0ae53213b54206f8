//! Makes a bitstream, with whichever toolchain there is.

pub use crate::open::Databases;
pub use crate::results::Figures;

use crate::results::{LOG, OUR_TOP, Results};
use crate::vivado::{self, Vivado};
use crate::words::{BadInput, Progress};
use crate::{folder, open, process, workshop};
use anyhow::bail;
use std::path::{Path, PathBuf};
use tictactoe_bench::Config;
use tictactoe_bench::project::shown;

/// What makes bitstreams on this computer.
pub enum Toolchain {
    /// AMD's.
    Vivado(Vivado),
    /// Yosys, nextpnr and Project X-Ray.
    Open(open::Tools),
    /// There is none.
    Missing {
        /// What is missing, and how to get it.
        advice: String,
        /// The one that was wanted, with its programs by their bare names.
        wanted: Box<Toolchain>,
    },
}

/// What a build has made.
pub struct Built {
    /// The file to load.
    pub bitstream: PathBuf,
    /// All that the tools printed.
    pub log: PathBuf,
    /// Size and timing.
    pub figures: Figures,
}

const NO_VIVADO: &str =
    "Vivado was not found on PATH, in XILINX_VIVADO or in the usual install folders.";
const GET_VIVADO: &str = "Install AMD Vivado with its Artix-7 devices (Linux and Windows only), or \
    say where it is with --vivado.";

impl Toolchain {
    /// The Vivado at this path, or else the one that is installed.
    pub fn vivado(chosen: Option<&Path>) -> Result<Self, BadInput> {
        Ok(Vivado::find(chosen)?.map(Self::Vivado).unwrap_or_else(|| Self::Missing {
            advice: format!("{NO_VIVADO}\n{GET_VIVADO}"),
            wanted: Self::Vivado(Vivado::by_name()).into(),
        }))
    }

    /// The open tools.
    pub fn open(databases: &Databases) -> Result<Self, BadInput> {
        Ok(open::Tools::find(databases)?.map(Self::Open).unwrap_or_else(|missing| Self::Missing {
            advice: missing.to_string(),
            wanted: Self::Open(open::Tools::by_name()).into(),
        }))
    }

    /// Vivado if there is one, or else the open tools.
    pub fn any() -> Result<Self, BadInput> {
        let vivado = Self::vivado(None)?;
        let Self::Missing { wanted, .. } = vivado else { return Ok(vivado) };
        let open = Self::open(&Databases::default())?;
        let Self::Missing { advice, .. } = open else { return Ok(open) };
        let advice = format!(
            "there is no toolchain.\n{NO_VIVADO}\nAnd {advice}\n\
             The other way is a download of tens of gigabytes. {GET_VIVADO}"
        );
        Ok(Self::Missing { advice, wanted })
    }

    /// The commands that a build would run.
    pub fn steps(&self, folder: &Path, progress: &mut dyn Progress) -> anyhow::Result<Vec<String>> {
        Results::new(folder, OUR_TOP).check_replaceable()?;
        Ok(match self {
            Self::Vivado(vivado) => vec![process::typed(&vivado::flow::command(vivado))],
            Self::Open(tools) => open::flow::describe(tools),
            Self::Missing { advice, wanted } => {
                progress.warn(advice);
                wanted.steps(folder, progress)?
            }
        })
    }

    /// Exports a design to a folder, and builds it. The tools work on a copy.
    pub fn build(
        &self,
        config: Config,
        folder: &Path,
        progress: &mut dyn Progress,
    ) -> anyhow::Result<Built> {
        let lock = folder::lock(folder)?;
        let results = Results::new(folder, OUR_TOP);
        results.check_replaceable()?;
        let exported = folder::replace(config, tictactoe_export::files(config)?.into(), &lock)?;
        exported.kept.iter().for_each(|edit| progress.warn(&edit.to_string()));
        progress.say(&format!("Exported the design to {}", shown(folder)));
        results.set_aside(progress)?;
        let figures = match self {
            Self::Vivado(vivado) => {
                let workshop = workshop::plainly_named(folder)?;
                let workshop = workshop.path();
                folder::write(config, workshop)?;
                results.make(workshop, |log| vivado::flow::run(vivado, workshop, log, progress))?
            }
            Self::Open(tools) => {
                let workshop = workshop::anywhere(folder)?;
                let workshop = workshop.path();
                folder::write(config, workshop)?;
                results.make(workshop, |log| open::flow::run(tools, workshop, log, progress))?
            }
            Self::Missing { advice, .. } => bail!(
                "{advice}\nThe exported files are in {}. To build on a computer that has Vivado, \
                 copy that folder and run in it:\n  {}",
                shown(folder),
                process::typed(&vivado::flow::command(&Vivado::by_name()))
            ),
        };
        Ok(Built { bitstream: results.bitstream(), log: folder.join(LOG), figures })
    }
}
