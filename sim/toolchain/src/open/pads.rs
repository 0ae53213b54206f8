//! The pins that float or have a pull-up, which nextpnr can get wrong without a word.

use super::fasm::Feature;
use super::netlist::Netlist;
use super::xray::{self, Pad};
use anyhow::bail;
use std::collections::BTreeSet;
use std::path::Path;
use tictactoe_bench::{Binding, Pull};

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
pub fn fix_tristates(features: &mut BTreeSet<Feature>) {
    for half in [0, 1] {
        let routes = enable_routes(half);
        let tristates = features.iter().filter(|feature| routes.contains(&feature.name));
        let fix = |route: &Feature| {
            enable_settings(half).map(|name| Feature { tile: route.tile.clone(), name })
        };
        let fixes: Vec<_> = tristates.flat_map(fix).collect();
        features.extend(fixes);
    }
}

/// Refuses a design in which a pin would not do what the netlist and the XDC say.
pub fn check(
    features: &BTreeSet<Feature>,
    netlist: &Netlist,
    bindings: &[Binding],
    database: &Path,
) -> anyhow::Result<()> {
    for Binding { port, index, pin, pull } in bindings {
        let (pin, is_tristate) = (pin.package_name(), netlist.is_tristate(port, *index));
        if (is_tristate || pull.is_some())
            && let Some(fault) = fault(features, &xray::pad(database, pin)?, *pull, is_tristate)
        {
            bail!(
                "the pin {port}[{index}] ({pin}) {fault}, so no bitstream was written.\n\
                 Try another release of nextpnr; docs/toolchains.md names the one that is tested."
            );
        }
    }
    Ok(())
}

fn fault(
    features: &BTreeSet<Feature>,
    Pad { place, half }: &Pad,
    pull: Option<Pull>,
    is_tristate: bool,
) -> Option<&'static str> {
    let here = features.iter().filter(|feature| feature.tile.ends_with(place));
    let names: Vec<&str> = here.map(|feature| feature.name.as_str()).collect();
    let has = |name: &str| names.contains(&name);
    let buffer = format!("IOB_Y{half}.");
    let never_drives =
        names.iter().any(|name| name.starts_with(&buffer) && name.ends_with(".IN_ONLY"));
    let follows_its_enable = enable_routes(*half).iter().any(|route| has(route))
        && enable_settings(*half).iter().all(|setting| has(setting));
    match pull {
        Some(Pull::Up) if !has(&format!("{buffer}PULLTYPE.PULLUP")) => Some("lacks its pull-up"),
        Some(Pull::Down) if !has(&format!("{buffer}PULLTYPE.PULLDOWN")) => {
            Some("lacks its pull-down")
        }
        _ => {
            (is_tristate && !never_drives && !follows_its_enable).then_some("has the wrong enable")
        }
    }
}
