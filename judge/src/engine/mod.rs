//! Comparing, searching and shrinking.
//!
//! Nothing here prints, reads a file or starts a process. Programs and time are reached through
//! `Runner`, and the problem's checker through `Author`.

pub mod compare;
pub mod recheck;
pub mod search;
pub mod shrink;
mod stand_in;
pub mod tally;
pub mod trial;
pub mod verdict;
