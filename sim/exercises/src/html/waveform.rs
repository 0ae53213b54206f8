//! The signals round the first wrong moment, as SVG.

use super::escaped;
use crate::mismatch::Lane;
use crate::report::Evidence;
use std::ops::Range;

/// Sizes, in pixels.
const LEFT: f64 = 150.0;
const PLOT: f64 = 720.0;
const ROW: f64 = 32.0;
const TOP: f64 = 8.0;
const HEIGHT: f64 = 20.0;
const LETTER: f64 = 7.3;
/// The clock is drawn if there are at most this many cycles.
const MOST_CYCLES: u64 = 64;
/// More changes than this in one lane could not be told apart.
const MOST_CHANGES: usize = 700;

struct Scale(Range<u64>);

impl Scale {
    fn x(&self, cycle: u64) -> f64 {
        let Range { start, end } = self.0;
        LEFT + PLOT * (cycle.clamp(start, end) - start) as f64 / (end - start) as f64
    }

    /// Where these cycles start and end. The shortest pulse is still wide enough to see.
    fn span(&self, cycles: &Range<u64>, least: f64) -> (f64, f64) {
        (self.x(cycles.start), self.x(cycles.end).max(self.x(cycles.start) + least))
    }
}

pub fn svg(Evidence { clock, context, wave, .. }: &Evidence) -> String {
    let scale = Scale(wave.shown.clone());
    let cycles = wave.shown.end - wave.shown.start;
    let mut rows = Vec::new();
    if cycles <= MOST_CYCLES {
        // Each cycle starts with a rising edge.
        let half = PLOT / cycles as f64 / 2.0;
        let beats = format!("h{half:.1}v{HEIGHT}h{half:.1}v-{HEIGHT}").repeat(cycles as usize);
        rows.push(("", "clk".to_owned(), format!("<path d=\"M{LEFT} 0{beats}\"/>")));
    }
    rows.extend(context.iter().map(|(name, runs)| ("", name.clone(), lane(runs, &scale))));
    rows.push(("expected", format!("{}, expected", wave.signal), lane(&wave.expected, &scale)));
    rows.push(("got", format!("{}, got", wave.signal), lane(&wave.got, &scale)));

    let bottom = TOP + ROW * rows.len() as f64;
    let (from, to) = scale.span(&wave.wrong, 8.0);
    let mut shapes = format!(
        "<rect class=\"wrong\" x=\"{:.1}\" width=\"{:.1}\" height=\"{bottom}\"/>\n",
        from - 2.0,
        to - from + 2.0
    );
    for (index, (class, name, drawing)) in rows.iter().enumerate() {
        shapes += &format!(
            "<g class=\"lane {class}\" transform=\"translate(0 {})\">\
             <text class=\"name\" x=\"{}\" y=\"{}\">{}</text>{drawing}</g>\n",
            TOP + ROW * index as f64,
            LEFT - 8.0,
            HEIGHT / 2.0,
            escaped(name)
        );
    }
    let step = (0..19).flat_map(|power| [1, 2, 5].map(|it| it * 10_u64.pow(power)));
    let step = step.into_iter().find(|step| cycles / step <= 8).unwrap_or(cycles);
    let ticks =
        std::iter::successors(Some(wave.shown.start.next_multiple_of(step)), |it| Some(it + step));
    for cycle in ticks.take_while(|&cycle| cycle <= wave.shown.end) {
        let label =
            if cycles <= MOST_CYCLES { format!("cycle {cycle}") } else { clock.time(cycle) };
        shapes += &format!(
            "<g class=\"tick\" transform=\"translate({:.1})\"><path d=\"M0 0V{bottom}\"/>\
             <text y=\"{}\">{label}</text></g>\n",
            scale.x(cycle),
            bottom + 10.0
        );
    }
    format!(
        "<svg role=\"img\" aria-label=\"The expected {} above the one that came\" \
         viewBox=\"0 0 {} {}\">\n{shapes}</svg>",
        escaped(&wave.signal),
        LEFT + PLOT + 36.0,
        bottom + 22.0
    )
}

/// One bit is drawn as a level, and anything else as boxes with the value in them.
fn lane(runs: &Lane, scale: &Scale) -> String {
    let is_shown = |cycles: &Range<u64>| cycles.end > scale.0.start && cycles.start < scale.0.end;
    let mut runs: Vec<_> = runs.iter().filter(|(cycles, _)| is_shown(cycles)).collect();
    let too_many = (scale.0.clone(), "changes too often to draw".into());
    if runs.len() > MOST_CHANGES {
        runs = vec![&too_many];
    }
    let height = |value: &str| match value {
        "1" | "on" => Some(0.0),
        "z" => Some(HEIGHT / 2.0),
        "0" | "off" => Some(HEIGHT),
        _ => None,
    };
    let is_level = runs.iter().all(|(_, value)| height(value).is_some());
    let (mut path, mut labels, mut last_end) = (String::new(), String::new(), None);
    for (cycles, value) in runs {
        let (from, to) = scale.span(cycles, 1.5);
        let room = to - from - 6.0 - LETTER * value.len() as f64;
        let (mut x, mut y) = ((from + to) / 2.0, HEIGHT / 2.0);
        if let Some(level) = height(value).filter(|_| is_level) {
            let pen = if last_end.replace(cycles.end) == Some(cycles.start) { 'L' } else { 'M' };
            path += &format!("{pen}{from:.1} {level}H{to:.1}");
            y -= if value == "z" { 7.0 } else { 0.0 };
        } else {
            path += &format!("M{from:.1} 0H{to:.1}V{HEIGHT}H{from:.1}z");
        }
        // The value of a short pulse stands beside it.
        let is_pulse = !is_level && room < 0.0 && value.len() <= 2 && value != "0";
        x += if is_pulse { 12.0 } else { 0.0 };
        if room >= 0.0 || is_pulse {
            labels += &format!("<text x=\"{x:.1}\" y=\"{y}\">{}</text>", escaped(value));
        }
    }
    format!("<path d=\"{path}\"/>{labels}")
}
