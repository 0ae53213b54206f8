//! Runs one of our Tcl scripts in Vivado's batch mode, and explains a failure.

use super::find;
use crate::installed::Version;
use crate::process::{self, Transcript};
use crate::words::{BadInput, Progress, quoted};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The oldest that our scripts are written for.
const OLDEST: Version = Version(2018, 1);
const NO_LICENCE: &str = "valid license was not found";
const ADD_DEVICES: &str = "This Vivado lacks the Basys 3's FPGA. Start its installer, choose \"Add \
    Design Tools or Devices\", and add the Artix-7 devices.";

/// What Vivado prints when it cannot work, and what to do about it.
const REMEDIES: [(&str, &str); 5] = [
    (
        NO_LICENCE,
        "Vivado 2026.1 and later need a licence. Get AMD's free licence, or use Vivado 2025.2 or \
         older, which needs none.",
    ),
    ("No parts matched", ADD_DEVICES),
    ("Specified part could not be found", ADD_DEVICES),
    (
        "libtinfo.so.5: cannot open shared object file",
        "Install the library libtinfo.so.5. Its package is libtinfo5 or ncurses-compat-libs.",
    ),
    (
        "_S_create_c_locale name not valid",
        "Generate the en_US.UTF-8 locale, which Vivado needs: `sudo dpkg-reconfigure locales`.",
    ),
];

/// An installed Vivado.
pub struct Vivado {
    program: PathBuf,
    /// The user named it, so no other may take its place.
    chosen: bool,
}

impl Vivado {
    pub(crate) fn find(chosen: Option<&Path>) -> Result<Option<Self>, BadInput> {
        Ok(find::vivado(chosen)?.map(|program| Self { program, chosen: chosen.is_some() }))
    }

    /// For showing a command where there is no Vivado.
    pub(crate) fn by_name() -> Self {
        Self { program: "vivado".into(), chosen: true }
    }

    /// The command for a script in the working folder, and the script's options. No path of the
    /// user's is among its arguments, so neither Tcl nor `vivado.bat` can take one for code.
    pub(super) fn command(&self, script: &str, options: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["-mode", "batch", "-source", script]);
        if !options.is_empty() {
            command.arg("-tclargs").args(options);
        }
        command
    }

    /// Runs it in `folder`, shows the script's `STAGE:` lines, and copies all its output to `log`.
    pub(super) fn run(
        &self,
        script: &str,
        options: &[&str],
        folder: &Path,
        log: &mut dyn Write,
        progress: &mut dyn Progress,
    ) -> anyhow::Result<Transcript> {
        let mut command = self.command(script, options);
        command.current_dir(folder);
        progress.say(&format!("Running {}", process::typed(&command)));
        progress.stage("starting Vivado");
        let transcript = Transcript::record(command, log, |line| {
            line.strip_prefix("STAGE: ").inspect(|stage| progress.stage(stage));
        })?;

        let never_started = lines_with(&transcript, "STAGE: ").is_empty();
        match self.older().filter(|_| never_started && transcript.mentions(NO_LICENCE)) {
            Some(program) if !self.chosen => {
                progress.warn("this Vivado has no licence; trying an older one, which needs none");
                Self { program, chosen: true }.run(script, options, folder, log, progress)
            }
            _ => Ok(transcript),
        }
    }

    fn older(&self) -> Option<PathBuf> {
        find::licence_free().filter(|older| *older != self.program)
    }

    /// What to do, if this is a failure that we know.
    pub(super) fn remedy(&self, transcript: &Transcript) -> Option<String> {
        let Some((sign, remedy)) = REMEDIES.iter().find(|(sign, _)| transcript.mentions(sign))
        else {
            return transcript.out_of_memory().map(String::from).or_else(|| too_old(transcript));
        };
        Some(match self.older().filter(|_| *sign == NO_LICENCE && self.chosen) {
            Some(older) => format!("{remedy}\nThere is one here: try --vivado {}", quoted(older)),
            None => (*remedy).into(),
        })
    }
}

/// Starting Vivado takes long, so its version is read from the first lines of the real run.
fn too_old(transcript: &Transcript) -> Option<String> {
    let version = transcript.lines.iter().find_map(|line| Version::after("Vivado v", line))?;
    (version < OLDEST).then(|| {
        format!(
            "This is Vivado {version}. Our scripts are for {OLDEST} or later; install a newer one."
        )
    })
}

/// The lines that start with `prefix`. Vivado also echoes the script, but behind a `#`.
pub(super) fn lines_with<'a>(transcript: &'a Transcript, prefix: &str) -> Vec<&'a str> {
    transcript.lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}
