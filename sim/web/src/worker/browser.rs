//! What the worker gives the module: a clock, chance, and a place for messages.

use std::time::Duration;

#[repr(u32)]
enum Kind {
    Text,
    Binary,
    Panic,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now_ms() -> f64;
    safe fn random() -> f64;
    /// It only copies the bytes, and JavaScript cannot read outside the module's memory.
    safe fn give(kind: Kind, start: *const u8, length: usize);
}

/// Call it before anything else.
pub fn start() {
    fastrand::seed(random().to_bits());
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        give(Kind::Panic, text.as_ptr(), text.len());
    }));
}

/// The time since the worker started.
pub fn now() -> Duration {
    Duration::from_secs_f64(now_ms() / 1000.0)
}

pub fn give_text(text: &str) {
    give(Kind::Text, text.as_ptr(), text.len());
}

pub fn give_bytes(bytes: &[u8]) {
    give(Kind::Binary, bytes.as_ptr(), bytes.len());
}
