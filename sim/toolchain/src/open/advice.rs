//! What to tell someone who lacks the open tools.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::path::Path;

const DEBIAN: &str = "The lightest way to them here is two commands, in tictactoe's source folder:
  sudo apt install yosys
  .ci/fetch-open-tools";

const APIO: &str = if cfg!(windows) {
    "The lightest way to them here is apio, which fetches them for its first build. It needs Python \
     3.11 or later (winget install Python.Python.3.13):
  py -m pip install apio
  py -m apio examples fetch basys3/ledon -d ledon
  py -m apio build -p ledon
If the path of your home folder has a space or an accent, first run `setx APIO_HOME C:\\apio`, and open \
a new terminal."
} else {
    "The lightest way to them here is apio, which fetches them for its first build. It needs Python \
     3.11 or later:
  pipx install apio
  apio examples fetch basys3/ledon -d ledon
  apio build -p ledon
If the path of your home folder has a space or an accent, first set APIO_HOME to a folder whose path \
has none, and keep it set."
};

const ELSEWHERE: &str = "We know of no ready-made tools for this kind of computer. The lightest way \
    to them is Debian in a virtual machine.";

/// The parts of the toolchain that were not found.
pub struct Missing(pub Vec<&'static str>);

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let way = lightest_way(OS, ARCH, Path::new("/etc/debian_version").exists());
        write!(
            f,
            "these open tools were not found: {}.\n{way}\ndocs/toolchains.md has other ways.",
            self.0.join(", ")
        )
    }
}

fn lightest_way(system: &str, processor: &str, is_like_debian: bool) -> &'static str {
    match (system, processor) {
        ("linux", _) if is_like_debian => DEBIAN,
        ("linux", "x86_64") | ("macos", "aarch64") | ("windows", _) => APIO,
        _ => ELSEWHERE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_is_sent_to_tools_that_are_built_for_it() {
        assert_eq!(lightest_way("linux", "aarch64", true), DEBIAN);
        for (system, processor) in
            [("linux", "x86_64"), ("macos", "aarch64"), ("windows", "x86_64")]
        {
            assert_eq!(lightest_way(system, processor, false), APIO);
        }
        for (system, processor) in [("linux", "aarch64"), ("macos", "x86_64")] {
            assert_eq!(lightest_way(system, processor, false), ELSEWHERE);
        }
    }
}
