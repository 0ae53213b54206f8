//! Identifiers.

use crate::module::{Kind, Module, Step};
use std::collections::HashSet;

/// Reserved in Verilog or SystemVerilog, and not in Rust.
const KEYWORDS: &str = "alias always and assert assign assume automatic before begin bind bins bit buf byte case cell \
    chandle checker class clocking config constraint context cover cross deassign default defparam design disable dist \
    edge end endcase event expect export extends force forever fork function generate global highz0 highz1 ifnone \
    implements import incdir include initial inout input inside instance int integer interface join large library local \
    localparam logic longint matches medium module nand negedge new nmos nor not null or output package packed parameter \
    pmos posedge primitive priority program property protected pull0 pull1 pulldown pullup pure rand real reg release \
    repeat restrict scalared sequence shortint signed small soft solve specify string strong supply0 supply1 table \
    tagged task this time tran tri union unique unsigned until var vectored void wait wand weak wildcard wire with \
    within wor xnor xor";

pub(crate) fn is_keyword(name: &str) -> bool {
    static SET: std::sync::LazyLock<HashSet<&str>> =
        std::sync::LazyLock::new(|| KEYWORDS.split(' ').collect());
    SET.contains(name)
}

/// `win_checker` for `WinChecker`, and `phase_idle` for `Phase$Idle`.
pub(super) fn snake_case(name: &str) -> String {
    let (mut snake, letters) = (String::new(), Vec::from_iter(name.replace('$', "_").chars()));
    for (at, letter) in letters.iter().enumerate() {
        let starts_a_word = at > 0
            && letter.is_uppercase()
            && letters[at - 1] != '_'
            && (!letters[at - 1].is_uppercase()
                || letters.get(at + 1).is_some_and(|next| next.is_lowercase()));
        snake.extend(starts_a_word.then_some('_').into_iter().chain(letter.to_lowercase()));
    }
    snake
}

/// The name of a port, an instance or a local.
pub(super) fn plain(name: &str) -> String {
    name.replace('$', "_")
}

#[derive(Default)]
pub(super) struct Taken(HashSet<String>);

impl Taken {
    /// This name, or if that is taken a numbered one.
    pub fn claim(&mut self, wanted: String) -> String {
        let mut candidates =
            [wanted.clone()].into_iter().chain((2..).map(|n| format!("{wanted}_{n}")));
        candidates
            .find(|name| !is_keyword(name) && self.0.insert(name.clone()))
            .expect("they are endless")
    }
}

/// The identifier of each signal. Those that the Rust spells out have the first pick.
pub(super) fn of_signals(module: &Module, taken: &mut Taken) -> Vec<String> {
    taken.0.extend(module.children.iter().map(|child| plain(&child.name)));
    let mut names = vec![String::new(); module.signals.len()];
    let mut ids = Vec::from_iter(0..names.len());
    ids.sort_by_key(|&id| matches!(module.signals[id].kind, Kind::Pin { .. } | Kind::Next(_)));
    for statement in &module.logic {
        statement.walk(&mut |step| {
            if let Step::For { counter, .. } = step {
                taken.0.insert(counter.clone());
            }
        });
    }
    for id in ids {
        let name = &module.signals[id].name;
        names[id] = taken.claim(match module.signals[id].kind {
            Kind::Constant(_) => plain(name).to_uppercase(),
            Kind::Register(_) => plain(name.trim_end_matches("$q")),
            Kind::Next(register) => format!("{}_next", names[register]),
            _ => plain(name),
        });
    }
    names
}
