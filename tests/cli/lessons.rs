//! What the lessons quote is what the code says today.

use std::fs;
use std::path::Path;
use tictactoe::{Config, export};

/// Each page, with its exercise and its module in the export.
const LESSONS: [(&str, &str, &str); 4] = [
    ("win-checker", "win_checker", "win_checker"),
    ("game-control", "game_control", "game_control"),
    ("display-driver", "display_driver", "display_driver"),
    ("keypad-scanner", "keypad_scanner", "column_scanner"),
];

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("there is no {start:?}"));
    rest.split_once(end).unwrap().0
}

/// Whether these lines stand together in the source, however deeply they are indented there.
fn quotes(excerpt: &str, source: &str) -> bool {
    let lines = |text| str::lines(text).map(str::trim).collect::<Vec<_>>();
    let excerpt = lines(excerpt);
    excerpt.len() >= 3 && lines(source).windows(excerpt.len()).any(|window| window == excerpt)
}

#[test]
fn the_excerpts_are_current() {
    let [(_, verilog), ..] = export::files(Config::BOARD.classic()).unwrap();
    let waveforms = read("tests/blocks/waveforms.rs");
    for (name, exercise, module) in LESSONS {
        let page = read(&format!("docs/lessons/{name}.md"));
        let rust = read(between(between(&page, "\nFrom [", "\n\n"), "](../../", ")"));
        let module = between(&verilog, &format!("\nmodule tictactoe_{module} "), "endmodule");
        for (language, source) in [("rust", &*rust), ("verilog", module), ("text", &waveforms)] {
            let fence = format!("```{language}\n");
            assert_eq!(page.matches(&fence).count(), 1, "{name}");
            let excerpt = between(&page, &fence, "```");
            assert!(quotes(excerpt, source), "docs/lessons/{name}.md is out of date:\n{excerpt}");
        }
        assert!(page.contains(&format!("exercise {exercise}\ntictactoe check {exercise}.v\n")));
        crate::run(&["exercise", exercise], "").quietly();
    }
}
