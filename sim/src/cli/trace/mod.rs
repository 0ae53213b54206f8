//! `tictactoe trace`

mod own;

use crate::output::{BadInput, check_ours, quoted, shown, warn};
use crate::script::{self, Token};
use crate::session;
use anyhow::{Context, ensure};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tictactoe::{Bench, Config, Waveform, export};
use tictactoe_lab::Gesture;

/// With `--all`, this many presses come to some tens of megabytes.
const MAX_MOVES: usize = 100;
/// A win for X, with a refused move on the way.
const DEFAULT_MOVES: &str = "5 1 1 3 2 7";

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("game").args(["opponent", "side", "seed"]).multiple(true).conflicts_with("own_design")))]
#[command(group(clap::ArgGroup::new("wiring").args(["keypad", "pmod"]).multiple(true).requires("own_design")))]
#[command(after_help = "\
Examples:
  tictactoe trace 5 1 9 --classic --out game.vcd
  tictactoe trace 1 --opponent perfect --all --out search.vcd
  tictactoe trace btnU sw3 --design my_project --out mine.vcd")]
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
    /// How long to go on recording after the last move
    // By then the console has printed the last board, and the noughts have blinked.
    #[arg(long, value_name = "MS", default_value_t = 600)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=10_000))]
    wait_ms: u16,
    #[command(flatten)]
    session: session::Args,
    #[command(flatten, next_help_heading = "Your own design")]
    own: own::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { moves, script, out, all, wait_ms, own, .. } = &args;
    check_ours(out, export::MARK)?;
    if let Some(paths) = own.design.paths() {
        let watching_ms = f64::from(*wait_ms);
        own.record(
            &paths,
            own::Recording { words: moves, script: *script, watching_ms, all: *all, out },
        )?;
    } else {
        let keys = match moves.as_slice() {
            [] => parse_moves(DEFAULT_MOVES, script::Args::default())?,
            words => parse_moves(&words.join(" "), *script)?,
        };
        let keys = within_limit(keys)?;
        record(&args, &keys).with_context(|| format!("cannot write {}", shown(out)))?;
    }
    Ok(writeln!(io::stdout(), "Wrote the waveform. To see it:\n  gtkwave {}", quoted(&args.out))?)
}

fn parse_moves(text: &str, script: script::Args) -> anyhow::Result<Vec<Gesture>> {
    let mut tokens: Vec<Token> = script.tokens(text.chars().map(Ok)).collect::<io::Result<_>>()?;
    // A doubt comes last, and may explain a bad move.
    tokens.sort_by_key(|token| !matches!(token, Token::Doubt(_)));
    let mut keys = Vec::new();
    for token in tokens {
        match token {
            Token::Doubt(message) => warn(&message),
            Token::Bad(message) => return Err(BadInput(message).into()),
            Token::Key(key) => keys.push(Gesture::Key(key)),
        }
    }
    Ok(keys)
}

fn within_limit(moves: Vec<Gesture>) -> anyhow::Result<Vec<Gesture>> {
    let message = format!("a trace holds up to {MAX_MOVES} moves; record the rest in another");
    ensure!(moves.len() <= MAX_MOVES, BadInput(message));
    Ok(moves)
}

/// The file, with the mark that lets a later trace replace it.
fn create(path: &Path, subject: &str) -> io::Result<BufWriter<File>> {
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "$comment\n    {}: {subject}.\n$end", export::MARK)?;
    Ok(file)
}

fn record(args: &Args, keys: &[Gesture]) -> anyhow::Result<()> {
    let bench = args.session.bench(Config::LIVE)?;
    let hz = bench.config().timing.clock_hz();
    let mut file = create(&args.out, &format!("the design, with its clock at {hz} Hz"))?;
    let mut waveform = Waveform::new(&mut file, &bench, args.all)?;
    let mut written = Ok(());
    let mut watcher = |bench: &Bench| {
        if written.is_ok() {
            written = waveform.cycle(bench);
        }
    };
    let mut session = args.session.start(bench, &mut watcher);
    for &key in keys {
        session.perform(key, &mut watcher);
    }
    session.run_ms(args.wait_ms.into(), &mut watcher);
    written?;
    Ok(file.flush()?)
}
