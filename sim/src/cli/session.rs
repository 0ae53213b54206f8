//! The options of `play` and `trace` that choose the game.

use firmware_model::{Opponent, Seat, Settings};
use tictactoe::{Bench, Config};
use tictactoe_lab::{Session, Watcher};

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Args {
    /// Only the original game: keypad and 7-segment display, for two people
    #[arg(long, conflicts_with_all = ["opponent", "side"])]
    classic: bool,
    /// Who plays the other side
    #[arg(long, value_enum, ignore_case = true, default_value = "human")]
    opponent: OpponentArg,
    /// Your side against the computer; X starts
    #[arg(long = "as", value_name = "SIDE", value_enum, ignore_case = true, default_value = "x")]
    side: SideArg,
    /// The same seed and the same moves give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum OpponentArg {
    /// A second person
    #[default]
    Human,
    /// Plays any free cell
    Random,
    /// Wins if it can, else blocks, else plays any free cell
    Casual,
    /// Never loses
    Perfect,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum SideArg {
    #[default]
    X,
    O,
    Random,
}

impl Args {
    /// The chosen design at power-on, with the clock of `base`.
    pub fn bench(&self, base: Config) -> anyhow::Result<Bench> {
        Ok(Bench::endless(if self.classic { base.classic() } else { base })?)
    }

    /// Sets the switches of that bench, and starts a game.
    pub fn start(&self, bench: Bench, watcher: Watcher) -> Session {
        match self.seed {
            Some(seed) => Session::new(bench, self.settings(), seed, watcher).repeatable(),
            None => Session::new(bench, self.settings(), fastrand::u64(..), watcher),
        }
    }

    fn settings(&self) -> Settings {
        let opponent = match self.opponent {
            OpponentArg::Human => Opponent::Human,
            OpponentArg::Random => Opponent::Random,
            OpponentArg::Casual => Opponent::Casual,
            OpponentArg::Perfect => Opponent::Perfect,
        };
        let seat = match self.side {
            SideArg::X => Seat::X,
            SideArg::O => Seat::O,
            SideArg::Random => Seat::CoinToss,
        };
        Settings { opponent, seat }
    }
}
