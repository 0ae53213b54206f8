//! The headline figures of Vivado's utilisation report.

const RESOURCES: [(&str, &str); 2] = [("Slice LUTs", "LUTs"), ("Slice Registers", "flip-flops")];

/// Such as `512 of 20800 LUTs (2.46 %), ...`, unless the report has no such table.
pub fn summary(report: &str) -> Option<String> {
    let figures = RESOURCES.iter().map(|(row, name)| {
        let (used, available, percent) = report.lines().find_map(|line| figures(line, row))?;
        Some(format!("{used} of {available} {name} ({percent} %)"))
    });
    Some(figures.collect::<Option<Vec<_>>>()?.join(", "))
}

/// The columns in the middle differ between releases, so these are counted from both ends.
fn figures<'a>(line: &'a str, row: &str) -> Option<(&'a str, &'a str, &'a str)> {
    match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        ["", name, used, .., available, percent, ""] if name.trim_end_matches('*') == row => {
            Some((used, available, percent))
        }
        _ => None,
    }
}
