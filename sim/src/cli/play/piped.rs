//! A game from a list of moves. Each is pressed on the keypad, and each board is read from the pins.

use crate::script::{Token, Tokens};
use crate::session::{Gesture, Session};
use crate::text::Characters;
use firmware_model::{Action, IllegalMove, console, display};
use std::io::{self, BufRead, Write};
use tictactoe::{Bench, Variant};

pub fn play(session: &mut Session, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
    print_boards(&mut out, session.bench(), 0)?;
    for token in Tokens::new(Characters::new(input)) {
        match token? {
            Token::Quit => break,
            Token::Bad(message) => writeln!(out, "{message}")?,
            Token::Key(key) => press(session, Gesture::Key(key), &mut out)?,
        }
    }
    out.flush()
}

fn press(session: &mut Session, gesture: Gesture, out: &mut impl Write) -> io::Result<()> {
    let before = session.bench().board().moves().len();
    session.perform(gesture, &mut |_| {});
    let bench = session.bench();
    let after = bench.board().moves().len();
    match gesture.action() {
        Some(Action::NewGame) => print_boards(out, bench, 0),
        Some(Action::Undo | Action::ComputerMove | Action::ShowScore)
            if bench.config().variant == Variant::Classic =>
        {
            writeln!(out, "The classic design has only the keys 1-9 and a")
        }
        Some(Action::ShowScore) => {
            let [a, b, c, d] = bench.digits().map(numeral);
            writeln!(out, "Score {a}{b}-{c}{d}")
        }
        _ if after != before => print_boards(out, bench, after.min(before + 1)),
        _ if bench.board().outcome().is_some() => {
            writeln!(out, "{}: a starts a new one", IllegalMove::GameOver)
        }
        Some(Action::Play(cell)) => writeln!(out, "{}", IllegalMove::Taken(cell)),
        _ => writeln!(out, "There is no move to take back"),
    }
}

/// Prints this game's positions, from the one with `first` marks to the present one.
fn print_boards(out: &mut impl Write, bench: &Bench, first: usize) -> io::Result<()> {
    let (board, last) = (bench.board(), bench.board().moves().len());
    (first..=last).try_for_each(|marks| {
        let outcome = board.outcome().filter(|_| marks == last);
        out.write_all(console::board(board.position_after(marks), outcome).as_bytes())
    })
}

fn numeral(pattern: u8) -> char {
    ('0'..='9').find(|&numeral| display::glyph(numeral) == pattern & !display::POINT).unwrap_or('?')
}
