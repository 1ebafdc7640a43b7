//! The rules that a site applies to a source before it compiles it.

use super::compile::Source;
use super::java;
use super::outcome::{Refusal, Remark};
use crate::rules::languages::Placement;
use crate::rules::sites::Site;
use crate::text::pattern;

const OPTIMISING: &str = r#"(?mx)
    ^\s* \# \s* pragma \s+ GCC \s+ optimize .*
    | _Pragma \s* \( \s* "GCC \s+ optimize .*
    | (__attribute__ \s* \(\( | \[\[ \s* gnu::) [^;{]*? \b _*optimize_* \s* \( .*"#;
const C_COMMENTS: &str = r"(?s)//[^\n]*|/\*.*?\*/";

pub fn refusal(site: &'static Site, source: &Source) -> Option<Refusal> {
    let rules = &site.rules;
    let language = source.language;
    let bytes = source.bytes.len();
    if rules.refuses.contains(&language.name) {
        return Some(Refusal::Language { site, language });
    }
    if let Some(most_bytes) = rules.most_source_bytes
        && bytes > most_bytes
    {
        return Some(Refusal::TooLarge { site, bytes, most_bytes });
    }
    if rules.refuses_optimising_pragmas
        && language.has_pragmas
        && let Some(found) =
            pattern(OPTIMISING).find(&pattern(C_COMMENTS).replace_all(&source.text(), " "))
    {
        return Some(Refusal::Optimises { site, code: found.as_str().trim().into() });
    }
    if let Some(required) = rules.java_class
        && language.placement == Placement::UnderClassName
        && java::public_class(&source.text()).is_some_and(|name| name != required)
    {
        return Some(Refusal::ClassName { site, required });
    }
    None
}

pub fn remark(site: &'static Site, source: &Source) -> Option<Remark> {
    let header = site.rules.header.as_ref()?;
    let text = source.text();
    let has_header = header.patterns.iter().all(|line| pattern(line).is_match(&text));
    (!has_header).then_some(Remark::NoHeader { site, header })
}
