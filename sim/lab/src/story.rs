//! The lab's sentence. It is about the last thing that happened to the keypad, and is derived
//! from that thing itself, whatever the strip shows.

use crate::press::Press;
use crate::scope::Sample;
use crate::status::legend;
use tictactoe_bench::devices::Key;
use tictactoe_bench::{Bench, Probes, Variant};

enum Topic {
    Invitation,
    Press(Press),
    /// With the word for what was done to the wires.
    Wires(&'static str),
    Lesson,
}

pub struct Story {
    topic: Topic,
    /// The last cycle's.
    probes: Probes,
}

impl Story {
    pub fn new(bench: &Bench) -> Self {
        Self { topic: Topic::Invitation, probes: bench.design().probes() }
    }

    /// A key has closed after a quiet time.
    pub fn begin_press(&mut self, key: Key, bench: &Bench) {
        self.topic = Topic::Press(Press::new(key, bench.cycles_in(1.0), knows_wiring(bench)));
    }

    pub fn rewired(&mut self, how: &'static str) {
        self.topic = Topic::Wires(how);
    }

    /// Call it in every cycle.
    pub fn follow(&mut self, sample: &Sample, probes: &Probes) {
        if let Topic::Press(press) = &mut self.topic {
            press.follow(sample, &self.probes, probes);
        }
        if probes.wanted_key != self.probes.wanted_key
            && !matches!(&self.topic, Topic::Press(press) if press.is_being_decoded())
        {
            self.topic = Topic::Lesson;
        }
        self.probes = *probes;
    }

    pub fn tell(&self, bench: &Bench) -> String {
        let is_classic = bench.config().variant == Variant::Classic;
        let wiring = || match (knows_wiring(bench), is_classic) {
            (true, _) => "The design knows this wiring.",
            (false, true) => {
                "The classic design cannot learn this wiring: try a key, then Straighten."
            }
            (false, false) => {
                "The design expects another wiring, so it needs to learn: press Learn."
            }
        };
        match &self.topic {
            Topic::Invitation => {
                "Press a key to record it. Pause first, and you can step through the press.".into()
            }
            Topic::Press(press) if press.ended_lesson() && !press.is_being_decoded() => {
                format!("{} The lesson is complete. {}", press.tell(is_classic), wiring())
            }
            Topic::Press(press) => press.tell(is_classic),
            Topic::Wires(how) => format!("{how}. {}", wiring()),
            Topic::Lesson => match legend(self.probes.wanted_key) {
                Some(key) => format!("The lesson asks for key {key}."),
                None => format!("The lesson is over. {}", wiring()),
            },
        }
    }
}

/// Whether the keypad is plugged in as the design believes.
pub fn knows_wiring(bench: &Bench) -> bool {
    match bench.config().variant {
        Variant::Classic => bench.keypad.wiring == bench.config().wiring,
        Variant::Full => bench.keypad.wiring.encode().to_u32() == bench.design().probes().wiring,
    }
}
