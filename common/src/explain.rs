//! What the `--explain` outputs share. Styles are stripped unless a terminal wants them.

use anstyle::{AnsiColor, Style};
use std::io::{Result, Write};

pub const HEADING: Style = Style::new().bold();
pub const MARKED: Style = AnsiColor::Magenta.on_default().bold();

const FIRST_CASES_SHOWN: u64 = 9;

/// Tells whether to explain this case (the first few and the last), and says what was left out.
pub fn begin_case(output: &mut impl Write, case: u64, count: u64) -> Result<bool> {
    if case > FIRST_CASES_SHOWN && case < count {
        return Ok(false);
    }
    if case > FIRST_CASES_SHOWN + 1 {
        let left_out: String = counted(case - 1 - FIRST_CASES_SHOWN, "case");
        writeln!(output, "\n({left_out} left out; run without --explain for every answer.)")?;
    }
    if case > 1 {
        writeln!(output)?;
    }
    Ok(true)
}

/// "1 day", "2 days".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
