//! One of the user's files, and the little that must be known of it before Icarus reads it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 1 << 20;

pub struct Source {
    pub path: PathBuf,
    /// As UTF-8, with no byte-order mark and no CR.
    pub text: String,
    pub modules: Vec<String>,
    pub packages: Vec<String>,
    /// Every word outside comments and strings.
    pub words: BTreeSet<String>,
}

impl Source {
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let words = words(&text);
        let after = |keywords: &[&str]| {
            let declarations = words.windows(2).filter(|pair| keywords.contains(&pair[0]));
            declarations.map(|pair| pair[1].to_owned()).collect()
        };
        Ok(Self {
            path: path.into(),
            modules: after(&["module", "interface"]),
            packages: after(&["package"]),
            words: words.iter().map(|&word| word.into()).collect(),
            text,
        })
    }

    pub fn declared(&self) -> impl Iterator<Item = &String> {
        self.modules.iter().chain(&self.packages)
    }

    /// Whether it has an `` `include `` of a file with the other's name.
    pub fn includes(&self, other: &Self) -> bool {
        let directives = self.text.lines().filter_map(|line| line.trim().strip_prefix("`include"));
        let mut paths = directives.filter_map(|rest| rest.split('"').nth(1));
        paths.any(|path| Path::new(path).file_name() == other.path.file_name())
    }

    pub fn looks_like_system_verilog(&self) -> bool {
        let keywords = ["logic", "always_ff", "always_comb", "typedef"];
        self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("sv"))
            || keywords.iter().any(|&keyword| self.words.contains(keyword))
    }
}

fn words(mut text: &str) -> Vec<&str> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$';
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let past = |start: usize, end: &str| {
            text[start..].find(end).map_or(text.len(), |at| start + at + end.len())
        };
        let length = if text.starts_with("//") {
            past(2, "\n")
        } else if text.starts_with("/*") {
            past(2, "*/")
        } else if first == '"' {
            // A stray quote must not hide the rest of the file.
            text[1..].find(['"', '\n']).map_or(text.len(), |at| at + 2)
        } else if in_word(first) {
            let length = text.find(|c| !in_word(c)).unwrap_or(text.len());
            words.push(&text[..length]);
            length
        } else {
            first.len_utf8()
        };
        text = &text[length..];
    }
    words
}
