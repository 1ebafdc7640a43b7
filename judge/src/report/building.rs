//! What the compilers and the checked build had to say.

use super::layout::block;
use crate::build::checked::{self, Defect, Line};
use crate::build::clues::first_error_line;
use crate::build::outcome::{Refusal, Remark};
use crate::files::as_typed;
use crate::process::program::Files;
use crate::rules::sites::Site;
use crate::text::quoted;
use itertools::Itertools;

const ERROR_LINES_SHOWN: usize = 30;

pub fn not_a_host(site: &Site) -> String {
    format!("Note: {} does not host this problem.", site.name)
}

pub fn refusal(refusal: &Refusal) -> String {
    let cause = match refusal {
        Refusal::Errors(said) => errors_with_hints(said),
        Refusal::Utf16(path) => {
            return format!("CE: {} is saved as UTF-16; save it as UTF-8.", as_typed(path));
        }
        Refusal::NoMainMethod => "No class has a main method.".into(),
        Refusal::NoCrates { site, errors } => {
            format!("{}\n\n{} offers no crates.", start_of_errors(errors), site.name)
        }
        Refusal::Language { site, language } => {
            format!("{} takes no {}.", site.name, language.name)
        }
        Refusal::TooLarge { site, bytes, most_bytes } => {
            format!(
                "The source has {bytes} bytes, and {} takes {} KiB at most.",
                site.name,
                most_bytes >> 10
            )
        }
        Refusal::Optimises { site, code } => {
            format!(
                "{} refuses a pragma or an attribute that turns on optimisation:\n    {code:.300}",
                site.name
            )
        }
        Refusal::ClassName { site, required } => format!(
            "{} saves the source as {required}.java and runs the class {required}, so that has to \
             hold the main method, in no package, and no other class can be public.",
            site.name
        ),
    };
    format!("CE: it does not compile.\n\n{cause}")
}

fn errors_with_hints(said: &str) -> String {
    let mut text = start_of_errors(said);
    let swallowed = checked::swallowed_lines(said);
    if !swallowed.is_empty() {
        text += &format!("\n{}", compiler_warnings(&swallowed));
    }
    let lacks_gcc_header = |line: &str| {
        line.contains("bits/stdc++.h")
            && (line.contains("not found") || line.contains("No such file"))
    };
    if said.lines().any(lacks_gcc_header) {
        text += "\n\nOnly GCC's library has bits/stdc++.h. Install GCC and name it in CXX, as in \
                 CXX=g++-15, or include the standard headers one by one.";
    }
    text
}

fn start_of_errors(said: &str) -> String {
    // The lines just before an error say how the compiler got there.
    let lines = said.lines().skip(first_error_line(said).saturating_sub(4)).collect_vec();
    let shown = lines.iter().take(ERROR_LINES_SHOWN).map(|line| format!("{line:.300}")).join("\n");
    match lines.len().saturating_sub(ERROR_LINES_SHOWN) {
        0 => shown,
        more => format!("{shown}\n... and {more} more lines"),
    }
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::OtherDialect { refused, used } => {
            format!(
                "Note: it does not compile as {}, so it was compiled as {}.",
                refused.name, used.name
            )
        }
        Remark::OtherLanguage(language) => {
            format!(
                "Note: it is {}, so it was run as that, with {}.",
                language.name, language.tools[0]
            )
        }
        Remark::UsesCrates => {
            "Note: proconio and itertools work here, but the judges offer no crates.\n\
             AtCoder is the exception: for that, use --as atcoder."
                .into()
        }
        Remark::NeedsAnotherFile { site, complaint } => format!(
            "Warning: it needs another file of yours, and {} gets only this one. Alone, it fails \
             with:\n    {complaint:.300}",
            site.name
        ),
        Remark::NoHeader { site, header } => {
            format!("Warning: {} wants a header comment with {}.", site.name, header.description)
        }
    }
}

pub fn given_the_streams(site: &Site, files: &Files) -> String {
    let (name, Files { input, output }) = (site.name, files);
    format!(
        "Warning: this program is given the standard streams, but {name} gives only files. To \
         judge it that way, add --files {input} {output}."
    )
}

pub fn compiler_warnings(warnings: &[&str]) -> String {
    block("The compiler warns", warnings.join("\n").as_bytes())
}

pub fn no_checked_build(error: &anyhow::Error) -> String {
    format!("\nNote: the checked build could not be run: {error:#}")
}

pub fn defect_after_failure(defect: &Defect, input: &[u8]) -> String {
    described("A checked build found", defect, input)
}

pub fn defect_after_success(defect: &Defect, input: &[u8], was_compared: bool) -> String {
    let title = if was_compared {
        "Warning: the answers are right, but perhaps by luck. A checked build found"
    } else {
        "Warning: an output that the reference did not check may be wrong. A checked build found"
    };
    described(title, defect, input)
}

fn described(title: &str, Defect { cause, line }: &Defect, input: &[u8]) -> String {
    let text = match line {
        Some(Line { file, number, code }) => {
            format!("{file}:{number}: {cause}\nline {number}: {code}")
        }
        None => cause.clone(),
    };
    block(&format!("{title}, on {}", quoted(input)), text.as_bytes())
}
