//! `tictactoe trace`

use crate::output::{BadInput, check_ours, quoted, shown, warn};
use crate::script::{self, Token};
use crate::session;
use anyhow::Context;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use tictactoe::devices::Key;
use tictactoe::{Bench, Config, Waveform, export};
use tictactoe_lab::Gesture;

/// With `--all`, this many presses come to some tens of megabytes.
const MAX_MOVES: usize = 100;
/// A win for X, with a refused move on the way.
const DEFAULT_MOVES: &str = "5 1 1 3 2 7";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe trace 5 1 9 --classic --out game.vcd
  tictactoe trace 1 --opponent perfect --all --out search.vcd")]
pub struct Args {
    /// The keys to press, written as for `play` [default: a short game]
    moves: Vec<String>,
    #[command(flatten)]
    script: script::Args,
    /// The file to write
    #[arg(long, value_name = "FILE.vcd")]
    out: PathBuf,
    /// Record every signal, not just the pins and the few that explain the design
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    session: session::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let keys = parse_moves(&args.moves, args.script)?;
    check_ours(&args.out, export::MARK)?;
    record(&args, &keys).with_context(|| format!("cannot write {}", shown(&args.out)))?;
    Ok(writeln!(io::stdout(), "Wrote the waveform. To see it:\n  gtkwave {}", quoted(&args.out))?)
}

fn parse_moves(words: &[String], script: script::Args) -> anyhow::Result<Vec<Key>> {
    let (text, script) = match words {
        [] => (DEFAULT_MOVES.into(), script::Args::default()),
        _ => (words.join(" "), script),
    };
    let mut tokens: Vec<Token> = script.tokens(text.chars().map(Ok)).collect::<io::Result<_>>()?;
    // A doubt comes last, and may explain a bad move.
    tokens.sort_by_key(|token| !matches!(token, Token::Doubt(_)));
    let mut keys = Vec::new();
    for token in tokens {
        match token {
            Token::Doubt(message) => warn(&message),
            Token::Bad(message) => return Err(BadInput(message).into()),
            Token::Key(_) if keys.len() == MAX_MOVES => {
                return Err(BadInput(format!(
                    "a trace holds up to {MAX_MOVES} moves; record the rest in another"
                ))
                .into());
            }
            Token::Key(key) => keys.push(key),
        }
    }
    Ok(keys)
}

fn record(args: &Args, keys: &[Key]) -> anyhow::Result<()> {
    let bench = args.session.bench(Config::LIVE)?;
    let mut file = BufWriter::new(File::create(&args.out)?);
    let hz = bench.config().timing.clock_hz();
    writeln!(file, "$comment\n    {}: the design, with its clock at {hz} Hz.\n$end", export::MARK)?;
    let mut waveform = Waveform::new(&mut file, &bench, args.all)?;
    let mut written = Ok(());
    let mut watcher = |bench: &Bench| {
        if written.is_ok() {
            written = waveform.cycle(bench);
        }
    };
    let mut session = args.session.start(bench, &mut watcher);
    for &key in keys {
        session.perform(Gesture::Key(key), &mut watcher);
    }
    // Long enough for the console to print the last board, and the noughts to blink.
    session.run_ms(600.0, &mut watcher);
    written?;
    Ok(file.flush()?)
}
