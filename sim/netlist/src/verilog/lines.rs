//! Lines of text: their indentation, their comments and their length.

const LINE: usize = 100;
const INDENT: &str = "    ";
/// An `if` and its statement share a line of up to this length, less the indentation.
const SHORT_LINE: usize = 80;

pub(super) fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| if line.is_empty() { line } else { format!("{INDENT}{line}") })
}

/// `head` with its body: on the same line if that is one short assignment.
pub(super) fn headed(head: String, body: Vec<String>) -> Vec<String> {
    match &body[..] {
        [] => vec![format!("{head} ;")],
        [line] if !line.starts_with("if ") && head.len() + line.len() < SHORT_LINE => {
            vec![format!("{head} {line}")]
        }
        _ => [format!("{head} begin")]
            .into_iter()
            .chain(indented(body))
            .chain(["end".into()])
            .collect(),
    }
}

/// An arm of a `case`. If it is only a few short assignments, it is one line, like a table's row.
pub(super) fn arm(label: String, mut body: Vec<String>) -> Vec<String> {
    // Another `case` has its own end, and needs no `begin`.
    if let [first, inside @ .., _] = &mut body[..]
        && first.starts_with("case (")
        && inside.iter().all(|line| line.is_empty() || line.starts_with(INDENT))
    {
        *first = format!("{label} {first}");
        return body;
    }
    let is_assignment = |line: &String| line.split(' ').nth(1).is_some_and(|it| it.ends_with('='));
    let row = format!("{label} begin {} end", body.join(" "));
    if body.len() > 1 && body.iter().all(is_assignment) && row.len() < SHORT_LINE {
        return vec![row];
    }
    headed(label, body)
}

/// `head` with a list in brackets: on one line if that is short, or else with a line for each item.
pub(super) fn listed(head: String, items: Vec<String>) -> Vec<String> {
    let line = format!("{head} ({});", items.join(", "));
    if line.len() < SHORT_LINE {
        return vec![line];
    }
    let items = items.join(",\n").lines().map(String::from).collect();
    [format!("{head} (")].into_iter().chain(indented(items)).chain([");".into()]).collect()
}

pub(super) fn range(width: u32) -> String {
    if width > 1 { format!("[{}:0] ", width - 1) } else { String::new() }
}

pub(super) fn comment_lines(comment: &[String]) -> impl Iterator<Item = String> {
    comment.iter().map(|line| format!("// {line}").trim_end().into())
}

/// Lines of code, each with its comment beside it, or if that is long above it.
pub(super) fn commented(rows: Vec<(String, &[String])>) -> Vec<String> {
    let beside = |code: &str, comment: &[String]| matches!(comment, [line] if code.len().max(32) + line.len() + 9 <= LINE);
    let column = rows
        .iter()
        .filter(|(code, comment)| beside(code, comment))
        .map(|row| row.0.len())
        .max()
        .unwrap_or(0);
    let lines = rows.into_iter().flat_map(|(code, comment)| match comment {
        [line] if column + line.len() + 9 <= LINE && code.len() <= column => {
            vec![format!("{code:column$}  // {line}")]
        }
        _ => comment_lines(comment).chain([code]).collect(),
    });
    lines.collect()
}

/// Breaks a long line of code before an operator, or after a comma.
pub(super) fn wrapped(line: &str) -> String {
    let indent = line.len() - line.trim_start().len();
    let (mut text, mut rest) = (String::new(), line.to_owned());
    while rest.len() > LINE && !rest.contains("//") {
        let before = |operator: &str| rest[..LINE].rfind(operator).filter(|&at| at > indent + 20);
        let after_comma = || before(", ").map(|at| at + 1);
        let Some(at) = before(" || ")
            .or(before(" && "))
            .or_else(after_comma)
            .or(before(" | "))
            .or(before(" "))
        else {
            break;
        };
        text += &format!("{}\n", &rest[..at]);
        rest = format!("{}{INDENT}{}", &line[..indent], &rest[at + 1..]);
    }
    text + &rest + "\n"
}

pub(super) fn with_commas(mut rows: Vec<(String, &[String])>) -> Vec<(String, &[String])> {
    rows.iter_mut().rev().skip(1).for_each(|(code, _)| code.push(','));
    rows
}
