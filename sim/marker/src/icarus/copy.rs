//! The copy of a source that Icarus reads. Every line keeps its number.

use tictactoe_exercises::File;

/// As `recorder.v` declares it.
const WAKE: &str = "check_recorder.wake";

/// Leaves out the design's own `$dumpfile` and its like, which would take the recording away.
///
/// In SystemVerilog, Icarus gives registers their power-on values before `always @(*)` listens,
/// which leaves X where hardware has none. So each such block also listens to a signal that
/// changes once, just after that.
pub fn for_icarus(file: &File) -> String {
    let tokens: Vec<(usize, &str)> = file.tokens().collect();
    let (mut copy, mut copied) = (String::new(), 0);
    for (index, &(start, token)) in tokens.iter().enumerate().filter(|(_, it)| it.1.len() > 5) {
        let rest = tokens[index..].iter();
        let spells = |words: &[&str]| {
            rest.clone().map(|it| it.1).take(words.len()).eq(words.iter().copied())
        };
        let header = [&["always", "@", "*"][..], &["always", "@", "(", "*", ")"]]
            .into_iter()
            .find(|it| spells(it));
        if start < copied {
            continue;
        } else if let Some(header) = header {
            let end = tokens[index + header.len() - 1].0 + 1;
            copy += &format!("{} if ({WAKE} !== 1'bz) ", &file.text[copied..end]);
            copied = end;
        } else if token.starts_with("$dump")
            && let Some(&(end, _)) = rest.clone().find(|it| it.1 == ";")
        {
            copy += &file.text[copied..start];
            copy.extend(file.text[start..end].matches('\n'));
            copied = end;
        }
    }
    copy + &file.text[copied..]
}
