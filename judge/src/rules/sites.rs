//! The online judges, a row each. `docs/pasting.md` says where their rules come from.

pub struct Site {
    /// What `--as` takes.
    pub id: &'static str,
    pub name: &'static str,
    /// The names of the languages that it is known not to take.
    pub refuses: &'static [&'static str],
    pub c: &'static [Dialect],
    pub cpp: &'static [Dialect],
    pub rust: &'static [Dialect],
    pub pascal: &'static [Dialect],
    /// For both C and C++.
    pub c_flags: &'static str,
    pub java_flags: &'static str,
    pub node_flags: &'static str,
    /// What it runs Python 3 with, if that is not the usual interpreter.
    pub python_3: Option<Interpreter>,
    /// A file is Python 2 if its `#!` line says so, and only then.
    pub goes_by_first_line: bool,
    pub refuses_optimising_pragmas: bool,
    /// The one name that a Java file and its main class may have.
    pub java_class: Option<&'static str>,
    /// Whether it has libraries beyond the standard ones: crates, and `<atcoder/all>`.
    pub offers_crates: bool,
    pub most_source_bytes: usize,
    /// A comment with `ID:`, `LANG:` and `TASK:` lines.
    pub wants_header: bool,
    /// Whether `ONLINE_JUDGE` is a macro in C, C++ and Pascal, and a property in Java.
    pub defines_online_judge: bool,
    pub environment: &'static [(&'static str, &'static str)],
    pub file_use: FileUse,
    pub often_sends_crlf: bool,
    /// What it takes for whitespace at the end of a line.
    pub line_padding: &'static str,
    /// The widest gap between the answer and an output that is accepted.
    pub ignores: Gap,
    /// The widest gap that is a `PE` and not a `WA`.
    pub calls_untidy: Gap,
    pub comparison: Knowledge,
}

pub struct Interpreter {
    pub name: &'static str,
    pub tool: &'static str,
    /// Arguments that make the tool print its own path, and fail if it is older than the site's.
    pub locate: &'static str,
}

/// One way to compile a language. A list of them is tried in turn.
pub struct Dialect {
    pub name: &'static str,
    pub flags: &'static str,
}

pub const fn dialect(name: &'static str, flags: &'static str) -> Dialect {
    Dialect { name, flags }
}

/// Whether programs use the problem's files, if it has any, in place of the standard streams.
#[derive(PartialEq)]
pub enum FileUse {
    Never,
    Optional,
    Required,
}

/// How far an output is from the answer.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    /// Whitespace at the end of a line or of the output.
    LineEnds,
    Spacing,
    LetterCase,
    Words,
}

/// How much is known of the way that a site compares.
#[derive(PartialEq)]
pub enum Knowledge {
    All,
    NeedsFinalNewline,
    Nothing,
}

pub static KATTIS: &Site = &SITES[0];
pub static LUOGU: &Site = &SITES[1];
const KATTIS_RUST: Dialect =
    dialect("edition 2021", "-C opt-level=3 -C target-cpu=native --crate-type bin --edition 2021");
// Every compiler with C++23 knows this name for it, and older ones know no other.
const CPP_23: Dialect = dialect("C++23", "-std=gnu++2b");
const CPP_20: Dialect = dialect("C++20", "-std=gnu++2a");
const CPP_17: Dialect = dialect("C++17", "-std=gnu++17");
const CPP_14: Dialect = dialect("C++14", "-std=gnu++14");
const CPP_11: Dialect = dialect("C++11", "-std=gnu++11");
const CPP_98: Dialect = dialect("C++98", "-std=gnu++98");
const FREE_PASCAL: Dialect = dialect("Free Pascal", "");
const DEEP_RUBY_STACK: (&str, &str) = ("RUBY_THREAD_VM_STACK_SIZE", "67108864");

/// Without `--as`, and wherever a site's rule is not known: lenient to compile, strict to compare.
pub const USUAL: Site = Site {
    id: "",
    name: "",
    refuses: &[],
    c: &[
        dialect("the compiler's usual C", ""),
        dialect("C11", "-std=gnu11 -fpermissive"),
        dialect("C89", "-std=gnu89"),
    ],
    // C++26 is not first, since under it GCC clears unset variables and so hides a mistake.
    // Old programs are mostly written in C++11 or C++98.
    cpp: &[CPP_23, dialect("C++26", "-std=gnu++26"), CPP_20, CPP_11, CPP_98, CPP_17, CPP_14],
    rust: &[
        KATTIS_RUST,
        dialect("edition 2024", "-C opt-level=3 -C target-cpu=native --edition 2024"),
        dialect("edition 2015", "-C opt-level=3 -C target-cpu=native --edition 2015"),
    ],
    pascal: &[FREE_PASCAL, dialect("Delphi", "-Mdelphi")],
    c_flags: "",
    java_flags: "-Xss64m",
    // On Windows, Node's stack is 8 MiB whatever this says, and to say more makes it crash.
    node_flags: if cfg!(windows) { "--stack-size=7000" } else { "--stack-size=60000" },
    python_3: None,
    goes_by_first_line: false,
    refuses_optimising_pragmas: false,
    java_class: None,
    offers_crates: false,
    most_source_bytes: usize::MAX,
    wants_header: false,
    // Solutions test this to turn off their local files.
    defines_online_judge: true,
    environment: &[DEEP_RUBY_STACK],
    file_use: FileUse::Optional,
    often_sends_crlf: false,
    line_padding: " \t\r",
    ignores: Gap::None,
    calls_untidy: Gap::LetterCase,
    comparison: Knowledge::All,
};

const STANDARD: Site = Site { file_use: FileUse::Never, calls_untidy: Gap::None, ..USUAL };

pub static SITES: [Site; 6] = [
    Site {
        id: "kattis",
        name: "Kattis",
        c: &[dialect("C17", "-std=gnu17")],
        cpp: &[CPP_23],
        rust: &[KATTIS_RUST],
        pascal: &[FREE_PASCAL],
        node_flags: "",
        // The version is from one solver's note.
        python_3: Some(Interpreter {
            name: "PyPy for Python 3.11",
            tool: "pypy3",
            locate: "-Ic 'import sys; print(sys.executable); sys.exit(sys.version_info < (3, 11))'",
        }),
        goes_by_first_line: true,
        environment: &[],
        most_source_bytes: 128 << 10,
        defines_online_judge: false,
        ignores: Gap::LetterCase,
        ..STANDARD
    },
    // Its Python 3 has NumPy, and its Node is version 24.
    Site {
        id: "luogu",
        name: "Luogu",
        refuses: &["Python 2"],
        c: &[dialect("C99", "-std=c99")],
        cpp: &[CPP_23, CPP_20, CPP_11, CPP_98, CPP_17, CPP_14],
        rust: &[dialect("edition 2024", "--edition 2024 -W warnings -C opt-level=2")],
        pascal: &[FREE_PASCAL],
        c_flags: "-fno-asm -march=native",
        java_flags: "-DONLINE_JUDGE",
        refuses_optimising_pragmas: true,
        java_class: Some("Main"),
        environment: &[("ONLINE_JUDGE", "luogu"), DEEP_RUBY_STACK],
        often_sends_crlf: true,
        line_padding: " \r\0",
        ignores: Gap::LineEnds,
        ..STANDARD
    },
    Site {
        id: "uva",
        name: "UVa",
        refuses: &["Go", "JavaScript", "Python 2", "Ruby", "Rust"],
        java_class: Some("Main"),
        c: &[dialect("ANSI C", "-ansi")],
        cpp: &[CPP_11, CPP_98],
        calls_untidy: Gap::Spacing,
        ..STANDARD
    },
    Site {
        id: "usaco",
        name: "USACO",
        refuses: &["Rust"],
        wants_header: true,
        defines_online_judge: false,
        file_use: FileUse::Required,
        comparison: Knowledge::NeedsFinalNewline,
        ..USUAL
    },
    Site { id: "codejam", name: "Code Jam", ignores: Gap::LetterCase, ..STANDARD },
    // Its crates include itertools 0.14, proconio 0.5, ac-library-rs 0.2, num 0.4 and rand 0.9. It
    // has `ac_library` for Java, and the proposal for its C++ lists Boost, GMP and Eigen.
    Site {
        id: "atcoder",
        name: "AtCoder",
        // Unset locals are cleared here, but the checked build fills them, and so still warns.
        cpp: &[dialect(
            "C++23",
            "-std=gnu++2b -ftrivial-auto-var-init=zero -fconstexpr-depth=1024 \
             -fconstexpr-loop-limit=524288 -fconstexpr-ops-limit=2097152",
        )],
        rust: &[dialect("edition 2024", "--edition 2024 -C opt-level=3 --cfg atcoder")],
        c_flags: "-march=native -DATCODER",
        java_flags: "-Xss1g",
        java_class: Some("Main"),
        // The same as Python's `-X int_max_str_digits=0`, which older versions do not know.
        environment: &[("PYTHONINTMAXSTRDIGITS", "0"), DEEP_RUBY_STACK],
        offers_crates: true,
        file_use: FileUse::Never,
        comparison: Knowledge::Nothing,
        ..USUAL
    },
];

pub fn named(id: &str) -> Option<&'static Site> {
    SITES.iter().find(|site| site.id.eq_ignore_ascii_case(id))
}

impl Site {
    /// Whether it is a real judge, and not [`USUAL`].
    pub fn is_real(&self) -> bool {
        !self.id.is_empty()
    }

    pub fn own_tool_for(&self, language: &str) -> Option<&Interpreter> {
        if language == "Python 3" { self.python_3.as_ref() } else { None }
    }
}
