//! Which movements of a button or a switch count.

/// Whether a contact counts as moved once it has stayed in its other place for this long. `None`
/// where it may go either way.
pub fn counts(held_ms: f64) -> Option<bool> {
    (held_ms <= 5.0 || held_ms >= 8.0).then_some(held_ms > 5.0)
}
