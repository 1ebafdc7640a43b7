//! Reads UTF-16, which PowerShell's `>` writes, as UTF-8.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Read, Result};

const BUFFER_BYTES: usize = 1 << 16;

/// Standard input as [`plain_text`]. It waits only at the first read, as a program may print first.
#[derive(Default)]
pub struct PlainStdin(Option<Box<dyn Read>>);

impl Read for PlainStdin {
    fn read(&mut self, target: &mut [u8]) -> Result<usize> {
        match &mut self.0 {
            Some(text) => text.read(target),
            None => self.0.insert(plain_text(io::stdin())?).read(target),
        }
    }
}

pub fn plain_text(source: impl Read + 'static) -> Result<Box<dyn Read>> {
    let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
    // The decoder waits for three bytes, which someone typing may never send. So look first.
    Ok(match source.fill_buf()?.first() {
        None => Box::new(io::empty()),
        Some(0xFE | 0xFF) => {
            Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source))
        }
        Some(_) => Box::new(source),
    })
}
