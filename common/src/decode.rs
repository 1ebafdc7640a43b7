//! Undoes what PowerShell and web pages do to text: UTF-16, and spaces that are not ASCII.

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
            let utf8 = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
            Box::new(AsciiSpaces::new(BufReader::new(utf8)))
        }
        Some(_) => Box::new(AsciiSpaces::new(source)),
    })
}

/// Turns every Unicode space into an ASCII one, and passes all other bytes through.
struct AsciiSpaces<R> {
    source: R,
    /// A character that has been checked and not yet handed on.
    pending: Vec<u8>,
}

impl<R: BufRead> AsciiSpaces<R> {
    fn new(source: R) -> Self {
        Self { source, pending: Vec::new() }
    }
}

impl<R: BufRead> Read for AsciiSpaces<R> {
    fn read(&mut self, target: &mut [u8]) -> Result<usize> {
        if self.pending.is_empty() {
            let bytes: &[u8] = self.source.fill_buf()?;
            let bytes: &[u8] = &bytes[..bytes.len().min(target.len())];
            let ascii: usize = match bytes.is_ascii() {
                true => bytes.len(),
                false => bytes.iter().take_while(|byte| byte.is_ascii()).count(),
            };
            if ascii > 0 || bytes.is_empty() {
                target[..ascii].copy_from_slice(&bytes[..ascii]);
                self.source.consume(ascii);
                return Ok(ascii);
            }
            // In UTF-8, a character's first byte has as many leading ones as it has bytes.
            let length: u32 = Some(bytes[0].leading_ones()).filter(|&ones| ones <= 4).unwrap_or(1);
            self.source.by_ref().take(length.into()).read_to_end(&mut self.pending)?;
            if str::from_utf8(&self.pending).is_ok_and(|text| text.trim().is_empty()) {
                self.pending = vec![b' '];
            }
        }
        let count: usize = self.pending.as_slice().read(target)?;
        self.pending.drain(..count);
        Ok(count)
    }
}
