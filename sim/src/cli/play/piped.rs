//! A game from a list of moves. Each is pressed on the keypad, and each board is read from the pins.

use crate::output::warn;
use crate::script::{self, Token};
use crate::session::{Gesture, Session};
use crate::text::Characters;
use firmware_model::{Action, IllegalMove, Outcome, console, display};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use tictactoe::{Bench, Variant};
use tictactoe_lab::status;

pub fn play(session: &mut Session, script: script::Args) -> anyhow::Result<()> {
    let read = move || script.tokens(Characters::new(io::stdin().lock()));
    if !io::stdin().is_terminal() {
        return Ok(follow(session, read())?);
    }
    // Someone is typing, and may quit with Ctrl-C or by closing the terminal.
    let (sender, typed) = mpsc::sync_channel(0);
    let on_signal = sender.clone();
    ctrlc::set_handler(move || drop(on_signal.send(None)))?;
    std::thread::spawn(move || {
        read().map_while(Result::ok).map(Some).chain([None]).try_for_each(|it| sender.send(it))
    });
    writeln!(io::stderr(), "Type a move, then Enter. a starts a new game, and q quits.")?;
    Ok(follow(session, typed.into_iter().map_while(|token| token.map(Ok)))?)
}

fn follow(
    session: &mut Session,
    tokens: impl Iterator<Item = io::Result<Token>>,
) -> io::Result<()> {
    let mut out = io::stdout().lock();
    print_boards(&mut out, session.bench(), 0)?;
    for token in tokens {
        match token? {
            Token::Doubt(message) => warn(message),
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
        _ if outcome(bench).is_some() => {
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
        let outcome = outcome(bench).filter(|_| marks == last);
        out.write_all(console::board(board.position_after(marks), outcome).as_bytes())
    })
}

/// The digits give the verdict some milliseconds after the LEDs show the move.
fn outcome(bench: &Bench) -> Option<Outcome> {
    let probes = bench.design().probes();
    status::outcome(&probes).filter(|_| probes.position == bench.board().position().encode())
}

fn numeral(pattern: u8) -> char {
    ('0'..='9').find(|&numeral| display::glyph(numeral) == pattern & !display::POINT).unwrap_or('?')
}
