//! The languages, a row each.

use super::sites::{Dialect, Site, dialect};
use std::path::Path;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The compiler or interpreter, by each name that it may have. The first one found is used.
    pub tools: &'static [&'static str],
    /// The environment variable that names another.
    pub variable: Option<&'static str>,
    /// Arguments that make the tool print its own path, where a slow launcher may stand for it.
    pub locate: Option<&'static str>,
    /// Compiles the source or, for an interpreter, checks its syntax. `build::compile` fills in
    /// the words in braces.
    pub compile: &'static str,
    pub run: &'static str,
    /// Prints the version, and so succeeds if the tool can start at all.
    pub probe: &'static str,
    /// The flag that `{define}` stands for, where the site defines `ONLINE_JUDGE`.
    pub define: &'static str,
    pub dialects: fn(&Site) -> &'static [Dialect],
    pub placement: Placement,
    pub has_pragmas: bool,
    pub checks: Option<&'static Checks>,
    /// Matches standard error after a syntax error that `compile` cannot see.
    pub late_syntax_error: Option<&'static str>,
    /// Matches the error for a library that is not installed, and captures its name.
    pub missing_library: Option<&'static str>,
    /// How to install one, where that needs saying.
    pub remedy: &'static str,
    pub relative: Option<Relative>,
}

/// Which file the tool is given.
#[derive(PartialEq)]
pub enum Placement {
    /// The user's own.
    InPlace,
    /// A copy with this name.
    Named(&'static str),
    /// A copy named after its public class.
    UnderClassName,
    /// A copy with its dialect's flags for an extension, unless it needs the files around it.
    ByDialect,
}

/// A second build, which stops at what the usual one lets pass.
pub struct Checks {
    /// Tried in turn, until one compiles.
    pub levels: &'static [Level],
    /// For the language, at every level. The next is tried if libc++ refuses one.
    pub own_flags: &'static [&'static str],
    /// For a third build, which is never run, but warns of the most unset variables.
    pub flags_for_unset: Option<&'static str>,
    pub environment: &'static [(&'static str, &'static str)],
    /// Matches a finding on standard error or in the exit status, and captures its cause.
    pub finding: &'static str,
}

pub struct Level {
    pub flags: &'static str,
    pub unless_source_names: Option<&'static str>,
    /// Which checks of the first level it is without, and why.
    pub lacks: Option<&'static str>,
}

const fn level(flags: &'static str, lacks: Option<&'static str>) -> Level {
    Level { flags, unless_source_names: None, lacks }
}

/// Another language whose files have the same extension. It is considered only after a failure.
pub struct Relative {
    pub language: &'static Language,
    /// Matches an error, from compiling or from running, that shows the source to be in it.
    pub errors: &'static str,
    /// Matches a source that says that it is in it. Then even a wrong answer is a sign.
    pub declaration: &'static str,
    /// Matches a source that is in it, whatever the error was.
    pub source: &'static str,
    /// Matches a source that is not in it after all.
    pub unless: &'static str,
}

pub const FILLS_UNSET_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// The starts of flags that not every C compiler knows. One that is refused is left out.
pub const OPTIONAL_FLAGS: [&str; 9] = [
    "-march",
    "-fno-tree-",
    "-fno-ssa-",
    "-Wconditional-uninitialized",
    "-ftrivial-auto-var-init=uninitialized",
    FILLS_UNSET_LOCALS,
    "-ftrivial-auto-var-init=zero",
    "-fconstexpr-loop-limit=524288",
    "-fconstexpr-ops-limit=2097152",
];

const C_CHECKS: Checks = Checks {
    levels: &[
        // Older sanitizers crash at random in a position-independent program.
        level("-g -O0 -w -fsanitize=address,undefined -fno-sanitize-recover=all -no-pie", None),
        level(
            "-g -O0 -w -fsanitize=undefined -fsanitize-undefined-trap-on-error",
            Some("the checks of pointers, and names no line: the sanitizer libraries did not link"),
        ),
        // Some programs link only when optimised, as when `min` is given a `static const` member.
        level(
            "-g -O2 -w -fsanitize=address,undefined -fno-sanitize=null,alignment \
             -fno-sanitize-recover=all -no-pie",
            Some("the checks of null and misaligned pointers: it links only when optimised"),
        ),
        level(
            "-g -O2 -w",
            Some("the checks of numbers, arrays and pointers: no sanitizer compiled"),
        ),
    ],
    // Without the first, a plain `inline` function does not link unless it is inlined.
    own_flags: &["-fgnu89-inline -ftrivial-auto-var-init=pattern"],
    // These passes of GCC pick a value for an unset variable, and leave nothing to warn of.
    flags_for_unset: Some(
        "-S -O1 -fno-tree-ccp -fno-tree-fre -fno-tree-dominator-opts -fno-ssa-phiopt \
         -Wconditional-uninitialized -ftrivial-auto-var-init=uninitialized",
    ),
    environment: &[
        ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0"),
        ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ],
    finding: "runtime error: (.*)|(Assertion .* failed)|((?:assertion|_LIBCPP_ASSERT) .* failed.*)|\
              (terminate called .*|terminating (?:with|due to) uncaught .*)|\
              ERROR: AddressSanitizer: (?:attempting )?(.+?)(?: on |\n)|\
              (SIGILL|SIGTRAP|0xc000001d)",
};

const CPP_CHECKS: Checks = Checks {
    // libc++ has renamed its switch twice, and its versions refuse the names that they dropped.
    // `_GLIBCXX_DEBUG` is left out, as it makes `lower_bound` and `priority_queue` take linear time.
    own_flags: &[
        "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG \
         -D_LIBCPP_ENABLE_ASSERTIONS=1 -D_LIBCPP_DEBUG=0 -ftrivial-auto-var-init=pattern",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG -D_LIBCPP_ENABLE_ASSERTIONS=1 \
         -ftrivial-auto-var-init=pattern",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG -ftrivial-auto-var-init=pattern",
    ],
    ..C_CHECKS
};

const RUST_CHECKS: Checks = Checks {
    levels: &[
        // Code under `cfg(debug_assertions)` is for the user's own machine, and may read its files.
        Level {
            unless_source_names: Some("debug_assertions"),
            ..level("-C debug-assertions", None)
        },
        level(
            "",
            Some(
                "debug_assert! and the checks of unsafe code, as the source names debug_assertions",
            ),
        ),
    ],
    own_flags: &["-C opt-level=1 -C overflow-checks -C debuginfo=line-tables-only"],
    flags_for_unset: None,
    // An overflow inside `sum` or `pow` happens in std, and only a backtrace leads out of there.
    environment: &[("RUST_BACKTRACE", "1")],
    // Before Rust 1.73, the message came first, in quotes.
    finding: "panicked at '(.*?)(?:', |\n)|panicked at .*:\n(.*)",
};

const BUILD_IT_YOURSELF: &str =
    "\nCompile it yourself with that library, and give the line that runs it with --command.";

/// What a row has, unless it says otherwise.
const PLAIN: Language = Language {
    name: "",
    extensions: &[],
    tools: &[],
    variable: None,
    locate: None,
    compile: "",
    run: "{binary}",
    probe: "{tool} --version",
    define: "",
    dialects: |_| const { &[dialect("the language", "")] },
    placement: Placement::InPlace,
    has_pragmas: false,
    checks: None,
    late_syntax_error: None,
    missing_library: None,
    remedy: "",
    relative: None,
};

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["cc", "gcc"],
    variable: Some("CC"),
    // On ARM Linux a `char` is unsigned, and so never equals `EOF`. Judges have it signed.
    compile: "{tool} -O2 -Wall -Wextra -fsigned-char {flags} {c-flags} {define} {c-stack} {source} \
              -o {binary} -lm",
    define: "-DONLINE_JUDGE",
    dialects: |site| site.c,
    has_pragmas: true,
    checks: Some(&C_CHECKS),
    ..PLAIN
};

const ES_MODULE: Dialect = dialect("an ES module", "mjs");
const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs"],
    tools: &["node"],
    compile: "{tool} --check {source}",
    run: "{tool} {node-flags} {source}",
    // As Node 24 has it, a file is a module if it parses only as one.
    dialects: |_| const { &[dialect("a script", "cjs"), ES_MODULE] },
    // A package.json nearby would choose between the two. The extension overrules it.
    placement: Placement::ByDialect,
    missing_library: Some("Cannot find (?:module|package) '([^']+)'"),
    ..PLAIN
};

const PYTHON_2: Language = Language {
    name: "Python 2",
    tools: &["python2"],
    locate: Some("-Ec 'import sys; print(sys.executable)'"),
    // How long a number may be depends on the site, so only a run can tell.
    compile: "{tool} -Ec 'import sys; sys.tracebacklimit = 0; name = sys.argv[1]; \
              getattr(sys, \"set_int_max_str_digits\", int)(0); \
              compile(open(name, \"rb\").read(), name, \"exec\")' {source}",
    run: "{tool} -B {source}",
    // Only a file that is run has its encoding checked. An error from `eval` has a traceback.
    late_syntax_error: Some(r"\A(  .*\n)*SyntaxError: "),
    // Python 3 gives a name with a dot only if the part before it is installed.
    missing_library: Some(
        r"^(?:ModuleNotFoundError: No module named '(\w+)'|ImportError: No module named ([\w.]+))",
    ),
    ..PLAIN
};

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc"],
    compile: "{tool} {flags} {rust-rest}",
    dialects: |site| site.rust,
    checks: Some(&RUST_CHECKS),
    missing_library: Some(r"^error\[E04\d\d\].* (?:import|crate|crate for|module) `([a-z\d_]+)`"),
    remedy: "\nAdd its package to the problem's Cargo.toml with `cargo add -p {problem} \
             PACKAGE@VERSION`. Take AtCoder's version, as in rand@0.9. For ac_library, that is \
             ac-library-rs@0.2.",
    ..PLAIN
};

/// For a `main.rs` that is trusted with answers, and so must not overflow unnoticed.
pub const CHECKED_RUST: Language =
    Language { compile: "{tool} {flags} -C overflow-checks {rust-rest}", ..RUST };

/// For the tests of a finished `main.rs`. A module may still allow `unsafe` for itself.
pub const STRICT_RUST: Language =
    Language { compile: "{tool} {flags} -D warnings -D unsafe-code {rust-rest}", ..RUST };

/// For the benchmark, which also measures a build for no processor in particular.
pub const PORTABLE_RUST: Language =
    Language { compile: "{tool} --edition 2021 -O {rust-rest}", ..RUST };

/// Luogu can leave a program unoptimised.
pub const UNOPTIMISED_RUST: Language =
    Language { compile: "{tool} --edition 2024 {rust-rest}", ..RUST };

pub static LANGUAGES: [Language; 10] = [
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["c++", "g++"],
        variable: Some("CXX"),
        compile: "{tool} -O2 -Wall -Wextra -fsigned-char {flags} {c-flags} {define} {c-stack} \
                  -x c++ {source} -o {binary}",
        dialects: |site| site.cpp,
        checks: Some(&CPP_CHECKS),
        missing_library: Some(
            r"fatal error: '?((?:(?:atcoder|boost|Eigen|unsupported|absl|ankerl|immer|range|torch|LightGBM|ortools)/|gmp|z3)[\w./+-]+)",
        ),
        remedy: "\nDownload the library, and set CPLUS_INCLUDE_PATH to the whole path of the folder \
                 in which that header's path starts.",
        ..C
    },
    Language {
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        compile: "{tool} build -buildmode=exe -o {binary} {source}",
        probe: "{tool} version",
        // Go reads meanings into names such as a_test.go, and into a go.mod nearby.
        placement: Placement::Named("main.go"),
        missing_library: Some(r"no required module provides package (\S+\.\S+)[;:]"),
        remedy: BUILD_IT_YOURSELF,
        ..PLAIN
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        compile: "{tool} -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -XDstringConcat=inline \
                  -encoding UTF-8 -cp {folder} -d {folder} {flags} {source}",
        probe: "{tool} -version",
        // Kattis's collector. A small first heap keeps garbage from passing for memory
        // in use, and the optimising compiler would take a second core from every short run.
        // On macOS and Windows, Java does not take its locale from the environment.
        run: "{java} -XX:+UseSerialGC -Xms32m -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
              -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
              {define} {java-flags} -cp {folder} {class}",
        define: "-DONLINE_JUDGE=true",
        dialects: |_| {
            const { &[dialect("one file", ""), dialect("several files", "-sourcepath {beside}")] }
        },
        placement: Placement::UnderClassName,
        missing_library: Some(r"error: package ((?:ac_library|io\.lacuna|org\.)[\w.]*) does not"),
        remedy: BUILD_IT_YOURSELF,
        ..PLAIN
    },
    JAVASCRIPT,
    Language { extensions: &["mjs"], dialects: |_| &[ES_MODULE], ..JAVASCRIPT },
    Language {
        name: "Pascal",
        extensions: &["pas", "pp", "dpr"],
        tools: &["fpc"],
        compile: "{tool} -l- -v0e -O2 {flags} {define} -FE{folder} -o{binary} {source}",
        define: "-dONLINE_JUDGE",
        probe: "{tool} -iV",
        dialects: |site| site.pascal,
        ..PLAIN
    },
    Language {
        name: "Python 3",
        extensions: &["py"],
        tools: &["python3", "py", "python"],
        // Python 2 has no -I, so it cannot pass for `python`.
        locate: Some("-Ic 'import sys; print(sys.executable)'"),
        relative: Some(Relative {
            language: &PYTHON_2,
            errors: "Missing parentheses in call to|Did you mean \"print\\(|\
                     multiple exception types must be parenthesized|\
                     name '(raw_input|xrange|basestring|unichr)' is not defined|\
                     (long|unicode)[(,].*\\n(.*\\n)?.*name '(long|unicode)' is not defined|\
                     No module named '(Queue|cStringIO|StringIO|cPickle|__builtin__)'|\
                     cannot import name 'i(zip|map|filter)|module 'sys' has no attribute 'maxint'",
            declaration: r"\A#!.*python2",
            source: r#"(?m)^[^#"'\n]*\b(raw_input|xrange)\(|^\s*print ["']"#,
            // It names Python 3, has an f-string, or provides the old names itself.
            unless: r#"(?x) \A \#! .* python3 | [(\s=] f["']
                | \b (raw_input|xrange) \s* = [^=]
                | \b (def | as | import \x20 .*) \x20? \b (raw_input|xrange) \b"#,
        }),
        ..PYTHON_2
    },
    Language {
        name: "Ruby",
        extensions: &["rb"],
        tools: &["ruby"],
        compile: "{tool} -c {source}",
        run: "{tool} -Eutf-8 {source}",
        missing_library: Some(r"cannot load such file -- (.+) \(LoadError\)"),
        ..PLAIN
    },
    RUST,
];

pub fn of_file(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    let find = |wanted: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&wanted));
    find(extension).or_else(|| find(&extension.to_lowercase()))
}
