//! What a tool printed, and how it ended.

use super::indented;
use std::process::ExitStatus;

pub struct Transcript {
    pub status: ExitStatus,
    /// Standard output and standard error together, without the blank lines.
    pub lines: Vec<String>,
}

impl Transcript {
    /// Whether any line holds this text.
    pub fn mentions(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.contains(text))
    }

    /// The last few lines, where a tool usually says why it stopped.
    pub fn last_words(&self) -> &[String] {
        &self.lines[self.lines.len().saturating_sub(8)..]
    }

    /// Why it failed, in its own words: its first errors, or its last words if there are none.
    pub fn complaints(&self) -> String {
        // Yosys puts a file and a line first. Vivado echoes its script, but behind a `#`.
        let is_error = |line: &&String| line.contains("ERROR:") && !line.starts_with('#');
        let errors: Vec<_> = self.lines.iter().filter(is_error).take(10).collect();
        if errors.is_empty() { indented(self.last_words()) } else { indented(&errors) }
    }

    /// The remedy, if the system killed the tool, or the program behind its launcher script.
    pub fn out_of_memory(&self) -> Option<&'static str> {
        const SIGKILL: i32 = 9;
        #[cfg(unix)]
        let signal = std::os::unix::process::ExitStatusExt::signal(&self.status);
        #[cfg(not(unix))]
        let signal = None;
        let says_so = |line: &String| line.split_whitespace().any(|word| word == "Killed");
        let killed = signal == Some(SIGKILL)
            || self.status.code() == Some(128 + SIGKILL)
            || self.last_words().iter().any(says_so);
        killed.then_some(
            "It was killed, most likely because it ran out of memory. Close other programs, or \
             give the machine more memory or swap.",
        )
    }
}
