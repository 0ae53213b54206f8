//! The game's board, the digits and the keypad, as SVG.

use super::escaped;
use crate::mismatch::Figure;
use tictactoe_bench::devices::Key;

/// Where each of the segments a to g starts, and how it goes on.
const SEGMENTS: [&str; 7] =
    ["11 8h18", "34 13v18", "34 41v18", "11 64h18", "6 41v18", "6 13v18", "11 36h18"];

pub fn svg(figure: Figure) -> String {
    let (width, height, shapes): (_, _, String) = match figure {
        Figure::Board(register) => {
            let mark = |cell: u32| [" ", "X", "O", "?"][(register >> (2 * cell) & 3) as usize];
            let cell = |at: u32| match mark(at) {
                " " => square(at % 3, at / 3, 36, "empty", &(at + 1).to_string()),
                mark => square(at % 3, at / 3, 36, "marked", mark),
            };
            (110, 110, (0..9).map(cell).collect())
        }
        Figure::Keypad(keys) => {
            let key = |key: Key| {
                let class = if keys >> key.index() & 1 == 1 { "pressed" } else { "empty" };
                square(key.column() as u32, key.row() as u32, 27, class, &key.legend().to_string())
            };
            (110, 110, Key::all().map(key).collect())
        }
        Figure::Digits(digits) => {
            let segment = |at: usize| {
                let (digit, segment) = (at / 7, at % 7);
                let class = if digits[digit] >> segment & 1 == 1 { "lit" } else { "unlit" };
                let (x, path) = (8 + 46 * digit, SEGMENTS[segment]);
                format!("<path class=\"{class}\" transform=\"translate({x} 6)\" d=\"M{path}\"/>")
            };
            let back = "<rect class=\"display\" width=\"194\" height=\"84\" rx=\"6\"/>".to_owned();
            (194, 84, [back].into_iter().chain((0..28).map(segment)).collect())
        }
    };
    format!(
        "<svg role=\"img\" aria-label=\"{}\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">{shapes}</svg>",
        escaped(&figure.to_string())
    )
}

fn square(column: u32, row: u32, size: u32, class: &str, text: &str) -> String {
    let (x, y) = (1 + column * size, 1 + row * size);
    format!(
        "<g class=\"square {class}\"><rect x=\"{x}\" y=\"{y}\" width=\"{size}\" height=\"{size}\"/>\
         <text x=\"{}\" y=\"{}\">{text}</text></g>",
        x + size / 2,
        y + size / 2
    )
}
