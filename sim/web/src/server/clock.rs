//! The thread that runs one board at the pace of the wall clock.

use axum::extract::ws::Message;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use tictactoe_hdl::video::Scene;
use tictactoe_lab::Lab;
use tictactoe_lab::protocol::{Command, Report};
use tokio::sync::mpsc::Sender;

/// The time between two runs of cycles: about half a frame of the browser's.
const SLICE: Duration = Duration::from_millis(8);
/// A computer that is further behind than this lets the board run slow, and stays responsive.
const MAX_CATCH_UP: Duration = Duration::from_millis(40);
const MEASURING_TIME: Duration = Duration::from_millis(500);

/// Runs a board until the sender of `commands` is dropped.
pub fn run(
    mut board: Lab,
    commands: &Receiver<Command>,
    outbox: &Sender<Message>,
    scenes: &SyncSender<Scene>,
) {
    let _ = outbox.try_send(board.hello().to_json().into());
    let cycle_time = Duration::from_secs(1) / board.clock_hz() as u32;
    let mut simulated_until = Instant::now();
    let mut measuring_since = (simulated_until, 0);
    let mut scene_sent = None;
    loop {
        let first = match commands.recv_timeout(SLICE) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        // The time that has passed belongs before the commands that have just come.
        let now = Instant::now();
        let due = (now - simulated_until).min(MAX_CATCH_UP);
        let cycles = due.div_duration_f64(cycle_time) as u32;
        simulated_until = now - due.saturating_sub(cycle_time * cycles);
        board.run(cycles.into());
        for command in first.into_iter().chain(commands.try_iter()) {
            if let Err(reason) = board.obey(command) {
                let _ = outbox.try_send(Report::Refused { reason }.to_json().into());
            }
        }

        let (began, first_cycle) = measuring_since;
        if board.is_paused() {
            measuring_since = (now, board.cycle());
        } else if now - began >= MEASURING_TIME {
            let hz = (board.cycle() - first_cycle) as f64 / (now - began).as_secs_f64();
            board.note_speed(hz.round() as u64);
            measuring_since = (now, board.cycle());
        }

        if let Some(scene) = board.scene().filter(|&scene| Some(scene) != scene_sent)
            && scenes.try_send(scene).is_ok()
        {
            scene_sent = Some(scene);
        }
        publish(&mut board, outbox);
    }
}

/// A report is made only when there is room for it. So a slow tab is sent the present when it
/// catches up, not all that it missed.
fn publish(board: &mut Lab, outbox: &Sender<Message>) {
    while let Ok(room) = outbox.try_reserve() {
        let Some(report) = board.next_report() else { break };
        room.send(report.to_json().into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tictactoe_bench::{Bench, Config};

    #[test]
    fn a_slow_tab_skips_to_the_present_and_loses_no_text() {
        let (outbox, mut outgoing) = tokio::sync::mpsc::channel(1);
        let mut board = Lab::new(Bench::new(Config::LIVE));
        board.obey(Command::Serial { text: "159".into() }).unwrap();
        for _ in 0..200 {
            board.run(80_u64);
            publish(&mut board, &outbox);
        }
        outgoing.try_recv().expect("the report from before the tab stalled");

        let mut later = Vec::new();
        publish(&mut board, &outbox);
        while let Ok(message) = outgoing.try_recv() {
            later.push(message.into_text().unwrap());
            publish(&mut board, &outbox);
        }
        assert!(later.len() <= 4, "at most one report of each kind: {later:?}");
        assert!(later.iter().any(|report| report.contains("X...O...X")));
        assert!(later.iter().any(|report| report.contains("three in a row")));
    }
}
