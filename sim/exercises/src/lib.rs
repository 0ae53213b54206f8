//! The exercises, their cases and their judges.
