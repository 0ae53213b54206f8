use crate::devices::Key;
use crate::{Bench, Fpga, Imported};
use rust_hdl_bsp_basys3::CLOCK_HZ;
use rust_hdl_netlist::{Probe, Role, Vcd};
use std::io::{self, Write};

/// The signals that explain a design, from contact to verdict, by the ends of their paths.
const EXPLAINING: [&str; 18] = [
    "scanner.state.q",
    "scanner.pull_low",
    "scanner.wires_n",
    "scanner.rows_n",
    "scanner.key",
    "scanner.done",
    "debouncer.joined",
    "debouncer.key",
    "debouncer.repeats.q",
    "debouncer.locked.q",
    "debouncer.press",
    "sequencer.think",
    "engine.done",
    "control.action",
    "control.position",
    "control.o_to_move",
    "control.refused",
    "win_checker.winner",
];

/// Records a [`Bench`] as a VCD file: the keypad's contacts, the pins, and signals inside.
pub struct Waveform<W: Write> {
    vcd: Vcd<W>,
    /// The paths of the signals that a user's design is watched for.
    watched: Vec<String>,
}

impl<W: Write> Waveform<W> {
    /// With `all` it has every signal, and else those that follow a key press.
    pub fn new(out: W, bench: &Bench, all: bool) -> io::Result<Self> {
        let vcd = Vcd::new(
            out,
            bench.design().simulation(),
            "tictactoe",
            bench.config().timing.clock_hz(),
            |probe| match probe.role {
                Role::Constant => false,
                Role::Input | Role::Output | Role::InOut if probe.is_top => true,
                _ => all || EXPLAINING.iter().any(|end| probe.path.ends_with(end)),
            },
            &contact_names(),
        );
        vcd.map(|vcd| Self { vcd, watched: Vec::new() })
    }

    /// Call it after every cycle.
    pub fn cycle(&mut self, bench: &Bench) -> io::Result<()> {
        self.vcd.cycle(bench.design().simulation(), &closed_contacts(bench))
    }

    /// For a user's design. With `all` it has every signal, and else those of the top module. The
    /// clock is left out, since it changes 200 million times a second.
    ///
    /// From now on, the bench [watches](Bench::watch) those signals.
    pub fn of_imported(out: W, bench: &mut Bench<Imported>, all: bool) -> io::Result<Self> {
        let is_wanted = |probe: &Probe| {
            (all || probe.is_top) && !matches!(probe.role, Role::Constant | Role::Clock)
        };
        let design = bench.fpga();
        let probes = design.simulation().probes().iter();
        let (wires, watched): (Vec<_>, _) =
            probes.filter(|it| is_wanted(it)).map(|it| (it.wire, it.path.clone())).unzip();
        let contacts = if bench.parts().keypad { contact_names() } else { Vec::new() };
        let (simulation, top) = (design.simulation(), design.top());
        let vcd = Vcd::without_clock(out, simulation, top, CLOCK_HZ, is_wanted, &contacts)?;
        bench.watch(&wires);
        let mut waveform = Self { vcd, watched };
        waveform.step(bench).map(|()| waveform)
    }

    /// For a user's design, call this after every [`Bench::step`].
    pub fn step(&mut self, bench: &Bench<Imported>) -> io::Result<()> {
        self.vcd.changes(bench.cycle(), bench.fpga().simulation(), &closed_contacts(bench))
    }

    /// The signals of a user's design that changed too often for every change to be recorded.
    pub fn sampled(&self, bench: &Bench<Imported>) -> Vec<String> {
        let signals = self.watched.iter().zip(bench.fpga().watched());
        signals.filter(|(_, it)| it.is_sampled).map(|(path, _)| path.clone()).collect()
    }
}

fn contact_names() -> Vec<String> {
    let name = |key: Key| match key.legend() {
        '*' => "keypad.key_star".into(),
        '#' => "keypad.key_hash".into(),
        legend => format!("keypad.key_{legend}"),
    };
    Key::all().map(name).collect()
}

fn closed_contacts(bench: &Bench<impl Fpga>) -> [bool; 16] {
    std::array::from_fn(|key| bench.contacts().keys() >> key & 1 == 1)
}
