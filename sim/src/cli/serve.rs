//! `tictactoe serve`: the bench in a browser.

use crate::design;
use crate::output::warn;
use anyhow::{Context, anyhow};
use std::io::{self, ErrorKind, Write};
use std::net::Ipv4Addr;
use std::sync::Arc;
use tictactoe::{Bench, Config};
use tictactoe_web::server::{connection, http, site};
use tokio::net::TcpListener;
use tokio::sync::Notify;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe serve
  tictactoe serve --port 0 --no-open
  tictactoe serve --classic --keypad pmod-kypd --pmod JB")]
pub struct Args {
    /// The port to listen on, on this computer only; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8033)]
    port: u16,
    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    design: design::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(serve(args))
}

async fn serve(args: Args) -> anyhow::Result<()> {
    let boards = connection::Boards::new(Bench::endless(args.design.config(Config::REAL_TIME))?);
    let listener = listen(args.port).await?;
    let stop = Arc::new(Notify::new());
    let stopper = Arc::clone(&stop);
    ctrlc::set_handler(move || stopper.notify_one()).context("cannot watch for Ctrl-C")?;

    let url = format!("http://{}/", listener.local_addr()?);
    let greeting = format!(
        "The virtual Basys 3 is at {url}\nEach tab has its own board, up to {}. Ctrl-C stops it.\n",
        connection::MAX_BOARDS
    );
    io::stdout().write_all(greeting.as_bytes())?;
    if !args.no_open {
        // Some launchers return only when the browser is closed.
        std::thread::spawn(move || {
            if open::that(&url).is_err() {
                warn(&format!("cannot start a browser; open {url} in one yourself"));
            }
        });
    }

    tokio::select! {
        never = http::serve(listener, site::router(boards)) => never,
        () = stop.notified() => Ok(()),
    }
}

async fn listen(port: u16) -> anyhow::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => format!("port {port} is in use by another program"),
            _ => format!("cannot listen on port {port}: {error}"),
        };
        anyhow!("{cause}; choose another with --port, or a free one with --port 0")
    })
}
