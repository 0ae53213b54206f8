//! Constraints in the subset of XDC that both Vivado and nextpnr-xilinx read: one literal port
//! a line, and no wildcard, trailing comment or Tcl control flow.

use crate::pins;
use rust_hdl::prelude::*;
use std::collections::HashMap;

const CONFIGURATION: &str = "\
# Configuration, and booting from the flash: one bit wide, which needs no quad-enable bit in it
set_property CFGBVS VCCO [current_design]
set_property CONFIG_VOLTAGE 3.3 [current_design]
set_property CONFIG_MODE SPIx1 [current_design]
set_property BITSTREAM.GENERAL.COMPRESS TRUE [current_design]
set_property BITSTREAM.CONFIG.CONFIGRATE 33 [current_design]
set_property BITSTREAM.CONFIG.SPI_BUSWIDTH 1 [current_design]
";

/// Why a design cannot be placed on the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum XdcError {
    /// This port has no location.
    #[error("port {0} has no pin; make its signal with a function from `pins`")]
    NoPin(String),
    /// This port has more than one location.
    #[error("port {0} has more than one pin; give it one location")]
    SeveralPins(String),
    /// The location is not one of those in [`pins`].
    #[error("port {port} is on {pin}, which is not a known Basys 3 pin; take one from `pins`")]
    UnknownPin {
        /// The port.
        port: String,
        /// Its location.
        pin: String,
    },
    /// Two ports have one location.
    #[error("pin {pin} is used by both {first} and {second}; move one of them")]
    PinUsedTwice {
        /// The location.
        pin: String,
        /// The port that took it.
        first: String,
        /// The port that wants it too.
        second: String,
    },
}

/// One bit of a top-level port.
struct PortBit {
    name: String,
    kind: AtomKind,
    constraints: Vec<Constraint>,
}

#[derive(Default)]
struct TopPorts {
    renamed: (String, String),
    depth: usize,
    namespace: Vec<String>,
    bits: Vec<PortBit>,
}

impl Probe for TopPorts {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth += 1;
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth -= 1;
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        self.namespace.push(format!("{name}$"));
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        self.namespace.pop();
    }

    fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
        if self.depth != 1 || !atom.kind().is_parameter() {
            return;
        }
        let name = if name == self.renamed.0 { &self.renamed.1 } else { name };
        let port = self.namespace.concat() + name;
        for index in 0..atom.bits() {
            let own = atom.constraints().into_iter().filter(|c| c.index == index);
            self.bits.push(PortBit {
                name: if atom.bits() == 1 { port.clone() } else { format!("{port}[{index}]") },
                kind: atom.kind(),
                constraints: own.map(|c| c.constraint).collect(),
            });
        }
    }
}

impl PortBit {
    fn pin(&self) -> Result<&str, XdcError> {
        let mut locations = self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Location(pin) => Some(pin),
            _ => None,
        });
        match (locations.next(), locations.next()) {
            (None, _) => Err(XdcError::NoPin(self.name.clone())),
            (_, Some(_)) => Err(XdcError::SeveralPins(self.name.clone())),
            (Some(pin), _) if pins::exists(pin) => Ok(pin),
            (Some(pin), _) => {
                Err(XdcError::UnknownPin { port: self.name.clone(), pin: pin.clone() })
            }
        }
    }

    /// Braces keep Tcl from running `[0]`, but nextpnr wants none around a clock.
    fn selector(&self) -> String {
        if self.name.contains(['[', '$']) {
            format!("[get_ports {{{}}}]", self.name)
        } else {
            format!("[get_ports {}]", self.name)
        }
    }
}

/// The constraints for a top block whose ports were made with [`pins`]. Every pin is LVCMOS33.
pub fn xdc(top: &dyn Block) -> Result<String, XdcError> {
    xdc_renaming(top, "", "")
}

/// The same for Verilog in which the port of one field has another name.
pub fn xdc_renaming(top: &dyn Block, field: &str, name: &str) -> Result<String, XdcError> {
    let mut ports = TopPorts { renamed: (field.into(), name.into()), ..TopPorts::default() };
    top.accept("top", &mut ports);
    let mut users = HashMap::new();
    let (mut placement, mut clocks, mut false_paths) =
        (String::new(), String::new(), String::new());
    for bit in &ports.bits {
        let (pin, port) = (bit.pin()?, bit.selector());
        if let Some(first) = users.insert(pin, bit.name.clone()) {
            return Err(XdcError::PinUsedTwice {
                pin: pin.into(),
                first,
                second: bit.name.clone(),
            });
        }
        placement += &format!("set_property PACKAGE_PIN {pin} {port}\n");
        placement += &format!("set_property IOSTANDARD LVCMOS33 {port}\n");
        for constraint in &bit.constraints {
            match constraint {
                Constraint::Custom(property) => {
                    placement += &format!("set_property {property} {port}\n")
                }
                Constraint::Timing(Timing::Periodic(clock)) => {
                    let (name, period) = (&clock.net, clock.period_nanoseconds);
                    clocks += &format!("create_clock -name {name} -period {period:.3} {port}\n");
                }
                Constraint::Timing(Timing::Custom(mark)) if mark == pins::ASYNCHRONOUS => {
                    if bit.kind != AtomKind::OutputParameter {
                        false_paths += &format!("set_false_path -from {port}\n");
                    }
                    if bit.kind != AtomKind::InputParameter {
                        false_paths += &format!("set_false_path -to {port}\n");
                    }
                }
                _ => {}
            }
        }
    }
    Ok(format!(
        "# Pins\n{placement}\n# Clock\n{clocks}\n\
         # Nothing on these pins shares the clock, so they have no timing to meet\n\
         {false_paths}\n{CONFIGURATION}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(LogicBlock)]
    struct TwoPorts {
        clk: Signal<In, Clock>,
        a: Signal<In, Bit>,
        b: Signal<InOut, Bits<8>>,
    }

    impl Logic for TwoPorts {
        fn update(&mut self) {}
    }

    fn constrain(pins_of_a: &[&str]) -> Result<String, XdcError> {
        let mut a = Signal::default();
        pins_of_a.iter().for_each(|pin| a.add_location(0, pin));
        let b = pins::pulled_up_pmod(pins::Pmod::JB);
        xdc(&TwoPorts { clk: pins::clock(crate::CLOCK_HZ), a, b })
    }

    #[test]
    fn pins_pull_ups_and_the_clock_are_written() {
        let text = constrain(&["U18"]).unwrap();
        for line in [
            "set_property PACKAGE_PIN U18 [get_ports a]",
            "set_property PACKAGE_PIN C16 [get_ports {b[7]}]",
            "set_property PULLTYPE PULLUP [get_ports {b[0]}]",
            "create_clock -name sys_clk -period 10.000 [get_ports clk]",
        ] {
            assert!(text.lines().any(|written| written == line), "{line}");
        }
    }

    #[test]
    fn a_port_needs_exactly_one_real_pin() {
        assert_eq!(constrain(&[]), Err(XdcError::NoPin("a".into())));
        assert_eq!(constrain(&["U18", "T18"]), Err(XdcError::SeveralPins("a".into())));
        assert!(matches!(constrain(&["Z99"]), Err(XdcError::UnknownPin { .. })));
    }

    #[test]
    fn a_pin_used_twice_is_refused() {
        let message = constrain(&["A16"]).unwrap_err().to_string();
        assert_eq!(message, "pin A16 is used by both a and b[1]; move one of them");
    }
}
