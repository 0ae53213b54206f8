//! The page, and its hosts.
