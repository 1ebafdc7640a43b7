//! The judges' rules, a row each. `docs/pasting.md` says where they come from.

use super::verdict::Gap;
use crate::program::languages::{Dialect, dialect};
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub struct Judge {
    /// What `--as` takes.
    pub id: &'static str,
    pub name: &'static str,
    /// Tried in turn; none if the judge does not take the language.
    pub rust: &'static [Dialect],
    pub cpp: &'static [Dialect],
    pub defines: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
    pub streams: Streams,
    /// The widest gap between the answer and an output that is accepted.
    pub ignores: Gap,
    /// The widest gap that is a `PE` and not a `WA`.
    pub calls_untidy: Gap,
    /// Unless so, the judge is known to need the final newline and nothing more.
    pub comparison_is_known: bool,
}

#[derive(PartialEq)]
pub enum Streams {
    Standard,
    /// The problem's files, if it has any.
    Files,
    Either,
}

const KATTIS_RUST: Dialect =
    dialect("edition 2021", "-C opt-level=3 -C target-cpu=native --crate-type bin --edition 2021");
const CPP_23: Dialect = dialect("C++23", "-std=gnu++23");
const CPP_11: Dialect = dialect("C++11", "-std=gnu++11");
const CPP_98: Dialect = dialect("C++98", "-std=gnu++98");
/// The newest, the two that old programs are written in, then those in between.
const ANY_CPP: &[Dialect] = &[
    dialect("C++26", "-std=gnu++26"),
    CPP_23,
    dialect("C++20", "-std=gnu++2a"),
    CPP_11,
    CPP_98,
    dialect("C++17", "-std=gnu++17"),
    dialect("C++14", "-std=gnu++14"),
];

/// Without `--as`, and wherever a judge's rule is not known: lenient to compile, strict to compare.
pub const USUAL: Judge = Judge {
    id: "",
    name: "",
    rust: &[
        KATTIS_RUST,
        dialect("edition 2024", "-C opt-level=3 -C target-cpu=native --edition 2024"),
        dialect("edition 2015", "-C opt-level=3 -C target-cpu=native --edition 2015"),
    ],
    cpp: ANY_CPP,
    // Solutions test this to turn off their local files.
    defines: "-DONLINE_JUDGE",
    environment: &[],
    streams: Streams::Either,
    ignores: Gap::None,
    calls_untidy: Gap::LetterCase,
    comparison_is_known: true,
};

const STANDARD: Judge = Judge { streams: Streams::Standard, calls_untidy: Gap::None, ..USUAL };

pub static JUDGES: [Judge; 5] = [
    Judge {
        id: "kattis",
        name: "Kattis",
        rust: &[KATTIS_RUST],
        cpp: &[CPP_23],
        defines: "",
        ignores: Gap::LetterCase,
        ..STANDARD
    },
    Judge {
        id: "luogu",
        name: "Luogu",
        rust: &[dialect("edition 2024", "--edition 2024 -W warnings -C opt-level=2")],
        cpp: ANY_CPP.split_at(1).1,
        environment: &[("ONLINE_JUDGE", "luogu")],
        ignores: Gap::LineEnds,
        ..STANDARD
    },
    Judge {
        id: "uva",
        name: "UVa",
        rust: &[],
        cpp: &[CPP_11, CPP_98],
        calls_untidy: Gap::Spacing,
        ..STANDARD
    },
    Judge {
        id: "usaco",
        name: "USACO",
        rust: &[],
        streams: Streams::Files,
        comparison_is_known: false,
        ..USUAL
    },
    Judge { id: "codejam", name: "Code Jam", ignores: Gap::LetterCase, ..STANDARD },
];

impl Judge {
    pub fn parser() -> impl TypedValueParser<Value = &'static Self> {
        PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.id)).try_map(|id| {
            JUDGES.iter().find(|judge| judge.id.eq_ignore_ascii_case(&id)).ok_or("no such judge")
        })
    }

    /// The judges with these ids, or all of them for a problem that names none.
    pub fn hosting(ids: &[&str]) -> impl Iterator<Item = &'static Self> {
        JUDGES.iter().filter(|judge| ids.is_empty() || ids.contains(&judge.id))
    }
}
