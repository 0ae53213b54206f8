//! Blinks the LED above each switch that is up: a whole design, simulated and exported.
//!
//! `cargo run --example blinky` prints the Verilog (top module `top`). With `-- xdc` it prints the
//! constraints, and with `-- simulate` the LEDs over two seconds.

use rust_hdl::prelude::*;
use rust_hdl_bsp_basys3::{CLOCK_HZ, OutputPad, SOURCES, Synchroniser, pins, xdc};
use rust_hdl_netlist::Netlist;
use std::error::Error;

/// Blinks the LED above each switch that is up, once a second.
#[derive(LogicBlock)]
struct Blinky {
    clk: Signal<In, Clock>,
    sw: Signal<In, Bits<16>>,
    led: Signal<Out, Bits<16>>,
    switches: Synchroniser<Bits<16>>,
    /// Counts the cycles of half a second.
    count: DFF<Bits<26>>,
    last_count: Constant<Bits<26>>,
    lit: DFF<Bit>,
    leds: OutputPad<Bits<16>>,
}

impl Blinky {
    fn new(clock_hz: u64) -> Self {
        Self {
            clk: pins::clock(clock_hz),
            sw: pins::switches(),
            led: pins::leds(),
            switches: Synchroniser::new(0.into()),
            count: DFF::default(),
            last_count: Constant::new(bits(clock_hz / 2 - 1)),
            lit: DFF::default(),
            leds: OutputPad::new(0.into()),
        }
    }
}

impl Logic for Blinky {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk, count, lit, leds);
        clock!(self, clk, switches);
        self.switches.pin.next = self.sw.val();
        self.count.d.next = self.count.q.val() + 1;
        if self.count.q.val() == self.last_count.val() {
            self.count.d.next = 0.into();
            self.lit.d.next = !self.lit.q.val();
        }
        self.leds.d.next = 0.into();
        if self.lit.q.val() {
            self.leds.d.next = self.switches.synchronised.val();
        }
        self.led.next = self.leds.q.val();
    }
}

fn verilog() -> Result<String, rust_hdl_netlist::Error> {
    let netlist = Netlist::new(&Blinky::new(CLOCK_HZ))?;
    let verilog = netlist.verilog("top").with_sources(SOURCES);
    Ok(verilog.with_sources([include_str!("blinky.rs")]).to_string())
}

/// Each change of the LEDs. With a clock of 1 kHz, a cycle is a millisecond.
fn simulate(switches: u64) -> Result<String, rust_hdl_netlist::Error> {
    let mut simulation = Netlist::new(&Blinky::new(1_000))?.simulation();
    let (sw, led) = (simulation.wire("sw")?, simulation.wire("led")?);
    simulation.set(sw, switches);
    let (mut changes, mut shown) = (String::new(), None);
    for ms in 0..2_000 {
        let leds = simulation.get(led);
        if shown.replace(leds) != Some(leds) {
            changes += &format!("{ms:4} ms  led = {leds:016b}\n");
        }
        simulation.tick();
    }
    Ok(changes)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = match std::env::args().nth(1).as_deref() {
        None => verilog()?,
        Some("xdc") => xdc(&Blinky::new(CLOCK_HZ))?,
        Some("simulate") => simulate(0b101)?,
        Some(_) => return Err("give xdc, simulate, or nothing for the Verilog".into()),
    };
    print!("{text}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_blinks_as_the_readme_shows() {
        let changes = simulate(0b101).unwrap();
        assert!(changes.contains(" 501 ms  led = 0000000000000101\n1001 ms"));
        assert!(include_str!("../README.md").contains(&format!("```text\n{changes}```")));
    }

    #[test]
    fn the_export_is_for_the_boards_clock_and_pins() {
        assert!(verilog().unwrap().contains(&format!("LAST_COUNT = 26'h{:x};", 49_999_999)));
        assert_eq!(xdc(&Blinky::new(CLOCK_HZ)).unwrap().matches("PACKAGE_PIN").count(), 33);
    }

    #[test]
    #[ignore = "needs Verilator"]
    fn the_verilog_passes_lint() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("top.v");
        std::fs::write(&file, verilog().unwrap()).unwrap();
        let mut verilator = std::process::Command::new("verilator");
        verilator.args(["--lint-only", "-Wall", "-Wno-DECLFILENAME"]).arg(file);
        assert!(verilator.status().unwrap().success());
    }
}
