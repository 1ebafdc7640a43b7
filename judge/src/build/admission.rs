//! The rules that a site applies to a source, beside those of its compiler.

use super::compile::{Build, Source};
use super::java;
use crate::files;
use crate::rules::languages::Placement;
use crate::rules::sites::Site;
use crate::stop::Stoppable;
use crate::text::{cleaned, pattern};
use itertools::Itertools;

const OPTIMISING: &str = r"(?mx)
    ^\s* \# \s* pragma \s+ GCC \s+ optimize .*
    | (__attribute__ \s* \(\( | \[\[ \s* gnu::) [^;{]*? \b _*optimize_* \s* \( .*";

/// Why the site would refuse the source, if it would.
pub fn objection(site: &Site, source: &Source) -> Option<String> {
    let Site { name, rules, .. } = site;
    let language = source.language;
    let bytes = source.bytes.len();
    if rules.refuses.contains(&language.name) {
        return Some(format!("{name} takes no {}.", language.name));
    }
    if let Some(most) = rules.most_source_bytes
        && bytes > most
    {
        let kib = most >> 10;
        return Some(format!("The source has {bytes} bytes, and {name} takes {kib} KiB at most."));
    }
    let required = rules.java_class.filter(|_| language.placement == Placement::UnderClassName)?;
    (java::public_class(&source.text())? != required).then(|| java::naming_rule(name, required))
}

/// The rule on pragmas acts after preprocessing, so comments and `#if` are the compiler's to read.
pub fn objection_to_pragma(site: &Site, build: &Build) -> Stoppable<Option<String>> {
    if !site.rules.refuses_optimising_pragmas || !build.source.language.has_pragmas {
        return Ok(None);
    }
    let Ok(preprocessed) = build.compile("-E")? else { return Ok(None) };
    let text = cleaned(&files::read(preprocessed.program.words[0].as_ref())?);
    // Each part starts with a line's number, a file and flags, of which 3 marks a system header.
    let is_own = |part: &&str| {
        !part.lines().next().is_some_and(|mark| mark.trim_end_matches(" 4").ends_with(" 3"))
    };
    let own = text.split("\n# ").filter(is_own).join("\n");
    Ok(pattern(OPTIMISING).find(&own).map(|found| {
        let (name, code) = (site.name, found.as_str().trim());
        format!(
            "{name} refuses a pragma or an attribute that turns on optimisation:\n    {code:.300}"
        )
    }))
}

pub fn warning(site: &Site, source: &Source) -> Option<String> {
    let header = site.rules.header.as_ref()?;
    let text = source.text();
    let has_header = header.patterns.iter().all(|line| pattern(line).is_match(&text));
    let wanted = header.description;
    (!has_header).then(|| format!("Warning: {} wants a header comment with {wanted}.", site.name))
}
