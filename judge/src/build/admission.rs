//! The rules that a site applies to a source before it compiles it.

use super::compile::Source;
use super::java;
use crate::rules::languages::Placement;
use crate::rules::sites::Site;
use crate::text::pattern;

const OPTIMISING: &str = r#"(?mx)
    ^\s* \# \s* pragma \s+ GCC \s+ optimize .*
    | _Pragma \s* \( \s* "GCC \s+ optimize .*
    | (__attribute__ \s* \(\( | \[\[ \s* gnu::) [^;{]*? \b _*optimize_* \s* \( .*"#;
const C_COMMENTS: &str = r"(?s)//[^\n]*|/\*.*?\*/";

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
    if rules.refuses_optimising_pragmas
        && language.has_pragmas
        && let Some(found) =
            pattern(OPTIMISING).find(&pattern(C_COMMENTS).replace_all(&source.text(), " "))
    {
        let code = found.as_str().trim();
        return Some(format!(
            "{name} refuses a pragma or an attribute that turns on optimisation:\n    {code:.300}"
        ));
    }
    let required = rules.java_class.filter(|_| language.placement == Placement::UnderClassName)?;
    (java::public_class(&source.text())? != required).then(|| java::naming_rule(name, required))
}

pub fn warning(site: &Site, source: &Source) -> Option<String> {
    let header = site.rules.header.as_ref()?;
    let text = source.text();
    let has_header = header.patterns.iter().all(|line| pattern(line).is_match(&text));
    let wanted = header.description;
    (!has_header).then(|| format!("Warning: {} wants a header comment with {wanted}.", site.name))
}
