//! The thread that draws one board's monitor. A picture takes a few tenths of a second, and the
//! board's clock must not wait for it.

use axum::extract::ws::Message;
use std::sync::mpsc::Receiver;
use tictactoe_bench::{LiveMonitor, Patch};
use tictactoe_hdl::video::Scene;
use tokio::sync::mpsc::Sender;

/// Keeps the tab's picture up to date with the newest scene, until the board or the tab is gone.
pub fn run(mut monitor: LiveMonitor, scenes: &Receiver<Scene>, outbox: &Sender<Message>) {
    while let Ok(mut scene) = scenes.recv() {
        while let Some(patch) = monitor.next_patch(scene) {
            if outbox.blocking_send(encode(&patch)).is_err() {
                return;
            }
            scene = scenes.try_iter().last().unwrap_or(scene);
        }
    }
}

/// The left and the top edge, each as 16 bits with the high byte first, then a PNG file.
fn encode(patch: &Patch) -> Message {
    let mut bytes = [patch.x, patch.y].map(|edge| (edge as u16).to_be_bytes()).concat();
    patch.pixels.write_png(&mut bytes).expect("writing to memory cannot fail");
    Message::binary(bytes)
}
