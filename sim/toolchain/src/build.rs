//! Makes a bitstream, with whichever toolchain there is.

pub use crate::open::Databases;
pub use crate::results::Figures;

use crate::design::{self, DesignPaths};
use crate::open::flow::Recipe;
use crate::results::{LOG, OUR_TOP, Results};
use crate::vivado::{self, Vivado};
use crate::words::{BadInput, Progress};
use crate::{folder, open, process, workshop};
use anyhow::{bail, ensure};
use rust_hdl_netlist::Source;
use std::collections::BTreeMap;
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

    /// The commands that a build would run, for our design or for a user's top module.
    pub fn steps(
        &self,
        own_top: Option<&str>,
        folder: &Path,
        progress: &mut dyn Progress,
    ) -> anyhow::Result<Vec<String>> {
        Results::new(folder, own_top.unwrap_or(OUR_TOP)).check_replaceable()?;
        Ok(match self {
            Self::Vivado(vivado) => vec![process::typed(&vivado::flow::command(vivado))],
            Self::Open(tools) => {
                open::flow::describe(tools, &own_top.map_or(Recipe::ours(), Recipe::own))
            }
            Self::Missing { advice, wanted } => {
                progress.warn(advice);
                wanted.steps(own_top, folder, progress)?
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
        if let Self::Missing { advice, .. } = self {
            bail!(
                "{advice}\nThe exported files are in {}. To build on a computer that has Vivado, \
                 copy that folder and run in it:\n  {}",
                shown(folder),
                process::typed(&vivado::flow::command(&Vivado::by_name()))
            );
        }
        let files = tictactoe_export::files(config)?;
        let files = files.map(|(name, text)| Source { name: name.into(), bytes: text.into() });
        self.make(&results, &files, &BTreeMap::new(), &Recipe::ours(), progress)
    }

    /// Builds a user's design. Only the bitstream, the log and the reports go to the folder.
    pub fn build_own(
        &self,
        paths: &DesignPaths,
        folder: &Path,
        progress: &mut dyn Progress,
    ) -> anyhow::Result<Built> {
        let project = paths.project()?;
        if let Self::Missing { advice, .. } = self {
            bail!("{advice}");
        }
        let is_vivado = matches!(self, Self::Vivado(_));
        let (top, design) = match (design::read(&project), &project.top) {
            (Ok(circuit), _) => (circuit.top().to_owned(), Some(project.bind(circuit)?)),
            // Vivado needs no Yosys, and reads more than Yosys does.
            (Err(error), Some(top)) if is_vivado && !process::interrupted() => {
                project.warnings.iter().for_each(|warning| progress.warn(warning));
                progress.warn(&format!("the design goes to Vivado unchecked: {error:#}"));
                (top.clone(), None)
            }
            (Err(error), None) if is_vivado && !process::interrupted() => {
                bail!(
                    "{error:#}\nTo let Vivado read the design by itself, name its top module with --top."
                )
            }
            (Err(error), _) => return Err(error),
        };
        let is_plain =
            top.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !top.is_empty();
        ensure!(
            is_plain,
            "the top module's name may have only letters, digits and _, but it is {}",
            shown(&top)
        );
        if let Some(design) = &design {
            progress.say(&design.summary());
            design.warnings.iter().for_each(|warning| progress.warn(warning));
        }
        let (files, originals) = match &design {
            Some(design) if !is_vivado => (open::flow::own_files(design), BTreeMap::new()),
            Some(design) => vivado::own_design::lay_out(&project, &top, &design.xdc),
            None => vivado::own_design::lay_out(&project, &top, project.xdc()?),
        };
        let _lock = folder::lock(folder)?;
        let results = Results::new(folder, &top);
        results.check_replaceable()?;
        results.set_aside(progress)?;
        self.make(&results, &files, &originals, &Recipe::own(&top), progress)
    }

    fn make(
        &self,
        results: &Results,
        files: &[Source],
        originals: &BTreeMap<String, String>,
        recipe: &Recipe,
        progress: &mut dyn Progress,
    ) -> anyhow::Result<Built> {
        let workshop = match self {
            Self::Vivado(_) => workshop::plainly_named(results.folder)?,
            _ => workshop::anywhere(results.folder)?,
        };
        let workshop = workshop.path();
        workshop::fill(workshop, files)?;
        let figures = results.make(workshop, originals, |log| match self {
            Self::Vivado(vivado) => vivado::flow::run(vivado, workshop, log, progress),
            Self::Open(tools) => open::flow::run(tools, recipe, workshop, log, progress),
            Self::Missing { advice, .. } => bail!("{advice}"),
        })?;
        Ok(Built { bitstream: results.bitstream(), log: results.folder.join(LOG), figures })
    }
}
