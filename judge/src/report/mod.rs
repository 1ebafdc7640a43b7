//! The wording of a report. Each function returns text, and its caller decides where that goes.

pub mod building;
pub mod failure;
mod file_hints;
pub mod inputs;
pub mod keeping;
mod layout;
pub mod passing;
mod reason;
