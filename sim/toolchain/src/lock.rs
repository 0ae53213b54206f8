//! Keeps a second export or build out of a folder. The system frees the lock when the program
//! ends in any way, and no file of it stays behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};
use tempfile::TempDir;

/// An export takes a moment, so it is worth waiting for. A build takes minutes.
const PATIENCE: (u32, Duration) = (100, Duration::from_millis(20));
const SCRATCH_PREFIX: &str = ".tictactoe-";
/// The name, in a scratch folder, of a file on its way in.
pub const NEW: &str = "new";
/// The name of an unedited file on its way out.
pub const OLD: &str = "old";

/// A folder that only this program writes to.
pub struct LockedFolder {
    pub path: PathBuf,
    _lock: Option<File>,
}

impl LockedFolder {
    /// Makes the folder if need be, and clears away what a killed export or build left in it.
    pub fn new(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let path_or_here = Path::new(".").join(path);
        for _ in 0..PATIENCE.0 {
            match try_lock(&path_or_here) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    thread::sleep(PATIENCE.1);
                }
                // Some network drives have no locks. That is no reason to refuse them.
                lock => {
                    lock.iter().for_each(|_| sweep(&path_or_here));
                    return Ok(Self { path: path.into(), _lock: lock.ok() });
                }
            }
        }
        let busy = "another tictactoe export or build is using this folder";
        Err(io::Error::new(io::ErrorKind::ResourceBusy, busy))
    }
}

#[cfg(not(windows))]
fn try_lock(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    folder.try_lock()?;
    Ok(folder)
}

/// Windows cannot lock a folder. It has a file that only one program may open, and that goes when
/// it is closed.
#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    options.open(folder.join(".tictactoe.lock")).map_err(|error| match error.raw_os_error() {
        Some(SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
        _ => error,
    })
}

/// A folder for one file that is not whole yet. It is beside `target`, so that a rename reaches it.
pub fn scratch_beside(target: &Path) -> io::Result<TempDir> {
    TempDir::with_prefix_in(SCRATCH_PREFIX, target.parent().unwrap_or(Path::new(".")))
}

/// A folder that holds anything else is not one of our scratch folders, and stays as it is.
fn sweep(folder: &Path) {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries(folder) {
        let name = entry.file_name();
        let ending = name.to_str().and_then(|name| name.strip_prefix(SCRATCH_PREFIX));
        let is_ours = |file: fs::DirEntry| {
            file.path().is_file() && [NEW, OLD].iter().any(|name| file.file_name() == *name)
        };
        if ending.is_some_and(|random| random.len() == 6)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && entries(&entry.path()).all(is_ours)
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
