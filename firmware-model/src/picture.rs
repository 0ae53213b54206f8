//! What the monitor shows, painted shape by shape into a frame buffer.

use crate::{Cell, LINES, Machine, Outcome, Player, Position, Score, typeface};
use std::ops::Range;

/// In pixels.
pub const WIDTH: usize = 640;
/// In pixels.
pub const HEIGHT: usize = 480;

const BACKGROUND: u16 = 0x112;
const LAST_MOVE: u16 = 0x235;
const GRID: u16 = 0x568;
const KEY_NUMBER: u16 = 0x346;
const HINT: u16 = 0x9ab;
const WHITE: u16 = 0xfff;

/// The grid and the winning bars keep to these rows and columns.
const GRID_SPAN: Range<i32> = 64..416;
/// The middle of the side panel, and of the badge in it.
const PANEL: (i32, i32) = (528, 240);

/// All that there is to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subject {
    /// The marks.
    pub position: Position,
    /// Its cell has a lighter ground.
    pub last_move: Option<Cell>,
    /// In the side panel.
    pub score: Score,
    /// The side that the computer plays, if any.
    pub computer: Option<Player>,
}

impl From<&Machine> for Subject {
    fn from(machine: &Machine) -> Self {
        Self {
            position: machine.position(),
            last_move: machine.last_move(),
            score: machine.score(),
            computer: machine.computer_side(),
        }
    }
}

/// The picture, as `0xRGB` pixels in reading order.
pub fn render(Subject { position, last_move, score, computer }: Subject) -> Vec<u16> {
    let mut canvas = Canvas(vec![BACKGROUND; WIDTH * HEIGHT]);
    for between in [176, 304] {
        canvas.fill(between - 2..between + 2, GRID_SPAN, GRID);
        canvas.fill(GRID_SPAN, between - 2..between + 2, GRID);
    }
    for cell in Cell::all() {
        let (x, y) = centre(cell.number());
        if last_move == Some(cell) {
            canvas.fill(x - 56..x + 56, y - 56..y + 56, LAST_MOVE);
        }
        match position.mark(cell) {
            Some(player) => canvas.mark((x, y), player),
            None => canvas.text((x, y), 4, &cell.to_string(), |_| KEY_NUMBER),
        }
    }
    for line in LINES.into_iter().filter(|&line| position.line_owner(line).is_some()) {
        canvas.bar(centre(line[0]), centre(line[2]));
    }

    let (middle, outcome) = (PANEL.0, position.outcome());
    for (y, word, colour) in
        [(80, "TIC", ink(Player::X).0), (112, "TAC", WHITE), (144, "TOE", ink(Player::O).0)]
    {
        canvas.text((middle, y), 4, word, |_| colour);
    }
    let (badge, status, dot) = match outcome {
        None => (vec![position.turn()], "TO MOVE", 2),
        Some(Outcome::Win(winner)) => (vec![winner], "WINS!", 4),
        Some(Outcome::Tie) => (vec![Player::O, Player::X], "TIE", 4),
    };
    badge.into_iter().for_each(|player| canvas.mark(PANEL, player));
    canvas.text((middle, 304), dot, status, |_| WHITE);
    if outcome.is_some() {
        canvas.text((middle, 336), 2, "PRESS A", |_| HINT);
    }
    let left = computer.map_or(Player::X, Player::other);
    let by_side =
        |offset: i32| [ink(left).0, HINT, ink(left.other()).0][(offset.signum() + 1) as usize];
    canvas.text((middle, 400), 4, &format!("{:02}-{:02}", score.left, score.right), by_side);
    canvas.text(
        (middle, 432),
        2,
        if computer.is_some() { "YOU   CPU" } else { "X     O" },
        by_side,
    );
    canvas.0
}

/// The corner between the four middle pixels of a cell.
fn centre(cell: u8) -> (i32, i32) {
    let index = i32::from(cell - 1);
    (112 + 128 * (index % 3), 112 + 128 * (index / 3))
}

/// A side's colour, and the dimmer one for the pixels on a mark's outline.
fn ink(player: Player) -> (u16, u16) {
    match player {
        Player::X => (0xf91, 0x852),
        Player::O => (0x4bf, 0x369),
    }
}

struct Canvas(Vec<u16>);

impl Canvas {
    fn paint(&mut self, xs: Range<i32>, ys: Range<i32>, colour: impl Fn(i32, i32) -> Option<u16>) {
        for (x, y) in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
            let pixel = &mut self.0[y as usize * WIDTH + x as usize];
            *pixel = colour(x, y).unwrap_or(*pixel);
        }
    }

    fn fill(&mut self, xs: Range<i32>, ys: Range<i32>, colour: u16) {
        self.paint(xs, ys, |_, _| Some(colour));
    }

    fn mark(&mut self, (x0, y0): (i32, i32), player: Player) {
        self.paint(x0 - 64..x0 + 64, y0 - 64..y0 + 64, |x, y| {
            let [dx, dy] = [x - x0, y - y0].map(|offset| (f64::from(offset) + 0.5).abs());
            let depth = match player {
                Player::X => (10.0 - (dx - dy).abs()).min(71.0 - dx - dy),
                Player::O => {
                    // The ring is defined on squares that are rounded to sixteens.
                    let radius = 4.0 * ((dx * dx / 16.0).round() + (dy * dy / 16.0).round()).sqrt();
                    (radius - 28.0).min(42.0 - radius)
                }
            };
            (depth >= -0.3).then(|| if depth >= 0.3 { ink(player).0 } else { ink(player).1 })
        });
    }

    /// Along the line through two centres: 8 pixels across if it is straight, and 11 if it slants.
    fn bar(&mut self, (x0, y0): (i32, i32), (x1, y1): (i32, i32)) {
        let (run, rise) = (f64::from((x1 - x0).signum()), f64::from((y1 - y0).signum()));
        let reach = if run * rise == 0.0 { 4.0 } else { 5.5 };
        self.paint(GRID_SPAN, GRID_SPAN, |x, y| {
            let aside = (f64::from(x - x0) + 0.5) * rise - (f64::from(y - y0) + 0.5) * run;
            (aside.abs() < reach).then_some(WHITE)
        });
    }

    /// Centred, with dots of this size in boxes of eight. `colour` gets a character's distance
    /// from the middle one.
    fn text(&mut self, (x0, y0): (i32, i32), dot: i32, text: &str, colour: impl Fn(i32) -> u16) {
        for (offset, character) in (-(text.len() as i32) / 2..).zip(text.chars()) {
            let (left, top) = (x0 + dot * (8 * offset - 4), y0 - 4 * dot);
            self.paint(left..left + 7 * dot, top..top + 7 * dot, |x, y| {
                typeface::has_dot(
                    character,
                    ((x - left) / dot) as usize,
                    ((y - top) / dot) as usize,
                )
                .then(|| colour(offset))
            });
        }
    }
}
