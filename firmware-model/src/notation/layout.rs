//! Finds the nine cells in the ways that people lay a board out.
//!
//! Where every cell has a character, the layout does not matter. Where blanks stand for empty
//! cells it does, and a layout that can be read in two ways is refused.

use super::PositionError;

const EMPTY: char = '.';
const BARS: [char; 4] = ['|', '│', '┃', '║'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
/// The console's status lines, and the class column of the UCI endgame data set.
const CAPTIONS: [&str; 9] =
    ["x to move", "o to move", "x wins", "o wins", "tie", "positive", "negative", "true", "false"];

/// One character for each cell, in reading order. There are nine, unless the text is wrong.
pub fn cells(text: &str) -> Result<Vec<char>, PositionError> {
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    let unfenced: String = text.split_inclusive('\n').filter(|it| !it.starts_with("```")).collect();
    let text = without_caption(&unfenced);
    // The line breaks in a list are only for show.
    let is_one_list = text.trim_start().starts_with('[') && text.contains(',') && {
        let inside = &text.trim()[1..];
        inside.trim_start().starts_with('[') || !inside.contains('[')
    };
    let text = if is_one_list { text.replace(",\n]", "]").replace('\n', "") } else { text.into() };
    let text = text.replace(BRACKETS, "");
    let lines = lines(&text);

    let written: Vec<char> = lines.iter().flat_map(|line| characters(line)).collect();
    let is_ruled = lines.len() > 2 && lines.iter().any(|line| is_rule(line));
    // Beside a row that lacks characters, dashes are a rule and not empty cells.
    let has_gaps = lines.iter().any(|line| !characters(line).count().is_multiple_of(3));
    if written.len() == 9 && !(is_ruled && has_gaps) {
        return Ok(written);
    }
    match with_blanks(&lines) {
        Some(cells) => Ok(cells),
        None if written.len() == 9 => {
            let rows = lines.iter().filter(|line| !is_rule(line));
            Err(PositionError::WrongLength(rows.flat_map(|row| characters(row)).count()))
        }
        None => Ok(written),
    }
}

fn without_caption(text: &str) -> &str {
    let is_padding = |c: char| c.is_whitespace() || is_divider(c) || QUOTES.contains(&c);
    let lower = text.trim_end_matches(is_padding).to_ascii_lowercase();
    let Some(rest) = CAPTIONS.iter().find_map(|caption| lower.strip_suffix(caption)) else {
        return text;
    };
    let rest = text[..rest.len()].trim_end_matches(QUOTES);
    rest.strip_suffix(is_divider).unwrap_or(rest)
}

/// Without the rules that cannot be cells. `XO /---/ X /---/   ` is five lines.
fn lines(text: &str) -> Vec<&str> {
    let is_drawn = |line: &&str| is_rule(line) && line.contains(is_rule_only);
    let lines: Vec<&str> = text.lines().filter(|line| !is_drawn(line)).collect();
    let rows = fields(text.trim_matches('\n'));
    let is_listed = matches!(rows.len(), 3 | 5) && !text.trim_matches('\n').contains('\n');
    if is_listed && rows.iter().all(|row| row.chars().count() == 3) { rows } else { lines }
}

fn is_divider(c: char) -> bool {
    ",;/\\\t".contains(c) || BARS.contains(&c)
}

fn is_rule_only(c: char) -> bool {
    matches!(c, '+' | '=' | ':' | '—' | '\u{2500}'..='\u{257f}') && !BARS.contains(&c)
}

fn is_rule(line: &str) -> bool {
    characters(line).count() >= 3 && characters(line).all(|c| "-_".contains(c) || is_rule_only(c))
}

/// Those that are not just layout.
fn characters(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| !(c.is_whitespace() || is_divider(c) || QUOTES.contains(&c)))
}

/// The parts between dividers, without their quotes, and without a frame of bars.
fn fields(line: &str) -> Vec<&str> {
    let framed = line.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
    let line = framed.filter(|inside| inside.matches(BARS).count() == 2).unwrap_or(line);
    let fields = line.split(is_divider).map(|field| {
        let quoted = field.trim().strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
        quoted.unwrap_or(field)
    });
    fields.collect()
}

/// The cells of a line that has `count` fields of one cell each.
fn one_in_each_field(line: &str, count: usize) -> Option<Vec<char>> {
    let cell = |field: &str| match field.trim() {
        "" | "null" | "None" => Some(EMPTY),
        character => character.parse().ok(),
    };
    let fields = fields(line);
    (fields.len() == count).then(|| fields.into_iter().map(cell).collect())?
}

/// The cells of a board in which some are left blank.
fn with_blanks(lines: &[&str]) -> Option<Vec<char>> {
    if let [top, first_rule, middle, second_rule, ref bottom @ ..] = *lines
        && is_rule(first_rule)
        && is_rule(second_rule)
        && bottom.iter().skip(1).all(|line| line.is_empty())
    {
        // An editor or a shell may have trimmed a blank last row.
        return three_rows(&[top, middle, bottom.first().unwrap_or(&"")]);
    }
    let rows: Vec<&str> = lines.iter().copied().filter(|line| !is_rule(line)).collect();
    let filled: Vec<&str> = rows.iter().copied().filter(|row| !row.is_empty()).collect();
    let could_be_rows = lines.iter().filter(|line| is_rule(line) && characters(line).count() == 3);
    match (could_be_rows.count(), &filled[..]) {
        (0, &[line]) if lines.len() < 3 => {
            let nine = || match fields(line)[..] {
                [all] if all.chars().count() == 9 && is_bare(all) => columns(&[all], 9, 1),
                _ => None,
            };
            one_in_each_field(line, 9).or_else(nine)
        }
        // A single `---` may be a rule or an empty row.
        (1, _) => None,
        _ => {
            let divided = filled.iter().copied().filter(|row| !row.trim_matches(' ').is_empty());
            let divided = divided_rows(&divided.collect::<Vec<_>>());
            divided.or_else(|| three_rows(&filled)).or_else(|| three_rows(&rows))
        }
    }
}

fn three_rows(rows: &[&str]) -> Option<Vec<char>> {
    divided_rows(rows).or_else(|| aligned(rows.try_into().ok()?))
}

/// Three rows of three fields.
fn divided_rows(rows: &[&str]) -> Option<Vec<char>> {
    let rows: Vec<_> = rows.iter().map(|row| one_in_each_field(row, 3)).collect::<Option<_>>()?;
    (rows.len() == 3).then(|| rows.concat())
}

/// It has no dividers, and nothing but blanks for its empty cells.
fn is_bare(row: &str) -> bool {
    !row.contains(|c| is_divider(c) || ".-_bB".contains(c))
}

/// Three rows with their cells side by side, or a space apart.
fn aligned(rows: &[&str; 3]) -> Option<Vec<char>> {
    if rows.iter().all(|row| row.chars().count() == 3 && !row.contains(is_divider)) {
        return columns(rows, 3, 1);
    }
    match (columns(rows, 3, 1), columns(rows, 3, 2)) {
        _ if !rows.iter().all(|row| is_bare(row)) => None,
        (Some(close), Some(apart)) if close != apart => None,
        (close, apart) => close.or(apart),
    }
}

/// Every `pitch`th character of each row, if all the others are blank.
fn columns(rows: &[&str], count: usize, pitch: usize) -> Option<Vec<char>> {
    let mut cells = vec![EMPTY; rows.len() * count];
    for (row, cells) in rows.iter().zip(cells.chunks_mut(count)) {
        for (at, character) in row.chars().enumerate() {
            let cell = cells.get_mut(at / pitch)?;
            if !character.is_whitespace() {
                *cell = at.is_multiple_of(pitch).then_some(character)?;
            }
        }
    }
    Some(cells)
}
