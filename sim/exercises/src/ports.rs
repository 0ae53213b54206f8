//! Compares a module's ports with those of its exercise.

use rust_hdl_netlist::Direction;

/// A port's direction, width and name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Port<'a>(pub Direction, pub usize, pub &'a str);

impl Port<'_> {
    /// Its declaration, with this range.
    pub(crate) fn declared(&self, left: i64, right: i64) -> String {
        let Self(direction, _, name) = self;
        let direction = match direction {
            Direction::In => "input",
            Direction::Out => "output",
            Direction::InOut => "inout",
        };
        match (left, right) {
            (0, 0) => format!("{direction} {name}"),
            _ => format!("{direction} [{left}:{right}] {name}"),
        }
    }
}

impl std::fmt::Display for Port<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.declared(self.1.max(1) as i64 - 1, 0))
    }
}

/// The first difference: what is wrong, the port that was wanted, and the one that is there.
pub(crate) fn difference<'a>(
    wanted: &'a [Port],
    ports: &'a [Port],
) -> Option<(String, Option<&'a Port<'a>>, Option<&'a Port<'a>>)> {
    let extra = ports.iter().find(|port| wanted.iter().all(|wanted| wanted.2 != port.2));
    for wanted @ &Port(direction, width, name) in wanted {
        let Some(found) = ports.iter().find(|port| port.2 == name) else {
            return Some((format!("the port `{name}` is missing"), Some(wanted), extra));
        };
        let what = match found.0 {
            _ if found.1 != width => "width",
            // An output that floats is often declared inout.
            Direction::InOut if direction == Direction::Out => continue,
            other if other != direction => "direction",
            _ => continue,
        };
        return Some((
            format!("the port `{name}` has the wrong {what}"),
            Some(wanted),
            Some(found),
        ));
    }
    extra.map(|port| (format!("the exercise has no port `{}`", port.2), None, extra))
}
