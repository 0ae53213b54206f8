//! Where the open tools and their databases are installed.

use super::advice::Missing;
use super::nextpnr::Nextpnr;
use super::{PART, xray};
use crate::output::BadInput;
use crate::toolchain::installed::{self, path_in, program};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

/// The options that name the databases by hand.
#[derive(clap::Args)]
pub struct Databases {
    /// nextpnr's chip database for the xc7a35t [default: from ARTIX7_CHIPDB, or beside nextpnr]
    #[arg(long, value_name = "FILE")]
    chipdb: Option<PathBuf>,
    /// The artix7 folder of Project X-Ray's database [default: from PRJXRAY_DB_DIR, or beside the tools]
    #[arg(long, value_name = "DIR")]
    xray_db: Option<PathBuf>,
}

/// All that a build needs. Every path is absolute, because the tools run in another folder.
pub struct Tools {
    pub(super) yosys: PathBuf,
    pub(super) nextpnr: Nextpnr,
    pub(super) frames2bit: PathBuf,
    pub(super) xray_db: PathBuf,
}

impl Databases {
    pub fn any(&self) -> bool {
        self.chipdb.is_some() || self.xray_db.is_some()
    }

    fn chipdb(&self) -> Result<Option<PathBuf>, BadInput> {
        let Some(chosen) = &self.chipdb else { return Ok(None) };
        let found = path::absolute(chosen).ok().filter(|file| file.is_file());
        found.map(Some).ok_or_else(|| {
            BadInput(format!(
                "there is no file {}; give --chipdb nextpnr's chipdb-xc7a50t.bin or xc7a35tcpg236.bin",
                chosen.display()
            ))
        })
    }

    fn xray_db(&self) -> Result<Option<PathBuf>, BadInput> {
        let Some(chosen) = &self.xray_db else { return Ok(None) };
        xray_db_at(chosen).map(Some).ok_or_else(|| {
            BadInput(format!(
                "{} has no {PART}/part.yaml; give --xray-db the artix7 folder of prjxray-db",
                chosen.display()
            ))
        })
    }
}

impl Tools {
    /// A database that was named but is not there is an error, never a reason to look elsewhere.
    pub fn find(chosen: &Databases) -> Result<Result<Self, Missing>, BadInput> {
        let (chosen_chipdb, chosen_xray_db) = (chosen.chipdb()?, chosen.xray_db()?);
        let yosys = tool(&["yosys"]);
        let nextpnr = tool(&["nextpnr-himbaechel-xilinx", "nextpnr-xilinx"]);
        let frames2bit = tool(&["xc7frames2bit"]);
        // nextpnr's own copy comes first: its chip database was made from that one.
        let xray_db = chosen_xray_db.or_else(|| {
            let prefixes = nextpnr.iter().chain(&frames2bit).flat_map(|tool| prefixes(tool));
            let places = ["share/nextpnr/external/prjxray-db", "share/prjxray/database"];
            let beside = prefixes.flat_map(|prefix| places.map(|place| prefix.join(place)));
            path_in("PRJXRAY_DB_DIR").into_iter().chain(beside).find_map(|path| xray_db_at(&path))
        });
        let (yosys, program, frames2bit, xray_db) = match (yosys, nextpnr, frames2bit, xray_db) {
            (Some(yosys), Some(nextpnr), Some(frames2bit), Some(xray_db)) => {
                (yosys, nextpnr, frames2bit, xray_db)
            }
            (yosys, nextpnr, frames2bit, xray_db) => {
                let parts = [
                    (yosys, "yosys"),
                    (nextpnr, "nextpnr-xilinx"),
                    (frames2bit, "xc7frames2bit"),
                    (xray_db, "Project X-Ray's database (--xray-db)"),
                ];
                let missing = parts.into_iter().filter(|(found, _)| found.is_none());
                return Ok(Err(Missing(missing.map(|(_, name)| name).collect())));
            }
        };
        let places = ["share/nextpnr/himbaechel/xilinx", "chipdb"];
        let beside = prefixes(&program).flat_map(|prefix| places.map(|place| prefix.join(place)));
        let chipdb_folders = path_in("ARTIX7_CHIPDB").into_iter().chain(beside).collect();
        let nextpnr = Nextpnr { program, chosen_chipdb, chipdb_folders };
        Ok(Ok(Self { yosys, nextpnr, frames2bit, xray_db }))
    }

    /// For showing the commands where the tools are missing.
    pub fn by_name() -> Self {
        let program = "nextpnr-xilinx".into();
        Self {
            yosys: "yosys".into(),
            nextpnr: Nextpnr { program, chosen_chipdb: None, chipdb_folders: Vec::new() },
            frames2bit: "xc7frames2bit".into(),
            xray_db: "artix7".into(),
        }
    }
}

/// The program of one of these names on `PATH`, or else in an install folder.
pub fn tool(names: &[&str]) -> Option<PathBuf> {
    let folders = installed::chosen_folders().unwrap_or_else(usual_folders);
    let inside =
        |folder: &PathBuf| names.iter().find_map(|name| program(folder.join("bin").join(name)));
    names.iter().find_map(program).or_else(|| folders.iter().find_map(inside))
}

/// Where `.ci/fetch-open-tools` and apio put them.
fn usual_folders() -> Vec<PathBuf> {
    let in_home = |path| Some(env::home_dir()?.join(path));
    let apio_home = path_in("APIO_HOME").or_else(|| in_home(".apio"));
    let apio = path_in("APIO_PACKAGES").or_else(|| Some(apio_home?.join("packages")));
    let apio =
        apio.iter().flat_map(|apio| ["openxc7", "oss-cad-suite"].map(|name| apio.join(name)));
    in_home(".local/share/tictactoe/open-tools").into_iter().chain(apio).collect()
}

/// The folder that holds a program's `bin`: where a link to the program leads, and where it is.
fn prefixes(program: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let behind_link = fs::canonicalize(program).ok().filter(|_| program.is_symlink());
    let programs = behind_link.into_iter().chain([program.to_owned()]);
    programs.filter_map(|program| Some(program.parent()?.parent()?.to_owned()))
}

/// The `artix7` folder, given that or the one above it.
fn xray_db_at(folder: &Path) -> Option<PathBuf> {
    let folder = path::absolute(folder).ok()?;
    [folder.join("artix7"), folder].into_iter().find(|folder| xray::part_file(folder).is_file())
}
