//! The rules that a site applies to a source, beside those of its compiler.

use super::compile::{Build, Source};
use super::{java, refusal};
use crate::files;
use crate::rules::languages::Placement;
use crate::rules::sites::Site;
use crate::stop::Stoppable;
use crate::text::pattern;
use bstr::ByteSlice;
use encoding_rs::Encoding;

const OPTIMISING: &str = r"(?mx)
    ^\s* \# \s* pragma \s+ GCC \s+ optimize .*
    | (__attribute__ \s* \(\( | \[\[ \s* gnu::) [^;{]*? \b _*optimize_* \s* \( .*";
const HEADER: [&str; 3] = [r"\bID\s*:", r"\bLANG\s*:", r"\b(TASK|PROG)\s*:"];

/// Refuses a source that the site would, and returns any warnings about one that it takes.
pub fn admit(site: &Site, source: &Source) -> Stoppable<Vec<String>> {
    let (name, language) = (site.name, source.language);
    let bytes = source.bytes.len();
    let cause = if site.refuses.contains(&language.name) {
        format!("{name} takes no {}.", language.name)
    } else if bytes > site.most_source_bytes {
        format!(
            "The source has {bytes} bytes, and {name} takes {} KiB at most.",
            site.most_source_bytes >> 10
        )
    } else if let Some(required) = site.java_class
        && language.placement == Placement::UnderClassName
        && java::required_name(&source.text()).is_some_and(|class| class != required)
    {
        java::naming_rule(name, required)
    } else {
        return Ok(warnings(site, source));
    };
    Err(refusal::because(&cause))
}

fn warnings(site: &Site, source: &Source) -> Vec<String> {
    let name = site.name;
    let mut warnings = Vec::new();
    if site.wants_header && !HEADER.iter().all(|line| pattern(line).is_match(&source.text())) {
        warnings.push(format!(
            "Warning: {name} wants a header comment with ID:, LANG: and TASK: lines."
        ));
    }
    // Java is compiled from a clean copy here.
    if site.is_real()
        && source.language.placement == Placement::UnderClassName
        && Encoding::for_bom(&source.bytes).is_some()
    {
        warnings.push(format!(
            "Warning: the file starts with a byte-order mark, which javac refuses. Before you \
             upload it to {name}, save it as UTF-8 without one."
        ));
    }
    warnings
}

/// The rule on pragmas acts after preprocessing, so comments and `#if` are the compiler's to read.
pub fn admit_pragmas(site: &Site, build: &Build) -> Stoppable<()> {
    if site.refuses_optimising_pragmas
        && build.source.language.has_pragmas
        && let Ok(preprocessed) = build.compile("-E")?
    {
        let optimising = pattern(OPTIMISING);
        // Each part starts with a line's number, a file and flags, of which 3 marks a system header.
        for part in
            files::read(preprocessed.program.words[0].as_ref())?.to_str_lossy().split("\n# ")
        {
            let flags = part.lines().next().and_then(|mark| mark.rsplit('"').next());
            if !flags.is_some_and(|flags| flags.contains('3'))
                && let Some(code) = optimising.find(part)
            {
                return Err(refusal::because(&format!(
                    "{} refuses a pragma or an attribute that turns on optimisation:\n    {:.300}",
                    site.name,
                    code.as_str().trim()
                )));
            }
        }
    }
    Ok(())
}
