//! `tictactoe trace --design`

use super::{DEFAULT_MOVES, create, parse_moves, within_limit};
use crate::output::{BadInput, shown, warn};
use crate::{design, script};
use anyhow::{Context, anyhow, ensure};
use std::io::{self, Write};
use std::path::Path;
use tictactoe::Waveform;
use tictactoe::devices::{Button, Key};
use tictactoe_bench::{Bench, Imported, Parts};
use tictactoe_lab::{Gesture, Playback};
use tictactoe_toolchain::DesignPaths;

/// The recording stops after so many changes. That is some tens of megabytes.
const MAX_STEPS: u64 = 2_000_000;
/// It also stops after so many cycles that could not be skipped. That is some tens of seconds.
const MAX_EVALUATED: u64 = 100_000_000;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub design: design::Own,
    #[command(flatten)]
    keypad: design::Keypad,
    #[command(flatten)]
    serial: design::Serial,
    /// Text for the serial port of your design, sent after the moves
    #[arg(long, value_name = "TEXT", requires = "own_design")]
    send: Option<String>,
}

/// What to record, and where.
pub struct Recording<'a> {
    pub words: &'a [String],
    pub script: script::Args,
    pub watching_ms: f64,
    pub all: bool,
    pub out: &'a Path,
}

impl Args {
    pub fn record(&self, paths: &DesignPaths, recording: Recording) -> anyhow::Result<()> {
        let Recording { words, script, watching_ms, all, out } = recording;
        let mut gestures = parse_gestures(words, script)?;
        let design = design::load(paths)?;
        let circuit = Imported::new(&design.circuit, &design.pinout.bindings);
        let circuit = circuit.map_err(|finding| anyhow!("{finding}"))?;
        let mut bench = Bench::with_circuit(circuit, self.keypad.wiring(), self.serial.baud);
        if words.is_empty() && bench.parts().keypad {
            gestures = parse_gestures(&[DEFAULT_MOVES.into()], script::Args::default())?;
        }
        let text = self.send.as_deref().unwrap_or_default();
        check_parts(&gestures, text, bench.parts())?;
        let playback = Playback::new(&bench, &gestures, text.as_bytes(), watching_ms);
        write(playback, &mut bench, all, out)
            .with_context(|| format!("cannot write {}", shown(out)))?;
        bench.warnings().iter().for_each(|warning| warn(warning));
        bench.fpga().simulation().unsettled().map_or(Ok(()), |finding| Err(anyhow!("{finding}")))
    }
}

/// The words of `play`, and the names of the other keys, the buttons and the switches.
fn parse_gestures(words: &[String], script: script::Args) -> anyhow::Result<Vec<Gesture>> {
    let (mut gestures, mut moves) = (Vec::new(), Vec::new());
    for word in words.iter().flat_map(|words| words.split_inclusive(char::is_whitespace)) {
        let Some(gesture) = named(word, script) else {
            moves.push(word);
            continue;
        };
        gestures.extend(keys(&std::mem::take(&mut moves), script)?);
        gestures.push(gesture);
    }
    gestures.extend(keys(&moves, script)?);
    within_limit(gestures)
}

fn keys(words: &[&str], script: script::Args) -> anyhow::Result<Vec<Gesture>> {
    parse_moves(&words.join(" "), script).map_err(|error| {
        let others = "Your own design also takes 0, *, #, btnC, btnU, btnL, btnR, btnD, and sw0 to \
                      sw15, each as a word of its own.";
        BadInput(format!("{error}. {others}")).into()
    })
}

fn named(word: &str, script: script::Args) -> Option<Gesture> {
    let word = word.trim().trim_end_matches([',', ';']).to_ascii_lowercase();
    let is_named = |button: &Button| button.port().name().eq_ignore_ascii_case(&word);
    match word.strip_prefix("sw") {
        Some(number) => {
            number.trim_matches(['[', ']']).parse().ok().filter(|&it| it < 16).map(Gesture::Flip)
        }
        None if word == "0" && script.has_coordinates() => None,
        None if ["0", "*", "#"].contains(&word.as_str()) => {
            word.parse().ok().and_then(Key::with_legend).map(Gesture::Key)
        }
        None => Button::ALL.into_iter().find(is_named).map(Gesture::Button),
    }
}

fn check_parts(gestures: &[Gesture], text: &str, parts: Parts) -> anyhow::Result<()> {
    let mut missing = gestures.iter().filter_map(|&gesture| match gesture {
        Gesture::Key(_) if !parts.keypad => Some("a keypad".into()),
        Gesture::Button(it) if parts.buttons >> it as u8 & 1 == 0 => Some(it.port().name().into()),
        Gesture::Flip(number) if parts.switches >> number & 1 == 0 => Some(format!("sw{number}")),
        _ => None,
    });
    let serial = || (!text.is_empty() && !parts.serial).then(|| "the serial port".into());
    let missing: Option<String> = missing.next().or_else(serial);
    let remedy =
        |part| format!("the design has no port for {part}; leave it out, or add it to the XDC");
    ensure!(missing.is_none(), BadInput(remedy(missing.unwrap_or_default())));
    Ok(())
}

fn write(
    mut playback: Playback,
    bench: &mut Bench<Imported>,
    all: bool,
    out: &Path,
) -> io::Result<()> {
    let mut file = create(out, "your design, at 100 MHz. The clock itself is left out")?;
    let mut waveform = Waveform::of_imported(&mut file, bench, all)?;
    for steps in 1.. {
        if !playback.step(bench) || bench.fpga().simulation().unsettled().is_some() {
            break;
        }
        waveform.step(bench)?;
        if steps == MAX_STEPS || bench.fpga().simulation().evaluated() > MAX_EVALUATED {
            let ms = bench.cycle() / bench.cycles_in(1.0);
            warn(&format!(
                "the recording stops after {ms} ms, since the design changes so often. To watch it \
                 for longer, use `tictactoe serve --design`."
            ));
            break;
        }
    }
    let sampled = waveform.sampled(bench);
    if !sampled.is_empty() {
        let _ = writeln!(
            io::stderr(),
            "These signals change too often to follow. The file has their values only at the moments \
             when another signal changes: {}",
            shown(sampled.join(", "))
        );
    }
    file.flush()
}
