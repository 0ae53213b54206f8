//! Both tops, seen only through their pins, against the model.

#[path = "../support/mod.rs"]
mod support;

mod display;
mod keypad;
mod learning;
mod original_faults;
mod panel;
mod product;
mod serial;
mod simulators;
mod vga;

use firmware_model::Settings;
use tictactoe::{Bench, Config};
use tictactoe_hdl::Timing;

fn at_clock(config: Config, hz: u64) -> Config {
    Config { timing: Timing::new(hz).unwrap(), ..config }
}

/// Runs until the console has been silent for three frames, and returns what it printed.
fn drain(bench: &mut Bench) -> String {
    let mut text = String::new();
    loop {
        bench.run(30 * bench.config().timing.cycles_per_bit());
        match bench.terminal.take_text() {
            more if more.is_empty() => return text,
            more => text += &more,
        }
    }
}

/// The full design at the live clock, after its welcome, with these settings.
fn greeted(settings: Settings) -> Bench {
    static GREETED: std::sync::LazyLock<Bench> = std::sync::LazyLock::new(|| {
        let mut bench = Bench::new(Config::LIVE);
        drain(&mut bench);
        bench
    });
    let mut bench = GREETED.clone();
    bench.set_switches(0xf, settings.switches());
    bench.run_ms(30.0);
    bench
}
