//! The least that a solution must do: read all its input, and write a given number of bytes.

use std::io::{self, Read, Write};

const BLOCK: usize = 1 << 16;

fn main() -> io::Result<()> {
    let output_bytes: usize =
        std::env::args().nth(1).unwrap_or_default().parse().map_err(io::Error::other)?;
    let mut block = vec![0; BLOCK];
    while io::stdin().read(&mut block)? > 0 {}
    // Ending in a newline, a block passes straight through stdout's line buffer.
    block.fill(b'\n');
    for written in (0..output_bytes).step_by(BLOCK) {
        io::stdout().write_all(&block[..BLOCK.min(output_bytes - written)])?;
    }
    Ok(())
}
