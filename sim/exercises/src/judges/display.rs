//! What the digits show, as the bench's eye sees it.

use super::refresh;
use crate::clock::Clock;
use crate::mismatch::{Figure, Mismatch, Verdict, Wave};
use crate::sheet::{Requirement, Sheet};
use crate::trace::{Run, Trace, lane};
use firmware_model::display::{self, Moment};
use firmware_model::{Cell, Position};
use std::array;
use std::ops::Range;
use tictactoe_bench::Outputs;
use tictactoe_bench::devices::Exposure;

pub const BLINK: Requirement = "O's marks blink: 250 ms on, 250 ms off.";
pub const VERDICT: Requirement = "At the end of a game, the display shows the verdict for 1 s.";
pub const FINAL_BOARD: Requirement = "After the verdict, it shows the final board for 1 s.";

/// The eye takes this in as one picture. It holds two of the slowest refreshes.
pub const GLANCE_MS: u64 = 32;
/// How long the display may lag the game.
pub const LAG_MS: u64 = 20;
/// Holds a whole phase of the slowest blink, wherever it starts.
pub const BLINK_MS: u64 = 22 * GLANCE_MS;
/// After the end of a game: until when the verdict is sure to show, and when the board is.
pub const VERDICT_UNTIL_MS: u64 = 800;
pub const FINAL_BOARD_MS: Range<u64> = 1200 + LAG_MS..1600;

/// The lit segments of each digit, from the left, with a in bit 0.
type Picture = [u8; 4];

/// Cycles in which the display must show a position, or its verdict.
pub struct Sight {
    pub cycles: Range<u64>,
    pub position: Position,
    pub verdict: bool,
    /// What is not met if the leftmost digit is wrong, and if another is.
    pub requirements: [Requirement; 2],
    /// Why it must.
    pub rule: Option<String>,
}

impl Sight {
    /// Judges the display, and returns whether its picture was right.
    pub fn watch(&self, trace: &Trace, sheet: &mut Sheet) -> Verdict<bool> {
        let glance = trace.clock.ms(GLANCE_MS);
        let starts = (self.cycles.start..=self.cycles.end - glance).step_by(glance as usize);
        let pins = starts.map(|start| trace.joined_runs(&["seg", "an"], start..start + glance));
        let pins = pins.collect::<Verdict<Vec<_>>>()?;
        refresh::judge(trace, self.cycles.clone(), sheet)?;

        let pictures: Vec<Picture> = pins.iter().map(|pins| picture(pins)).collect();
        let [dark, lit] = self.pictures();
        let fits = |digit: usize, seen: u8| seen & !lit[digit] == 0 && dark[digit] & !seen == 0;
        let all_fit = |seen: Picture| (0..4).all(|digit| fits(digit, seen[digit]));
        if !self.verdict {
            let undone = pictures.iter().flat_map(|&seen| theories(seen));
            undone.filter(|&(it, _)| !all_fit(it)).for_each(|(_, theory)| sheet.refute(theory));
        }
        for (requirement, digits) in self.requirements.into_iter().zip([0..1, 1..4]) {
            sheet.judge(requirement, || {
                let is_wrong = |seen: &Picture| digits.clone().any(|at| !fits(at, seen[at]));
                match pictures.iter().position(is_wrong) {
                    None => Ok(()),
                    Some(at) => Err(self.mismatch(trace, pictures[at], &pins[at], all_fit)),
                }
            });
        }
        let is_right = pictures.iter().all(|&seen| all_fit(seen));
        for cell in Cell::all().filter(|_| is_right && pictures.len() > 1) {
            let (digit, segment) = (1 + cell.index() % 3, [0x01, 0x40, 0x08][cell.index() / 3]);
            if (lit[digit] ^ dark[digit]) & segment != 0 {
                let shown: Vec<bool> = pictures.iter().map(|it| it[digit] & segment != 0).collect();
                sheet.judge(BLINK, || judge_blink(cell, &shown, self.cycles.start, trace.clock));
            }
        }
        Ok(is_right)
    }

    /// What must show while O's marks are off, and while they are on.
    fn pictures(&self) -> [Picture; 2] {
        let moment =
            |noughts_lit| Moment { noughts_lit, verdict_due: self.verdict, refusal: false };
        [false, true].map(|noughts_lit| display::game(self.position, moment(noughts_lit)))
    }

    fn mismatch(
        &self,
        trace: &Trace,
        seen: Picture,
        pins: &[Run],
        fits: impl Fn(Picture) -> bool,
    ) -> Box<Mismatch> {
        let problem = match (self.position.outcome(), self.verdict) {
            (None, _) => "the display is wrong",
            (_, true) => "the display does not show the verdict",
            (_, false) => "the display does not show the final board, a second after the verdict",
        };
        let an = pins[0].value & 0xf;
        let observation = if seen == [0; 4] {
            Some("Nothing is lit. A segment needs a 0 on both its bit of seg and its anode.".into())
        } else if pins.iter().all(|run| run.value & 0xf == an) {
            Some(format!("The digits do not take turns: an stays {an:04b} for {GLANCE_MS} ms."))
        } else {
            None
        };
        // From the pins, a wrong key can look like a wrong display, so both are offered.
        let hints: Vec<String> = self.rule.iter().cloned().chain(observation).collect();
        let [should, is] = [self.pictures()[1], seen].map(Figure::Digits);
        let mut mismatch = Mismatch::new(problem, should, is).figures(should, is);
        mismatch.hint = Some(hints.join(" ")).filter(|hint| !hint.is_empty());
        let fitting = theories(seen).into_iter().filter(|&(it, _)| !self.verdict && fits(it));
        mismatch.theories = fitting.map(|(_, theory)| theory).collect();
        mismatch.wave(self.wave(trace, pins, seen))
    }

    /// Shows `seg` while a digit is wrong. If no wrong digit is ever lit, it shows `an`.
    fn wave(&self, trace: &Trace, pins: &[Run], seen: Picture) -> Wave {
        let [dark, lit] = self.pictures();
        let should = |run: &Run| {
            let digit = (0..4).find(|digit| run.value & 0xf == !(8 >> digit) & 0xf)?;
            let pattern = dark[digit] | lit[digit] & !(run.value >> 4) as u8;
            Some((digit, u32::from(!pattern & 0x7f)))
        };
        let is_wrong = |run: &Run| {
            should(run).is_some_and(|(digit, seg)| {
                seg != run.value >> 4 && u32::from(!seen[digit] & 0x7f) == run.value >> 4
            })
        };
        let Some(at) = pins.iter().position(is_wrong) else {
            let (start, turn) = (pins[0].cycles.start, trace.clock.ms(4));
            let an = |n: u64| (start + n * turn..start + (n + 1) * turn, !(8 >> (n % 4)) & 0xf_u8);
            let expected = (0..8).map(an).map(|(cycles, an)| (cycles, format!("{an:04b}")));
            let shown = start..start + 8 * turn;
            return trace.wave("an", shown.clone(), shown, expected.collect());
        };
        let near = &pins[at.saturating_sub(4)..pins.len().min(at + 6)];
        let shown = near[0].cycles.start..near[near.len() - 1].cycles.end;
        let piece = |run: &Run| Some((run.cycles.clone(), format!("{:07b}", should(run)?.1)));
        trace.wave("seg", shown, pins[at].cycles.clone(), lane(near.iter().filter_map(piece)))
    }
}

/// What the eye makes of these runs of `{seg, an}`.
fn picture(pins: &[Run]) -> Picture {
    let mut exposure = Exposure::default();
    for run in pins {
        let (cathodes_n, anodes_n) = (0x80 | (run.value >> 4) as u8, run.value as u8 & 0xf);
        exposure.add(run.length(), Outputs { cathodes_n, anodes_n, ..Outputs::IDLE });
    }
    exposure.digits()
}

/// A phase of 200 to 300 ms fills 5 to 11 glances; a dark one at most 10.
fn judge_blink(cell: Cell, shown: &[bool], start: u64, clock: Clock) -> Verdict {
    let state = |is_on: bool| if is_on { "on" } else { "off" };
    let phases: Vec<&[bool]> = shown.chunk_by(bool::eq).collect();
    let is_whole = |index| index > 0 && index + 1 < phases.len();
    let is_wrong = |(index, phase): (usize, &&[bool])| {
        phase.len() > if phase[0] { 11 } else { 10 } || (is_whole(index) && phase.len() < 5)
    };
    let Some(index) = phases.iter().enumerate().position(is_wrong) else { return Ok(()) };
    let (phase, quarter) = (phases[index], clock.ms(250));
    let measure = if is_whole(index) { "about" } else { "at least" };
    let mismatch = Mismatch::new(
        format!("O's mark in cell {cell} does not blink as it should"),
        "250 ms on, 250 ms off",
        format!("{} for {measure} {} ms", state(phase[0]), phase.len() as u64 * GLANCE_MS),
    );
    let hint = match (phases.len(), phase[0]) {
        (1, true) => "It stays lit, like X's mark. Either the blink is missing or far too slow, \
                      or O's mark, 10, is stored or shown as 01."
            .into(),
        _ => clock.count_for(quarter),
    };

    let at = |glances: usize| start + glances as u64 * clock.ms(GLANCE_MS);
    let before: usize = phases[..index].iter().map(|phase| phase.len()).sum();
    let (began, ended) = (at(before), at(before + phase.len()));
    let right = |n: u64| {
        (began + n * quarter..began + (n + 1) * quarter, state(phase[0] == (n != 1)).into())
    };
    let got = shown.iter().enumerate().map(|(n, &is_on)| (at(n)..at(n + 1), state(is_on).into()));
    Err(mismatch.hint(hint).wave(Wave {
        signal: format!("cell {cell}"),
        shown: start..at(shown.len()),
        wrong: ended.min(began + quarter)..ended.max(began + quarter),
        expected: (0..3).map(right).collect(),
        got: lane(got),
    }))
}

/// The usual mistakes, each with the picture that there would be without it.
fn theories(seen: Picture) -> [(Picture, &'static str); 7] {
    let from = |order: [usize; 4]| order.map(|digit| seen[digit]);
    let flipped = |digit: u8| digit & !0x09 | (digit & 0x01) << 3 | (digit & 0x08) >> 3;
    [
        (from([0, 3, 2, 1]), "The board is mirrored: cells 1, 4 and 7 belong on an[2]."),
        (from([3, 2, 1, 0]), "The digits are in reverse order: an[3] is the leftmost."),
        (
            from([1, 2, 3, 0]),
            "Each pattern is one digit too far right. If seg changes after an, it is one digit late.",
        ),
        (
            from([3, 0, 1, 2]),
            "Each pattern is one digit too far left. If seg changes after an, it is one digit late.",
        ),
        (seen.map(|digit| !digit & 0x7f), "The segments are inverted: a 0 lights one."),
        (seen.map(|digit| digit.reverse_bits() >> 1), "seg is reversed: seg[0] is segment a."),
        (
            array::from_fn(|i| if i == 0 { seen[i] } else { flipped(seen[i]) }),
            "The board is upside down: cells 1, 2 and 3 belong on segment a.",
        ),
    ]
}
