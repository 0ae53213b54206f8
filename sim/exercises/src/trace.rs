//! What a design's outputs did during one case.

use crate::case::{Mismatch, Verdict};
use std::ops::Range;

/// The outputs just before each rising edge: sample n has seen n edges since its case began.
pub struct Trace<'a> {
    pub watched: &'a [(&'a str, usize)],
    /// In order: a cycle since power-on, and the watched bits from then on, each 0, 1, x or z.
    pub changes: &'a [(usize, String)],
    /// The case's cycles since power-on.
    pub span: Range<usize>,
    pub clock_hz: usize,
}

impl Trace<'_> {
    pub fn whole(&self) -> Range<usize> {
        0..self.span.len()
    }

    pub fn milliseconds(&self, cycles: usize) -> f64 {
        cycles as f64 * 1000.0 / self.clock_hz as f64
    }

    /// A watched value in each of these cycles of the case. An X or a Z is a failure.
    pub fn values(&self, name: &str, cycles: Range<usize>) -> Verdict<Vec<u32>> {
        let field = self.field(name);
        let (start, end) = (self.span.start + cycles.start, self.span.start + cycles.end);
        let first = self.changes.partition_point(|&(cycle, _)| cycle <= start).saturating_sub(1);
        let mut values = Vec::with_capacity(cycles.len());
        for (index, (_, bits)) in self.changes.iter().enumerate().skip(first) {
            let bits = &bits[field.clone()];
            let value = u32::from_str_radix(bits, 2).map_err(|_| unknown(name, bits))?;
            let until = self.changes.get(index + 1).map_or(end, |&(next, _)| next.min(end));
            values.resize(until - start, value);
            if until == end {
                break;
            }
        }
        Ok(values)
    }

    fn field(&self, name: &str) -> Range<usize> {
        let mut start = 0;
        for &(watched, width) in self.watched {
            if watched == name {
                return start..start + width;
            }
            start += width;
        }
        unreachable!("a judge asked for {name}, which its bench does not report")
    }
}

fn unknown(name: &str, bits: &str) -> Mismatch {
    let (problem, hint) = if bits.contains('x') {
        (
            "is unknown (X)",
            "Give each register a power-on value, as in `reg [1:0] state = 0;`. Two drivers, or an \
             index past the end of a vector, also make an X.",
        )
    } else {
        ("is not driven (Z)", "Assign every bit of it, and check the spelling of its name.")
    };
    let got = format!("{name} = {}'b{bits}", bits.len());
    let mismatch = Mismatch::new(format!("`{name}` {problem}"), "0 or 1 in every bit", got);
    Mismatch { unknown: true, ..mismatch.hint(hint) }
}
