//! Reads a design's ports and clocks from the program that Icarus compiled it to.

use rust_hdl_netlist::Direction;
use std::collections::BTreeMap;
use tictactoe_exercises::{Exercise, Failure, Port};

/// A line of the program, such as `v0x1_0 .net "clk", 0 0, o0x2;`.
struct Statement<'a> {
    label: &'a str,
    kind: &'a str,
    words: Vec<&'a str>,
}

fn statements(program: &str) -> impl Iterator<Item = Statement<'_>> + Clone {
    program.lines().filter_map(|line| {
        let code = line.split(';').next()?;
        let mut words = code.split([' ', ',', '"']).filter(|word| !word.is_empty());
        let label = if line.starts_with(' ') { "" } else { words.next()? };
        Some(Statement { label, kind: words.next()?, words: words.collect() })
    })
}

/// What is wrong with a module, compiled as the top, that its bench cannot drive or that makes a
/// clock.
pub fn inspect(program: &str, exercise: &Exercise) -> Option<Failure> {
    let is_top = |s: &Statement| s.kind == ".scope" && s.words.get(1) == Some(&exercise.name);
    let rest = statements(program).skip_while(|statement| !is_top(statement)).skip(1);
    let top: Vec<Statement> = rest.take_while(|statement| statement.kind != ".scope").collect();
    if let Some(failure) = Failure::of_ports(exercise, &Vec::from_iter(top.iter().filter_map(port)))
    {
        return Some(failure);
    }
    let is_clock_hz = |s: &Statement| {
        s.kind.starts_with(".param") && s.words.starts_with(&["CLOCK_HZ", "0" /* not local */])
    };
    if exercise.slow_clock.is_some() && !top.iter().any(is_clock_hz) {
        let problem = "the parameter `CLOCK_HZ` is missing, and a simulation needs it";
        return Some(Failure::header(exercise, problem));
    }
    let clk = top.iter().find(|s| s.kind.starts_with(".net") && s.words.first() == Some(&"clk"))?;
    other_clock(program, clk.label).map(|name| Failure::other_clock(&name))
}

fn port<'a>(statement: &Statement<'a>) -> Option<Port<'a>> {
    let (".port_info", &[_, direction, width, name]) = (statement.kind, &statement.words[..])
    else {
        return None;
    };
    let direction = match direction {
        "/INPUT" => Direction::In,
        "/OUTPUT" => Direction::Out,
        _ => Direction::InOut,
    };
    Some(Port(direction, width.parse().ok()?, name))
}

/// Names a signal whose edge starts a block that no edge of `clk` starts. Beside an edge of
/// `clk`, another is an asynchronous reset.
fn other_clock(program: &str, clk: &str) -> Option<String> {
    let by_label: BTreeMap<&str, Statement> = statements(program).map(|s| (s.label, s)).collect();
    // From a signal back through ports, buffers, inverters and bit selects.
    let way_back = |label| {
        let driver = |signal: &&Statement| {
            let source = match (signal.kind, &signal.words[..]) {
                (".functor", ["BUF" | "BUFZ" | "BUFT" | "NOT", _, source, ..]) => source,
                (".part", [source, ..]) => source,
                (kind, [.., source]) if kind.starts_with(".net") => source,
                _ => return None,
            };
            by_label.get(*source)
        };
        std::iter::successors(by_label.get(label), driver).take(100).collect::<Vec<_>>()
    };
    let origin = |label| way_back(label).last().map(|statement| statement.label);
    let mut edges_by_block = BTreeMap::<_, Vec<&str>>::new();
    for event in by_label.values().filter(|statement| statement.kind == ".event") {
        if let ["posedge" | "negedge", signals @ ..] = &event.words[..] {
            edges_by_block.entry(event.label.split('/').next()).or_default().extend(signals);
        }
    }
    let names = edges_by_block.values().filter_map(|signals| {
        if signals.iter().any(|&signal| origin(signal) == origin(clk)) {
            return None;
        }
        let way = way_back(signals.first()?);
        let named =
            way.iter().rev().find(|s| s.kind.starts_with(".net") || s.kind.starts_with(".var"));
        let name = named.and_then(|signal| signal.words.first()).filter(|&&name| name != "*");
        Some(name.map_or("an expression".into(), |name| format!("`{name}`")))
    });
    names.min()
}
