//! What the searches for every tool share.

use std::env;
use std::path::{self, Path, PathBuf};

/// The program of this name on `PATH`, or at this path. The result is absolute, because tools run
/// in another folder. On Windows `which` adds the `.bat` or `.exe`.
pub fn program(name: impl AsRef<Path>) -> Option<PathBuf> {
    path::absolute(which::which(name.as_ref()).ok()?).ok()
}

/// The path that an environment variable holds, made absolute.
pub fn path_in(variable: &str) -> Option<PathBuf> {
    path::absolute(env::var_os(variable)?).ok()
}

/// The folders that the user wants searched in place of the usual ones.
pub fn chosen_folders() -> Option<Vec<PathBuf>> {
    let list = env::var_os("TICTACTOE_INSTALL_DIRS")?;
    Some(env::split_paths(&list).filter_map(|folder| path::absolute(folder).ok()).collect())
}
