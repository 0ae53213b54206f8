use crate::Bench;
use crate::devices::Key;
use rust_hdl_netlist::{Role, Vcd};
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
pub struct Waveform<W: Write>(Vcd<W>);

impl<W: Write> Waveform<W> {
    /// With `all` it has every signal, and else those that follow a key press.
    pub fn new(out: W, bench: &Bench, all: bool) -> io::Result<Self> {
        let contacts = Key::all().map(|key| match key.legend() {
            '*' => "keypad.key_star".into(),
            '#' => "keypad.key_hash".into(),
            legend => format!("keypad.key_{legend}"),
        });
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
            &contacts.collect::<Vec<_>>(),
        );
        vcd.map(Self)
    }

    /// Call it after every cycle.
    pub fn cycle(&mut self, bench: &Bench) -> io::Result<()> {
        let closed: [bool; 16] = std::array::from_fn(|key| bench.contacts().keys() >> key & 1 == 1);
        self.0.cycle(bench.design().simulation(), &closed)
    }
}
