//! The serial console's language, in both directions.

use crate::{Action, Cell, Outcome, Position, keypad};

/// `X to move`, `O wins`, `Tie` and so on.
pub fn status(position: Position, outcome: Option<Outcome>) -> String {
    outcome.map_or_else(|| format!("{} to move", position.turn()), |outcome| outcome.to_string())
}

/// An empty line, the board and the status, each ended by LF.
///
/// The outcome is given, not worked out, so that a front end can print the hardware's verdict.
pub fn board(position: Position, outcome: Option<Outcome>) -> String {
    let label = |cell: Cell| position.mark(cell).map_or(cell.to_string(), |mark| mark.to_string());
    let labels: Vec<String> = Cell::all().map(label).collect();
    let rows: Vec<String> = labels.chunks(3).map(|row| format!(" {}\n", row.join(" | "))).collect();
    format!("\n{}{}\n", rows.join("---+---+---\n"), status(position, outcome))
}

/// What the console prints when a burst has overrun it.
pub const INPUT_DROPPED: &str = "Input dropped\n";

/// How the console's prints begin; `?` is any character of a line.
const OWN_WORDS: [&str; 6] = ["\n ? |", "\nTic", "Cell ? is", "Score ??-", "Keypad ", "Input dr"];

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Whether these bytes begin with one of the console's own prints, as a host may echo it or a
/// person may paste it. The first bytes after a pause begin a line.
fn is_echo(bytes: &[u8], follows_a_pause: bool) -> bool {
    OWN_WORDS.iter().any(|words| {
        let line_ends = bytes.iter().take_while(|byte| is_line_end(byte)).count();
        let (words, rest) = match words.strip_prefix('\n') {
            Some(words) if line_ends > 0 || follows_a_pause => (words, &bytes[line_ends..]),
            _ => (*words, bytes),
        };
        let fits = |(wanted, byte): (u8, &u8)| {
            if wanted == b'?' { !is_line_end(byte) } else { wanted == *byte }
        };
        rest.len() >= words.len() && words.bytes().zip(rest).all(fits)
    })
}

/// A burst without its modem commands, and without an echo, which lasts to its end.
fn meant_for_the_board(burst: &[u8]) -> Vec<u8> {
    let (mut kept, mut in_command) = (Vec::new(), false);
    for (at, byte) in burst.iter().enumerate() {
        if at == 0 || (is_line_end(&burst[at - 1]) && !is_line_end(byte)) {
            in_command =
                burst.get(at..at + 2).is_some_and(|start| start.eq_ignore_ascii_case(b"AT"));
        }
        if is_echo(&burst[at..], at == 0) && (!in_command || is_line_end(byte)) {
            break;
        }
        kept.extend((!in_command).then_some(byte));
    }
    kept
}

/// The actions in a burst of bytes that arrive after a pause, and with none between them.
pub fn actions(burst: &[u8]) -> Vec<Action> {
    let (mut actions, typed) = (Vec::new(), meant_for_the_board(burst));
    let mut burst = &typed[..];
    loop {
        burst = match burst {
            [] => return actions,
            [ESCAPE, rest @ ..] => after_escape(rest),
            [b'\r', b'\n', rest @ ..] | [b'\n', b'\r', rest @ ..] | [b'\r' | b'\n', rest @ ..] => {
                actions.push(Action::PrintBoard);
                rest
            }
            [b'?', rest @ ..] => {
                actions.push(Action::PrintHelp);
                rest
            }
            [byte, rest @ ..] => {
                actions.extend(keypad::action(char::from(*byte)));
                rest
            }
        };
    }
}

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;

/// Skips the rest of an escape sequence. Another Esc starts a new one.
fn after_escape(bytes: &[u8]) -> &[u8] {
    // The Linux console sends F1 as Esc [ [ A, so a bracket does not end a sequence.
    let is_final = |byte: u8| matches!(byte, b'@'..=b'~') && byte != b'[';
    let from = |rest: &[u8], ends: &dyn Fn(u8) -> bool| {
        let end = rest.iter().position(|&byte| byte == ESCAPE || ends(byte));
        &bytes[1 + end.unwrap_or(rest.len())..]
    };
    let from_last = match bytes {
        [b' '..=b'/', rest @ ..] => return after_escape(rest),
        [b'[' | b'O', rest @ ..] => from(rest, &is_final),
        [b']' | b'P', rest @ ..] => from(rest, &|byte| byte == BELL),
        _ => bytes,
    };
    match from_last {
        [] | [ESCAPE, ..] => from_last,
        [_, rest @ ..] => rest,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_is_printed_as_documented() {
        assert_eq!(
            board("XO. .X. ...".parse().unwrap(), None),
            "\n X | O | 3\n---+---+---\n 4 | X | 6\n---+---+---\n 7 | 8 | 9\nO to move\n"
        );
    }

    #[test]
    fn echoes_and_modem_commands_are_not_keys() {
        let echo = board(Position::default(), None).replace('\n', "\r\n\r\n");
        assert_eq!(actions(format!("b{echo}").as_bytes()), [Action::Undo]);
        assert_eq!(actions(echo.trim_start_matches(['\r', '\n']).as_bytes()), []);
        assert_eq!(actions(b"AT S7=45 &c1\r\nbatCell 5 is taken"), [Action::Undo, Action::NewGame]);
    }

    #[test]
    fn escape_sequences_hide_their_letters_and_digits() {
        let typed = b"\x1b[A\x1bOB\x1b[15~\x1b[[C\x1b\x1b[1;5D\x1b(B\x1b]11;ab\x07\x1bab\r\n";
        assert_eq!(actions(typed), [Action::Undo, Action::PrintBoard]);
    }
}
