//! FASM, the text in which nextpnr lists the features of the FPGA that a design turns on.

use anyhow::Context;
use std::collections::BTreeSet;
use std::fmt;

/// One switch of one tile, such as `AFF.ZINI`, or one bit of a wider setting, such as
/// `ALUT.INIT[7]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Feature {
    pub tile: String,
    pub name: String,
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.tile, self.name)
    }
}

/// `INIT[07]` and `INIT[7]` are one feature, and so are `ZINI[0]` and `ZINI`.
pub fn name_of_bit(name: &str, index: u32) -> String {
    if index == 0 { name.into() } else { format!("{name}[{index}]") }
}

/// Splits `INIT[63:0]`, `INIT[7]` or `INIT` into the name, and its lowest and highest bit.
pub fn split_range(text: &str) -> Option<(&str, u32, u32)> {
    let Some((name, range)) = text.split_once('[') else { return Some((text, 0, 0)) };
    let range = range.strip_suffix(']')?;
    let (high, low) = range.split_once(':').unwrap_or((range, range));
    Some((name, low.parse().ok()?, high.parse().ok()?))
}

/// The features that are turned on.
pub fn parse(text: &str) -> anyhow::Result<BTreeSet<Feature>> {
    let mut features = BTreeSet::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        // Neither a comment nor an annotation sets a bit.
        let setting = line.split(['#', '{']).next().unwrap_or_default().trim();
        if !setting.is_empty() {
            let found = parse_setting(setting);
            features.extend(found.with_context(|| format!("line {number} is not FASM: {line}"))?);
        }
    }
    Ok(features)
}

fn parse_setting(setting: &str) -> Option<Vec<Feature>> {
    let (target, value) = setting.split_once('=').unwrap_or((setting, "1"));
    let (tile, rest) = target.trim().split_once('.')?;
    let (name, low, high) = split_range(rest)?;
    let set = (0..).zip(bits_from_lowest(value.trim())?).filter(|(_, bit)| *bit);
    set.map(|(offset, _)| {
        let index = low.checked_add(offset).filter(|index| *index <= high)?;
        Some(Feature { tile: tile.into(), name: name_of_bit(name, index) })
    })
    .collect()
}

/// A number as Verilog writes it: `5`, `4'b0101`, `8'hA5`.
fn bits_from_lowest(value: &str) -> Option<Vec<bool>> {
    let value = value.replace('_', "").to_ascii_lowercase();
    let based = value.split_once('\'').map(|(_, based)| based.split_at_checked(1));
    let (bits_a_digit, digits) = match based.unwrap_or(Some(("d", &value)))? {
        ("b", digits) => (1, digits.to_owned()),
        ("o", digits) => (3, digits.to_owned()),
        ("h", digits) => (4, digits.to_owned()),
        ("d", digits) => (1, format!("{:b}", digits.parse::<u128>().ok()?)),
        _ => return None,
    };
    let mut bits = Vec::new();
    for digit in digits.chars().rev() {
        let digit = digit.to_digit(1 << bits_a_digit)?;
        bits.extend((0..bits_a_digit).map(|bit| digit >> bit & 1 == 1));
    }
    (!bits.is_empty()).then_some(bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Vec<String> {
        parse(text).unwrap().into_iter().map(|feature| feature.name).collect()
    }

    #[test]
    fn every_way_to_write_a_value_gives_the_same_features() {
        for value in ["4'b10_10", "4'hA", "'o12", "4'd10", "10"] {
            assert_eq!(names(&format!("T.A[5:2] = {value}")), ["A[3]", "A[5]"]);
        }
        assert_eq!(
            names("\u{feff}# T.X\r\nT.A[0] { a = \"b\" }\r\n\r\nT.B=0\nT.C[07]"),
            ["A", "C[7]"]
        );
    }

    #[test]
    fn what_is_not_fasm_is_refused() {
        for line in
            ["T", "T.A[1:0] = 3'b100", "T.A = 2", "T.A[x]", "T.A = 1'b2", "T.A = 1'", "T.A ="]
        {
            assert!(parse(line).is_err(), "{line}");
        }
    }
}
