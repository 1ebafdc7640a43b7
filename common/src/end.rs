//! Asking whether the input has ended. `just sync` copies this wherever the method is named.

use super::console::{Console, is_blank};
use std::io::Result;

impl Console<'_> {
    /// Tells whether only spaces and blank lines are left. It uses up none of them.
    pub fn is_at_end(&mut self) -> Result<bool> {
        let mut blanks: usize = 0;
        loop {
            let unseen = &self.buffer[self.unread.clone()][blanks..];
            if !unseen.iter().all(|&byte| is_blank(byte)) {
                return Ok(false);
            }
            blanks = self.unread.len();
            if !self.read_more()? {
                return Ok(true);
            }
        }
    }
}
