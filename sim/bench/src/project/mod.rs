//! A user's project: which of its files make the design, and which pin each port is on.
