//! Identifiers.

use crate::module::{Kind, Module, Step};
use std::collections::HashSet;

/// Reserved in Verilog or SystemVerilog, and not in Rust.
const KEYWORDS: &str = "\
    accept_on alias always always_comb always_ff always_latch and assert assign assume automatic \
    before begin bind bins binsof bit buf bufif0 bufif1 byte case casex casez cell chandle \
    checker class clocking cmos config constraint context cover covergroup coverpoint cross \
    deassign default defparam design disable dist edge end endcase endchecker endclass \
    endclocking endconfig endfunction endgenerate endgroup endinterface endmodule endpackage \
    endprimitive endprogram endproperty endsequence endspecify endtable endtask event eventually \
    expect export extends first_match force foreach forever fork forkjoin function generate \
    genvar global highz0 highz1 iff ifnone ignore_bins illegal_bins implements implies import \
    incdir include initial inout input inside instance int integer interconnect interface \
    intersect join join_any join_none large liblist library local localparam logic longint \
    macromodule matches medium modport module nand negedge nettype new nexttime nmos nor \
    noshowcancelled not notif0 notif1 null or output package packed parameter pmos posedge \
    primitive priority program property protected pull0 pull1 pulldown pullup \
    pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence rcmos real \
    realtime reg reject_on release repeat restrict rnmos rpmos rtran rtranif0 rtranif1 s_always \
    s_eventually s_nexttime s_until s_until_with scalared sequence shortint shortreal \
    showcancelled signed small soft solve specify specparam string strong strong0 strong1 \
    supply0 supply1 sync_accept_on sync_reject_on table tagged task this throughout time \
    timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg typedef union \
    unique unique0 unsigned until until_with untyped uwire var vectored void wait wait_order \
    wand weak weak0 weak1 wildcard wire with within wor xnor xor";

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
