//! What to tell a student when a tool did not end by itself.

use tictactoe_exercises::{Failure, Kind};
use tictactoe_toolchain::process::{Ending, Limits};

pub const SIMULATOR: &str = "vvp";

const ENDLESS_LOOP: &str =
    "Look for a loop whose condition stays true, such as `i < 16` with a 4-bit i";

pub fn stopped(tool: &str, ending: Ending, limits: Limits) -> Failure {
    let (all, still) = (limits.cpu_time.as_secs(), limits.cpu_time_without_progress.as_secs());
    let timeout = |problem: String, hint: &str| {
        Failure::new(Kind::Timeout, problem, format!("{hint}. On a slow machine, raise --timeout."))
    };
    match ending {
        Ending::StoodStill if tool == SIMULATOR => timeout(
            format!("the simulation never ends: its time stood still for {still} s"),
            &format!("{ENDLESS_LOOP}, or for logic that feeds itself with no register between"),
        ),
        Ending::OutOfTime if tool == SIMULATOR => timeout(
            format!("the simulation took over {all} s"),
            "Look for a long loop that runs in every cycle",
        ),
        Ending::StoodStill | Ending::OutOfTime => {
            let seconds = all.min(still);
            timeout(
                format!("reading it never ends: {tool} was stopped after {seconds} s"),
                ENDLESS_LOOP,
            )
        }
        Ending::OutOfMemory => Failure::new(
            Kind::Memory,
            format!("{tool} needed more than {} GiB of memory for it", limits.memory >> 30),
            format!("{ENDLESS_LOOP}, or for a huge array or vector."),
        ),
        _ => Failure::new(
            Kind::Crash,
            format!("{tool} {ending}"),
            "This is a fault of the tool or of the machine, and no verdict on the design. Try \
             again, or with a newer version of the tool.",
        ),
    }
}
