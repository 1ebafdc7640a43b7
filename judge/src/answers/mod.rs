//! Asking the reference, comparing an output with its answer, and doubting either of them.

mod as_text;
mod compare;
mod evidence;
mod patience;
mod reference;
mod test;
mod trust;
mod tryout;
mod verdict;

pub use compare::{Comparer, Rejection};
pub use reference::Reference;
pub use test::{Answer, Skip, Test, Witness};
pub use trust::{Doubt, Examiner, Vetted};
pub use tryout::try_functions;
pub use verdict::{Fault, Verdict};
