//! `tictactoe play`

mod piped;
mod terminal;
mod view;

use crate::output::check_ours;
use crate::session::{self, Session};
use anyhow::Context;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};
use tictactoe::devices::Frame;
use tictactoe::{Bench, Config, LiveMonitor};

#[derive(clap::Args, Default)]
#[command(after_help = "\
With piped input it reads moves, and prints the board after each: a cell 1-9, (row,column),
a (new game), b (undo), c (the computer moves), d (score) or q (quit).

Examples:
  tictactoe play --opponent perfect --as o
  echo 5 1 9 | tictactoe play --frame game.png")]
pub struct Args {
    #[command(flatten)]
    session: session::Args,
    /// Save the VGA monitor's picture at the end
    #[arg(long, value_name = "FILE.png")]
    frame: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(path) = &args.frame {
        check_ours(path, Frame::PNG_MARK)?;
    }
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    // The computer's dice count cycles, so a seed needs the same clock however the moves come.
    let config = if is_interactive && args.session.seed.is_none() {
        Config::REAL_TIME
    } else {
        Config::LIVE
    };
    let mut session = Session::new(
        Bench::endless(config)?,
        args.session.settings(),
        args.session.seed,
        &mut |_| {},
    );
    let played = if is_interactive {
        terminal::play(&mut session)
    } else {
        piped::play(&mut session, io::stdin().lock(), io::stdout().lock()).map_err(Into::into)
    };
    if let Some(path) = &args.frame {
        save_frame(&mut session, path)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    played
}

fn save_frame(session: &mut Session, path: &Path) -> io::Result<()> {
    loop {
        if let Some(scene) = session.bench().design().next_scene() {
            return LiveMonitor::default()
                .frame(scene)
                .write_png(BufWriter::new(File::create(path)?));
        }
        session.run_ms(1.0, &mut |_| {});
    }
}
