//! The names and comments in the Rust source, which rust-hdl's tree lacks.
//!
//! This goes by lines, because a Rust parser drops the plain comments. A mistake here can cost a
//! comment, but cannot change the logic.

/// What the source says of one block.
#[derive(Clone, Default)]
pub(super) struct Documentation {
    pub name: String,
    pub comment: Vec<String>,
    /// Those that rust-hdl sees, each with its comment.
    pub fields: Vec<(String, Vec<String>)>,
    /// Each line of comment in `update`, with the number of statements before it.
    pub remarks: Vec<(usize, String)>,
    /// The statements that have a binary or a hexadecimal literal.
    pub patterns: Vec<usize>,
    pub statements: usize,
    /// The constants that a constructor gives such a literal.
    pub pattern_constants: Vec<String>,
}

pub(super) fn blocks(file: &str) -> Vec<Documentation> {
    let mut blocks: Vec<Documentation> = Vec::new();
    let (mut lines, mut comment, mut is_block) =
        (file.lines().map(str::trim_end), Vec::new(), false);
    while let Some(line) = lines.next() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let mut body = lines.by_ref().take_while(|inner| inner.strip_prefix(indent) != Some("}"));
        if let Some(text) = doc_comment(line) {
            comment.push(text);
        } else if line.trim_start().starts_with("#[") {
            is_block |= line.contains("LogicBlock");
        } else if let Some(name) =
            word_after("struct ", line).filter(|_| std::mem::take(&mut is_block))
        {
            // A section such as "Panics" is about the Rust.
            let mut comment: Vec<String> =
                comment.drain(..).take_while(|line: &String| !line.starts_with('#')).collect();
            comment.pop_if(|line| line.is_empty());
            let comment = without_fences(comment);
            blocks.push(Documentation {
                name: name.into(),
                comment,
                fields: fields(&mut body),
                ..Default::default()
            });
        } else if let Some(name) = word_after(" Logic for ", line)
            && let Some(block) = blocks.iter_mut().find(|block| block.name == name)
        {
            read_update(block, &mut body);
        } else if let Some((field, value)) = line.trim_start().split_once(": Constant::new(")
            && let Some(block) = blocks.last_mut().filter(|_| has_pattern(value))
        {
            block.pattern_constants.push(field.into());
        } else {
            comment.clear();
        }
    }
    blocks
}

fn has_pattern(code: &str) -> bool {
    code.contains("0b") || code.contains("0x")
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn word_after<'a>(start: &str, line: &'a str) -> Option<&'a str> {
    line.split_once(start)?.1.split(|c| !is_word(c)).next()
}

/// The text of a `///` line, with its links as plain words.
fn doc_comment(line: &str) -> Option<String> {
    let text = line.trim_start().strip_prefix("///")?;
    let mut text = text.strip_prefix(' ').unwrap_or(text).to_owned();
    while let Some(start) = text.find("`](")
        && let Some(length) = text[start..].find(')')
    {
        text.replace_range(start..=start + length, "`]");
    }
    Some(ascii(&text.replace("[`", "`").replace("`]", "`")))
}

/// A drawing between two lines of backticks is indented instead.
fn without_fences(comment: Vec<String>) -> Vec<String> {
    let parts = comment.split(|line| line.starts_with("```")).zip(["", "    "].into_iter().cycle());
    parts
        .flat_map(|(lines, indent)| lines.iter().map(move |line| format!("{indent}{line}")))
        .collect()
}

/// Vivado reads a file in the system's own encoding.
fn ascii(text: &str) -> String {
    text.replace('µ', "u").replace('×', "x").replace('°', " degrees")
}

fn fields<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<(String, Vec<String>)> {
    let (mut fields, mut comment) = (Vec::new(), Vec::new());
    for line in lines {
        if let Some(text) = doc_comment(line) {
            comment.push(text);
        } else if let Some((before, _)) = line.split_once(": ").filter(|_| !line.contains("//")) {
            let (name, comment) =
                (before.rsplit(' ').next().unwrap_or_default(), std::mem::take(&mut comment));
            fields.extend((!name.starts_with('_')).then(|| (name.into(), comment)));
        }
    }
    fields
}

/// Each statement that rust-hdl accepts, but for macros and links, has just one of four words.
fn read_update<'a>(block: &mut Documentation, lines: impl Iterator<Item = &'a str>) {
    for line in lines {
        let (code, remark) =
            line.split_once("// ").map_or((line, None), |(code, text)| (code, Some(text)));
        block.remarks.extend(remark.map(|text| (block.statements, ascii(text))));
        let (words, first) = (code.split(|c| !is_word(c)), block.statements);
        block.statements +=
            words.filter(|word| ["if", "match", "for", "next"].contains(word)).count();
        if has_pattern(code) {
            block.patterns.extend(first..block.statements);
        }
    }
}
