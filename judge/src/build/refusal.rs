//! The reason for a `CE`.

use super::checked;
use super::clues::first_error_line;
use crate::stop::{Stop, Stoppable};
use crate::text::{block, pattern};
use itertools::Itertools;

const ERROR_LINES_SHOWN: usize = 30;

/// The inner error holds the compiler's words. Another way of compiling may yet do better.
pub type Attempt<T> = Stoppable<Result<T, String>>;

pub fn because(cause: &str) -> Stop {
    Stop::Refused(format!("it does not compile.\n\n{cause}"))
}

/// With the start of what the compiler `said`, and any hints.
pub fn for_errors(said: &str) -> Stop {
    let mut text = start_of_errors(said);
    let swallowed = checked::swallowed_lines(said).join("\n");
    if !swallowed.is_empty() {
        text += &format!("\n{}", block("The compiler warns", swallowed.as_bytes()));
    }
    if pattern(r"bits/stdc\+\+\.h.*(not found|No such file)").is_match(said) {
        text += "\n\nOnly GCC's library has bits/stdc++.h. Install GCC and name it in CXX, as in \
                 CXX=g++-15, or include the standard headers one by one.";
    }
    because(&text)
}

pub fn start_of_errors(said: &str) -> String {
    // The lines just before an error say how the compiler got there.
    let lines = said.lines().skip(first_error_line(said).saturating_sub(4)).collect_vec();
    let shown = lines.iter().take(ERROR_LINES_SHOWN).map(|line| format!("{line:.300}")).join("\n");
    match lines.len().saturating_sub(ERROR_LINES_SHOWN) {
        0 => shown,
        more => format!("{shown}\n... and {more} more lines"),
    }
}
