//! The wording of a report. Each function returns text, and its caller decides where that goes.

pub mod building;
pub mod failure;
pub mod inputs;
mod layout;
pub mod passing;
