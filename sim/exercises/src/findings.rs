//! Says what the findings of Yosys mean for an answer: a failure, a warning, or nothing.

use crate::catalogue::Exercise;
use crate::ports::Port;
use crate::report::{Failure, Kind, Place, Report, Warning};
use rust_hdl_netlist::{Circuit, Finding, Kind as Found};

fn place(place: &Option<rust_hdl_netlist::Place>) -> Option<Place> {
    place.as_ref().map(|place| Place { file: place.file.clone(), line: place.line })
}

fn sentences(finding: &Finding) -> String {
    format!("{} {}", finding.message, finding.remedy).trim_end().into()
}

pub fn warning(finding: &Finding) -> Warning {
    Warning { place: place(&finding.place), message: sentences(finding) }
}

/// The failure for a finding that keeps the text from being a circuit.
pub fn failure(finding: &Finding) -> Failure {
    let (kind, problem) = match finding.kind {
        Found::Syntax | Found::Keyword | Found::OddCharacter | Found::Top => {
            (Kind::Compile, "it does not compile")
        }
        Found::MissingModule | Found::MissingFile => (Kind::Compile, "it does not compile"),
        Found::Tool => (Kind::Crash, "Yosys gave an answer that makes no sense"),
        Found::TwoDrivers => (Kind::Synthesis, "a signal has two drivers"),
        Found::DelayAsTimer => (Kind::Synthesis, "a delay is used as a timer"),
        Found::AmbiguousClock => (Kind::Synthesis, "a register has no single clock edge"),
        Found::Loop | Found::Unsettled => (Kind::Synthesis, "logic feeds itself in a loop"),
        Found::Latch => (Kind::Synthesis, "a value is kept without a clock"),
        Found::IndexOutOfRange => {
            (Kind::Synthesis, "it works only if an index out of range reads 0")
        }
        _ => (Kind::Synthesis, "it cannot be built as it is written"),
    };
    Failure { place: place(&finding.place), ..Failure::new(kind, problem, sentences(finding)) }
}

/// What keeps the bench from being joined to the circuit.
pub fn wrong_ports(exercise: &Exercise, circuit: &Circuit) -> Option<Failure> {
    let ports = circuit.ports().iter();
    let plain: Vec<Port> =
        ports.clone().map(|it| Port(it.direction, it.indices.len(), &it.name)).collect();
    Failure::of_ports(exercise, &plain).or_else(|| {
        let is_offset = |port: &rust_hdl_netlist::Port| port.indices.iter().min() != Some(&0);
        let (port, plain) = ports.zip(&plain).find(|(port, _)| is_offset(port))?;
        let hint = "Each bit is joined by its index, as an XDC joins it to a pin. So the indices \
                    must be those of the exercise.";
        Some(Failure {
            place: place(&port.place),
            expected: Some(plain.to_string()),
            got: Some(plain.declared(*port.indices.last()?, port.indices[0])),
            ..Failure::new(
                Kind::Ports,
                format!("the port `{}` has the wrong range", port.name),
                hint,
            )
        })
    })
}

/// Fails a circuit that would run, but is not what its text says, or makes a clock of its own.
pub fn fail_structure(circuit: &Circuit, report: &mut Report) {
    if let Some(finding) = circuit.findings().iter().find(|it| keeps_state(it)) {
        report.fail(failure(finding));
    }
    if let Some(finding) = circuit.other_clocks("clk").first() {
        let signal = finding.name.as_ref().map_or("an expression".into(), |it| format!("`{it}`"));
        report.fail(Failure { place: place(&finding.place), ..Failure::other_clock(&signal) });
    }
}

fn keeps_state(finding: &Finding) -> bool {
    matches!(finding.kind, Found::Loop | Found::Latch)
}

/// Adds the warnings, once the verdict is known.
pub fn warn(circuit: &Circuit, report: &mut Report) {
    let keypad = ["rows", "JA"].into_iter().filter(|&name| circuit.port(name).is_some());
    let unsynchronised: Vec<Finding> = keypad.filter_map(|it| circuit.unsynchronised(it)).collect();
    for finding in circuit.findings().iter().chain(&unsynchronised) {
        // A right design may leave `led` alone, or guard the index before it uses the value.
        let may_be_meant = matches!(finding.kind, Found::Undriven | Found::IndexOutOfRange);
        let warning = warning(finding);
        let is_told = |failure: &Failure| failure.hint.as_ref() == Some(&warning.message);
        if report.failure.as_ref().map_or(!may_be_meant, |failure| !is_told(failure)) {
            report.warnings.push(warning);
        }
    }
    let ascending = circuit.ports().iter().filter(|port| port.indices[0] != 0);
    for port in
        ascending.filter(|_| report.failure.as_ref().is_some_and(|it| it.kind == Kind::Behaviour))
    {
        let (name, last) = (&port.name, port.indices[0]);
        let message = format!(
            "`{name}` is declared [0:{last}], so {name}[0] is its leftmost bit. A whole value is \
             assigned from the left, and its highest bit goes to {name}[0]."
        );
        report.warnings.push(Warning { place: place(&port.place), message });
    }
}

/// How many counters can never reach their limit.
pub fn stuck_counters(circuit: &Circuit) -> usize {
    circuit.findings().iter().filter(|it| it.kind == Found::UnreachableLimit).count()
}
