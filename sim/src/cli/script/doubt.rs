//! Notices a script that may not mean what it says.

pub const MESSAGE: &str = "these numbers look like pairs of row and column, but were read as \
    cells 1-9; to read pairs, add --coordinates 1, or --coordinates 0 if they count from 0";

/// A spreadsheet writes `#N/A`, `#REF!` or `#NAME?` for a cell that it cannot work out. `start` is
/// the first word of a comment.
pub fn of_comment(start: &str) -> Option<String> {
    let is_error = start.contains(char::is_uppercase)
        && !start.contains(char::is_lowercase)
        && (start.starts_with("#N/") || start == "#NV" || start.ends_with(['!', '?']));
    is_error.then(|| {
        format!(
            "{start:?} looks like a spreadsheet's error, but # starts a comment, so the rest of \
             its line is not played; correct that cell of the spreadsheet"
        )
    })
}

/// Rows and columns are small numbers that come in twos. As cells, they soon repeat.
#[derive(Default)]
pub struct Doubt {
    small: usize,
    large: usize,
    has_comma: bool,
    /// The counts of `small` and `large` when this line began.
    before_line: (usize, usize),
    lines_of_two: usize,
    /// The small numbers since the last letter, which may have freed their cells.
    seen: [bool; 4],
    makes_no_sense: bool,
}

impl Doubt {
    pub fn word(&mut self, word: &str) {
        match word.parse::<usize>() {
            Ok(number @ 0..=3) => {
                self.small += 1;
                self.makes_no_sense |= number == 0 || self.seen[number];
                self.seen[number] = true;
            }
            Ok(_) => self.large += 1,
            Err(_) => self.seen = [false; 4],
        }
    }

    pub fn comma(&mut self) {
        self.has_comma = true;
    }

    pub fn line_end(&mut self) {
        let (small, large) = std::mem::replace(&mut self.before_line, (self.small, self.large));
        self.lines_of_two += usize::from((self.small, self.large) == (small + 2, large));
    }

    pub fn is_strong(&self) -> bool {
        let all_pairs =
            self.large == 0 && self.small.is_multiple_of(2) && (self.small > 2 || self.has_comma);
        self.makes_no_sense && (all_pairs || self.lines_of_two > 1)
    }
}
