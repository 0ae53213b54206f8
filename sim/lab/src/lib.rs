//! A live bench: commands go in, and views come out.
