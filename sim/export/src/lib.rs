//! The exported files, as text.
