//! The folder that Vivado builds: the Verilog, the constraints, a test bench and two scripts.

mod folder;

pub use folder::{Exported, KeptEdit};
pub use tictactoe_export::{
    ExportError, MARK, VerilogError, command, files, top_verilog, unsupported_character, verilog,
    warnings,
};

use crate::Config;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

/// Writes the files into a folder, which is made if need be: all of them, or none. An earlier
/// export's file that was edited is kept under another name. Any other file in the way is an error,
/// except for a `tictactoe_tb.v` of the user's own, which stays in the place of ours.
pub fn update(config: Config, folder: &Path) -> Result<Exported, ExportError> {
    let mut files = Vec::from(files(config)?);
    let (name, text) = tictactoe_export::test_bench(config);
    let bench = folder.join(name);
    if !bench.is_file() || may_replace(&bench, MARK).unwrap_or(false) {
        files.insert(2, (name, text));
    }
    folder::replace(folder, &files)
}

/// [`update`], without its report.
pub fn write(config: Config, folder: &Path) -> Result<(), ExportError> {
    update(config, folder).map(drop)
}

/// Whether there is nothing to lose at `path`: no file, an empty one, or one with `mark` near
/// its start.
pub fn may_replace(path: &Path, mark: &str) -> io::Result<bool> {
    let length = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
        found => found?.len(),
    };
    let mut start = Vec::new();
    if length > 0 {
        fs::File::open(path)?.take(256).read_to_end(&mut start)?;
    }
    Ok(length == 0 || String::from_utf8_lossy(&start).contains(mark))
}
