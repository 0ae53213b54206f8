//! The design that a host puts on the bench: the game, or a user's own.

use tictactoe_bench::devices::Terminal;
use tictactoe_bench::project::UserDesign;
use tictactoe_bench::{Bench, Config, Imported};
use tictactoe_hdl::keypad::Wiring;
use tictactoe_lab::Lab;

/// A bench at power-on. Each lab starts from a copy of it.
pub struct Design(Kind);

enum Kind {
    Game(Box<Bench>),
    Own { bench: Box<Bench<Imported>>, files: Vec<String>, findings: Vec<String> },
}

impl Design {
    /// The game. An error names a mistake in `hdl/`.
    pub fn game(config: Config) -> Result<Self, String> {
        let bench = Bench::endless(config).map_err(|error| error.to_string())?;
        Ok(Self(Kind::Game(Box::new(bench))))
    }

    /// A user's design, with a keypad of this wiring and a terminal of this rate.
    pub fn own(design: UserDesign, wiring: Wiring, baud: u32) -> Result<Self, String> {
        if !Terminal::BAUD_RATES.contains(&baud) {
            let (least, most) = Terminal::BAUD_RATES.into_inner();
            return Err(format!("The baud rate must be from {least} to {most}."));
        }
        let imported = Imported::new(&design.circuit, &design.pinout.bindings);
        let imported = imported.map_err(|finding| finding.to_string())?;
        let bench = Box::new(Bench::with_circuit(imported, wiring, baud));
        Ok(Self(Kind::Own { bench, files: design.used, findings: design.warnings }))
    }

    pub(crate) fn power_on(&self) -> Lab {
        match &self.0 {
            Kind::Game(bench) => Lab::new(Bench::clone(bench)),
            Kind::Own { bench, .. } => Lab::with_design(Bench::clone(bench)),
        }
    }

    /// The `sources` report of a user's design. `error` says why its newer files cannot be used.
    pub(crate) fn sources(&self, error: Option<&str>) -> Option<String> {
        let Kind::Own { files, findings, .. } = &self.0 else { return None };
        let report = serde_json::json!({
            "type": "sources", "files": files, "findings": findings, "error": error,
        });
        Some(report.to_string())
    }
}
