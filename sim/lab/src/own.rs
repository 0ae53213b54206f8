//! A user's own design in the lab. It has no probes, but any of its signals can be recorded.

use crate::protocol::{OwnDesign, Signal, SignalTrace, Strip};
use crate::scope::{LowWires, Scope, Shown};
use crate::story::INVITATION;
use crate::touch::Touch;
use std::sync::Arc;
use tictactoe_bench::devices::{Contact, Frame, Monitor};
use tictactoe_bench::{Bench, Imported, Patch};

const MAX_SIGNALS: usize = 8;
/// The cycles in one step. It grows while the design only counts, and so steps are cheap.
const STEPS: std::ops::RangeInclusive<u64> = 1 << 10..=1 << 17;
/// An LED that was on in the last one or two of these periods looks lit, as a dimmed one does.
const GLOW_MS: f64 = 10.0;

pub struct Own {
    pub bench: Bench<Imported>,
    watched: Vec<Signal>,
    longest_step: u64,
    touch: Option<Touch>,
    /// The word for what was done to the wires, if that came after the last touch.
    rewired: Option<&'static str>,
    /// The LEDs that were on in this period, and in the one before; and when this one ends.
    glow: ([u16; 2], u64),
    screen: Option<Arc<Frame>>,
}

impl Own {
    pub fn new(mut bench: Bench<Imported>) -> Self {
        bench.monitor = bench.parts().vga.then(Monitor::default);
        Self {
            bench,
            watched: Vec::new(),
            longest_step: *STEPS.start(),
            touch: None,
            rewired: None,
            glow: Default::default(),
            screen: None,
        }
    }

    /// Runs 1 to `most` cycles.
    pub fn step(&mut self, most: u64, scope: &mut Scope) -> LowWires {
        let (began, evaluated, before) =
            (self.bench.cycle(), self.evaluated(), self.bench.outputs());
        let most = if self.watched.is_empty() { most } else { most.min(scope.longest_step()) };
        let cycles = self.bench.step(most.min(self.longest_step));
        if 16 * (self.evaluated() - evaluated) > cycles.max(*STEPS.start()) {
            self.longest_step = *STEPS.start();
        } else if cycles == self.longest_step {
            self.longest_step = (2 * cycles).min(*STEPS.end());
        }

        let wires =
            LowWires { pulled: before.ja_pulled_low, held: self.bench.inputs().ja_held_low };
        if let Some(Contact::Key(key)) = scope.record(&self.bench, wires, &self.values()) {
            self.touch = Some(Touch::new(key, began, self.bench.cycles_in(1.0)));
            self.rewired = None;
        }
        if let Some(touch) = &mut self.touch {
            touch.follow(began, self.bench.contacts().keys());
        }
        let (lit, period_ends) = &mut self.glow;
        if began >= *period_ends {
            (*lit, *period_ends) = ([0, lit[0]], began + self.bench.cycles_in(GLOW_MS));
        }
        lit[0] |= before.leds;
        wires
    }

    /// The cycles that could not be skipped so far.
    pub fn evaluated(&self) -> u64 {
        self.bench.fpga().simulation().evaluated()
    }

    /// Why the design cannot run on, if it cannot.
    pub fn breakdown(&self) -> Option<String> {
        self.bench.fpga().simulation().unsettled().map(ToString::to_string)
    }

    /// Records these signals from now on.
    pub fn watch(&mut self, names: &[String], scope: &mut Scope) -> Result<(), String> {
        if names.len() > MAX_SIGNALS {
            return Err(format!("The strip shows up to {MAX_SIGNALS} signals. Remove one first."));
        }
        let (mut wires, mut watched) = (Vec::new(), Vec::new());
        for name in names {
            let probes = self.bench.fpga().simulation().probes();
            let probe = probes.iter().find(|probe| probe.path == name.trim()).ok_or_else(|| {
                format!("The design has no signal {name:?}. Choose one from the list.")
            })?;
            wires.push(probe.wire);
            watched.push(Signal { name: probe.path.clone(), width: probe.width });
        }
        self.bench.watch(&wires);
        self.watched = watched;
        scope.change_signals(&self.bench, &self.values());
        Ok(())
    }

    pub fn rewired(&mut self, how: &'static str) {
        self.rewired = Some(how);
    }

    pub fn leds(&self) -> u16 {
        self.glow.0[0] | self.glow.0[1] | self.bench.outputs().leds
    }

    pub fn tell(&self) -> String {
        match (self.rewired, &self.touch) {
            (Some(how), _) => format!("{how}. Try a key, and see what your design makes of it."),
            (_, Some(touch)) if self.watched.is_empty() => {
                format!(
                    "{}. Add one of your signals, to see what the design made of it.",
                    touch.tell()
                )
            }
            (_, Some(touch)) => format!("{}.", touch.tell()),
            _ if self.bench.parts().keypad => INVITATION.into(),
            _ => "Add a signal, then press a button or move a switch to record it.".into(),
        }
    }

    pub fn describe(&self) -> OwnDesign {
        let design = self.bench.fpga();
        let probes = design.simulation().probes().iter();
        OwnDesign {
            top: design.top().into(),
            signals: probes.map(|it| Signal { name: it.path.clone(), width: it.width }).collect(),
            ports: design.port_names().map(|(pin, name)| (pin.to_string(), name.into())).collect(),
        }
    }

    pub fn strip(&self, Shown { strip, signals }: Shown) -> Strip {
        let watched = self.watched.iter().zip(self.bench.fpga().watched());
        let traces = watched.zip(signals).map(|((signal, watched), changes)| SignalTrace {
            signal: signal.clone(),
            changes: changes.into_iter().map(|(at, value)| (at, format!("{value:x}"))).collect(),
            sampled: watched.is_sampled,
        });
        Strip { signals: traces.collect(), ..strip }
    }

    /// The monitor's picture, if a frame has been finished that differs from the one before.
    pub fn next_patch(&mut self) -> Option<Patch> {
        let frame = Arc::new(self.bench.monitor.as_mut()?.take_frame()?);
        let is_new = self.screen.replace(frame.clone()).is_none_or(|before| before != frame);
        is_new.then_some(Patch { x: 0, y: 0, pixels: frame })
    }

    fn values(&self) -> Vec<u64> {
        self.bench.fpga().watched().iter().map(|watched| watched.value).collect()
    }
}
