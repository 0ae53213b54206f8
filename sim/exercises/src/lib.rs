//! The exercises: their skeletons, their cases, and the judges that compare a design's outputs
//! with `firmware-model`.
//!
//! It may use the bench and the crates above that. It does no input or output, so it also runs in
//! a browser. A new exercise is an entry in `catalogue.rs`, a skeleton, and a file in `judges/`.

pub mod case;
pub mod catalogue;
mod judges;
pub mod report;
pub mod trace;
