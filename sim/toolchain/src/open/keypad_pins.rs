//! The keypad's pins, which nextpnr can get wrong without a word.

use super::fasm::Feature;
use super::xray::{self, Pad};
use anyhow::{bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;

/// The route from the logic to a pad's tristate control, in a tile on the left or the right.
fn enable_routes(half: u32) -> [String; 2] {
    ['L', 'R'].map(|side| format!("{side}IOI_T{half}.{side}IOI_OLOGIC{half}_TQ"))
}

/// What makes a pad pass that control on as it is: not inverted, and not through a register.
fn enable_settings(half: u32) -> [String; 2] {
    ["ZINV_T1", "OSERDES.DATA_RATE_TQ.BUF"].map(|setting| format!("OLOGIC_Y{half}.{setting}"))
}

/// Some releases of nextpnr leave the first setting out, so that seven of the keypad's wires are
/// pulled low where one should be. They leave both out on a pin that always floats.
pub fn mend_tristates(features: &mut BTreeSet<Feature>) {
    for half in [0, 1] {
        let routes = enable_routes(half);
        let tristates = features.iter().filter(|feature| routes.contains(&feature.name));
        let mend = |route: &Feature| {
            enable_settings(half).map(|name| Feature { tile: route.tile.clone(), name })
        };
        let mends: Vec<_> = tristates.flat_map(mend).collect();
        features.extend(mends);
    }
}

/// Refuses a design whose keypad could not work.
pub fn check(features: &BTreeSet<Feature>, xdc: &str, database: &Path) -> anyhow::Result<()> {
    let pins = bidirectional_pins(xdc);
    ensure!(!pins.is_empty(), "basys3.xdc has no bidirectional port for the keypad");
    for (port, pin) in pins {
        if let Some(fault) = fault(features, &xray::pad(database, pin)?) {
            bail!(
                "the keypad's pin {port} ({pin}) {fault}, so no bitstream was written.\n\
                 Try another release of nextpnr; docs/toolchains.md names the one that is tested."
            );
        }
    }
    Ok(())
}

fn fault(features: &BTreeSet<Feature>, Pad { place, half }: &Pad) -> Option<&'static str> {
    let here = features.iter().filter(|feature| feature.tile.ends_with(place));
    let names: Vec<&str> = here.map(|feature| feature.name.as_str()).collect();
    let has = |name: &str| names.contains(&name);
    let buffer = format!("IOB_Y{half}.");
    let never_drives =
        names.iter().any(|name| name.starts_with(&buffer) && name.ends_with(".IN_ONLY"));
    let follows_its_enable = enable_routes(*half).iter().any(|route| has(route))
        && enable_settings(*half).iter().all(|setting| has(setting));
    if !has(&format!("{buffer}PULLTYPE.PULLUP")) {
        Some("lacks its pull-up")
    } else if !never_drives && !follows_its_enable {
        Some("has the wrong enable")
    } else {
        None
    }
}

/// Each port that our XDC cuts timing both from and to, with its pin. Its pull-up is no way to
/// find it, as that is what is being checked.
fn bidirectional_pins(xdc: &str) -> Vec<(&str, &str)> {
    let has_line = |line: String| xdc.lines().any(|other| other == line);
    let pins = xdc.lines().filter_map(|line| {
        let (pin, selector) = line.strip_prefix("set_property PACKAGE_PIN ")?.split_once(' ')?;
        let cut = |way| has_line(format!("set_false_path {way} {selector}"));
        let port =
            selector.strip_prefix("[get_ports ")?.strip_suffix(']')?.trim_matches(['{', '}']);
        (cut("-from") && cut("-to")).then_some((port, pin))
    });
    pins.collect()
}
