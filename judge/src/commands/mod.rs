//! The recipes. Each gathers what its job needs, and prints.

pub mod bench;
pub mod judge;
pub mod new;
pub mod sync;

pub mod output;
