//! Asking whether the input has ended. `just sync` copies this wherever the method is named.

use super::console::{Console, is_blank};
use std::io::Result;

impl Console<'_> {
    /// Tells whether only spaces and blank lines are left. It uses up none of them.
    pub fn is_at_end(&mut self) -> Result<bool> {
        // Starting where the last call stopped keeps a long run of blank lines linear.
        let mut blanks: usize = self.blank_to.saturating_sub(self.unread.start);
        loop {
            let unseen = &self.buffer[self.unread.clone()][blanks..];
            blanks += unseen.iter().take_while(|&&byte| is_blank(byte)).count();
            self.blank_to = self.unread.start + blanks;
            if blanks < self.unread.len() {
                return Ok(false);
            }
            if !self.read_more()? {
                return Ok(true);
            }
        }
    }
}
