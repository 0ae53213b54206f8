//! The display as an eye sees it: what is lit for a fair share of the time.

use crate::case::{Mismatch, Verdict};
use crate::trace::Trace;
use firmware_model::display::{self, Moment};
use firmware_model::{Cell, Position};
use std::array;
use std::ops::Range;
use tictactoe_bench::{Outputs, devices::Exposure};

/// The slowest clock in which both 100 µs and 125 µs are whole cycles.
pub const CLOCK_HZ: usize = 40_000;
/// Cycles in a millisecond.
pub const MS: usize = CLOCK_HZ / 1000;
/// The eye takes this in as one picture. It holds two of the slowest refreshes.
pub const GLANCE: usize = 32 * MS;
/// How long the display may lag the game.
pub const LAG: usize = 20 * MS;
/// Holds a whole phase of the slowest blink, wherever it starts.
pub const BLINK: usize = 22 * GLANCE;
/// After the end of a game: until when the verdict is sure to show, and when the board is.
pub const VERDICT_UNTIL: usize = 800 * MS;
pub const FINAL_BOARD: Range<usize> = 1200 * MS + LAG..1600 * MS;

/// The lit segments of each digit, from the left, with a in bit 0.
type Picture = [u8; 4];

/// Watches these cycles, in which the display must show the position, or else its verdict.
pub fn watch(trace: &Trace, cycles: Range<usize>, position: Position, verdict: bool) -> Verdict {
    let (seg, an) = (trace.values("seg", cycles.clone())?, trace.values("an", cycles)?);
    judge_refresh(trace, &an)?;
    let [dark, lit] = [false, true].map(|noughts_lit| {
        display::game(position, Moment { noughts_lit, verdict_due: verdict, refusal: false })
    });
    let glances = seg.chunks_exact(GLANCE).zip(an.chunks_exact(GLANCE));
    let pictures: Vec<Picture> = glances.map(|(seg, an)| glance(seg, an)).collect();
    let fits = |seen: Picture| (0..4).all(|i| seen[i] & !lit[i] == 0 && dark[i] & !seen[i] == 0);
    if let Some(&seen) = pictures.iter().find(|&&seen| !fits(seen)) {
        let problem = match (position.outcome(), verdict) {
            (None, _) => "the display is wrong",
            (_, true) => "the display does not show the verdict",
            (_, false) => "the display does not show the final board, a second after the verdict",
        };
        let mismatch = Mismatch::new(problem, drawn(lit), drawn(seen));
        return Err(Mismatch { hint: diagnosis(seen, fits).map(String::from), ..mismatch });
    }
    for cell in Cell::all() {
        let (digit, segment) = (1 + cell.index() % 3, [0x01, 0x40, 0x08][cell.index() / 3]);
        if (lit[digit] ^ dark[digit]) & segment != 0 {
            let shown: Vec<bool> = pictures.iter().map(|seen| seen[digit] & segment != 0).collect();
            judge_blink(cell, &shown)?;
        }
    }
    Ok(())
}

fn glance(seg: &[u32], an: &[u32]) -> Picture {
    let mut exposure = Exposure::default();
    for (&seg, &an) in seg.iter().zip(an) {
        let (cathodes_n, anodes_n) = (0x80 | seg as u8, an as u8);
        exposure.add(1, Outputs { cathodes_n, anodes_n, ..Outputs::IDLE });
    }
    exposure.digits()
}

/// Goes by the leftmost digit, the only one that is lit throughout a game.
fn judge_refresh(trace: &Trace, an: &[u32]) -> Verdict {
    let starts: Vec<usize> = (1..an.len()).filter(|&i| an[i - 1] & !an[i] & 8 != 0).collect();
    let mut periods = starts.windows(2).map(|pair| pair[1] - pair[0]);
    // A divider that counts one cycle too many is right at the board's clock.
    let Some(period) = periods.find(|period| !(MS..=17 * MS).contains(period)) else {
        return Ok(());
    };
    let problem = if period < MS {
        "the digits change too quickly for their drivers, and would smear"
    } else {
        "the display flickers"
    };
    let got = format!("after {} ms", trace.milliseconds(period));
    let mismatch = Mismatch::new(problem, "an[3] low again after 1 to 16 ms", got);
    Err(mismatch.hint(format!("Work the time out from CLOCK_HZ, which is {CLOCK_HZ} here.")))
}

/// A phase of 200 to 300 ms fills 5 to 11 glances; a dark one at most 10.
fn judge_blink(cell: Cell, shown: &[bool]) -> Verdict {
    let phases: Vec<&[bool]> = shown.chunk_by(bool::eq).collect();
    for (index, phase) in phases.iter().enumerate() {
        let is_whole = index > 0 && index + 1 < phases.len();
        let (state, longest) = if phase[0] { ("on", 11) } else { ("off", 10) };
        if phase.len() > longest || (is_whole && phase.len() < 5) {
            let measure = if is_whole { "about" } else { "at least" };
            let mismatch = Mismatch::new(
                format!("O's mark in cell {cell} does not blink as it should"),
                "250 ms on, 250 ms off",
                format!("{state} for {measure} {} ms", phase.len() * GLANCE / MS),
            );
            return Err(mismatch.hint(match (phases.len(), phase[0]) {
                (1, true) => "It looks like X's. Is O's mark, 10, stored or shown as 01?".into(),
                _ => format!("Work the time out from CLOCK_HZ, which is {CLOCK_HZ} here."),
            }));
        }
    }
    Ok(())
}

/// Names the usual mistake whose undoing makes the picture fit.
fn diagnosis(seen: Picture, fits: impl Fn(Picture) -> bool) -> Option<&'static str> {
    let from = |order: [usize; 4]| order.map(|digit| seen[digit]);
    let flipped = |digit: u8| digit & !0x09 | (digit & 0x01) << 3 | (digit & 0x08) >> 3;
    let shifted = "The segments come one digit late or early: seg must change together with an.";
    // With one digit lit, a shift to the far end looks the same.
    let reversed = "The digits are in reverse order, or the segments come one digit late. an[3] is \
                    the leftmost, and seg must change together with an.";
    if seen == [0; 4] {
        return Some("Nothing is lit. A segment needs a 0 on both its bit of seg and its anode.");
    }
    let mistakes = [
        (from([0, 3, 2, 1]), "The board is mirrored: cells 1, 4 and 7 belong on an[2]."),
        (from([3, 2, 1, 0]), reversed),
        (from([1, 2, 3, 0]), shifted),
        (from([3, 0, 1, 2]), shifted),
        (seen.map(|digit| !digit & 0x7f), "The segments are inverted: a 0 lights one."),
        (seen.map(|digit| digit.reverse_bits() >> 1), "seg is reversed: seg[0] is segment a."),
        (
            array::from_fn(|i| if i == 0 { seen[i] } else { flipped(seen[i]) }),
            "The board is upside down: cells 1, 2 and 3 belong on segment a.",
        ),
    ];
    mistakes.into_iter().find(|&(mended, _)| fits(mended)).map(|(_, hint)| hint)
}

fn drawn(picture: Picture) -> String {
    let row = |shapes: [(u8, char); 3]| {
        let digit = |digit: u8| -> String {
            shapes.map(|(mask, shape)| if digit & mask != 0 { shape } else { ' ' }).iter().collect()
        };
        format!("[ {} ]", picture.map(digit).join(" : "))
    };
    let rows = [
        [(0, ' '), (0x01, '_'), (0, ' ')],
        [(0x20, '|'), (0x40, '_'), (0x02, '|')],
        [(0x10, '|'), (0x08, '_'), (0x04, '|')],
    ];
    rows.map(row).join("\n")
}
