//! The tool's decisions, tested in memory: no compiler, no process and no real clock.

mod comparing;
mod declining;
mod fakes;
mod generating;
mod histories;
mod inspecting;
mod keeping;
mod laws;
mod layers;
mod leaning;
mod reducing;
mod searching;
mod shrinking;
mod slow_references;
mod steering;
mod surveying;
mod trusting;
mod unanswered;
