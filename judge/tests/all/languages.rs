//! Each language, and what each site makes of it.

use crate::{Folder, Says, has};
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use std::os::unix::fs::PermissionsExt;

/// Judges one source file on one case, which answers 1.
fn assert_says(tool: &str, name: &str, source: &str, options: &[&str], says: &[&str]) {
    let run = Folder::with_one_case(&[(name, source)]).judge_one_case(&[&[name], options].concat());
    match has(tool) {
        true => run.ends_as(says),
        false => run.code(2).stderr(contains(format!("cannot run \"{tool}\""))),
    };
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn each_language_is_compiled_or_interpreted() {
    for (tool, name, source) in [
        ("rustc", "my try.rs", "fn main() { println!(\"1\") }"),
        (
            "cc",
            "my try.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint main() { char *class = malloc(9); puts(\"1\"); return !class; }",
        ),
        (
            "c++",
            "my try.C",
            "#include <cstdio>\nint main() { volatile char big[48 << 20]; big[0] = 0; std::puts(\"1\"); return big[0]; }",
        ),
        (
            "go",
            "my_test.go",
            "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"1\\n\") }",
        ),
        ("python3", "my try.PY", "print(1)"),
        (
            "ruby",
            "my try.rb",
            "def down(n) = n == 0 ? 0 : 1 + down(n - 1)\nputs down(100_000) / 100_000",
        ),
        ("fpc", "my try.pas", "begin {$IFDEF ONLINE_JUDGE} writeln(1) {$ENDIF} end."),
        (
            "node",
            "my try.js",
            "const down = n => n && 1 + down(n - 1); console.log(down(1e5) / 1e5)",
        ),
    ] {
        assert_says(tool, name, source, &[], &["AC: ", "!Note", "!Warning"]);
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn java_may_have_any_file_name_class_name_and_package() {
    let source = "\u{feff}package a.b; // public class Decoy {\n\
        class Aside { public static class Inner {} public static void main(String[] a) {} }\n\
        public final class Other { public static void main(String... a) { System.out.println(1); } }";
    assert_says("javac", "1 my try.java", source, &[], &["AC: "]);
    assert_says("javac", "Main.java", "class Main {}", &[], &["CE: ", "main method"]);
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn older_and_newer_dialects_are_tried_and_named() {
    let gets = "#include <cstdio>\nint main() { char line[9]; puts(gets(line)); }";
    assert_says("c++", "a.c++", gets, &[], &["AC: ", "compiled as C++11"]);
    assert_says("c++", "a.cpp", gets, &["--as", "kattis"], &["CE: "]);
    let chain = "fn main() { if let Some(one) = Some(1) && one > 0 { println!(\"{one}\") } }";
    assert_says("rustc", "a.rs", chain, &[], &["AC: ", "compiled as edition 2024"]);
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn rust_may_use_the_references_crates_only_where_they_are_offered() {
    let source = "use itertools::Itertools;\n#[proconio::fastout]\n\
        fn main() { proconio::input! { n: u8 } println!(\"{}\", [n].iter().join(\"\")); }";
    assert_says("rustc", "a.rs", source, &[], &["AC: ", "offer no crates"]);
    assert_says("rustc", "a.rs", source, &["--as", "luogu"], &["CE: ", "Luogu offers no crates"]);
    assert_says("rustc", "a.rs", source, &["--as", "atcoder"], &["AC: ", "!crates"]);
    assert_says("rustc", "a.rs", source, &["--as", "uva"], &["CE: ", "UVa takes no Rust"]);
    let unnamed = "use num::Integer; fn main() {}";
    let says = ["error: ", "`num`", "cargo add -p transformations"];
    assert_says("rustc", "a.rs", unnamed, &["--as", "atcoder"], &says);
    assert_says("rustc", "a.rs", unnamed, &[], &["CE: ", "!Note"]);
    let mistake = "fn main() { mem::swap(&mut 1, &mut 2) }";
    assert_says("rustc", "a.rs", mistake, &["--as", "atcoder"], &["CE: ", "use std::mem"]);
    let variable =
        "use proconio::input; fn main() { input! { common: u8 } println!(\"{}\", common + 0); }";
    assert_says("rustc", "a.rs", variable, &["--as", "atcoder"], &["AC: "]);
    // These two hold only for the versions that AtCoder has.
    let last =
        "fn main() { let _: itertools::Position = itertools::Position::Last; print!(\"1\n\") }";
    assert_says("rustc", "a.rs", last, &["--as", "atcoder"], &["AC: "]);
    let newer = "fn main() { proconio::input_once! { n: u8 } println!(\"{n}\") }";
    assert_says("rustc", "a.rs", newer, &["--as", "atcoder"], &["CE: ", "input_once"]);
    // Only an optimised proconio reads all of its input at once.
    let optimised =
        "fn main() { let name = std::any::type_name::<proconio::source::auto::AutoSource<&[u8]>>();
        println!(\"{}\", u8::from(name.contains(\"Once\"))); }";
    assert_says("rustc", "a.rs", optimised, &["--as", "atcoder"], &["AC: "]);
    // The problem's Cargo.toml names this one, for its tests.
    let named = "fn main() { let _ = predicates::str::is_empty(); println!(\"1\") }";
    assert_says("rustc", "a.rs", named, &["--as", "atcoder"], &["AC: "]);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_compile_error_shows_only_the_start_of_the_errors() {
    let source: String =
        (0..99).map(|at| format!("int f{at}() {{ return oops{at}; }}\n")).collect();
    assert_says(
        "cc",
        "a.c",
        &source,
        &["--as", "luogu"],
        &["CE: ", "\na.c:1:", "oops0", "!oops98"],
    );
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn each_judge_defines_what_it_does() {
    let source =
        "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"1\");\n#endif\nreturn 0; }";
    assert_says("cc", "a.c", source, &["--as", "uva"], &["AC: "]);
    assert_says("cc", "a.c", source, &["--as", "kattis"], &["WA: "]);
    let arguments = ["--as", "luogu", "--command", "[ $ONLINE_JUDGE = luogu ] && echo 1"];
    Folder::with_one_case(&[]).judge_one_case(&arguments).success();
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn the_line_at_fault_is_named() {
    let program =
        |line: &str| format!("#include <cstdio>\n#include <vector>\nint main() {{\n{line}\n}}");
    let lucky = program("std::vector<int> v(1); v.reserve(9); volatile int x = v[1]; puts(\"1\");");
    assert_says("c++", "a.cpp", &lucky, &[], &["AC: ", "Warning", "a.cpp:4: "]);
    let crash = program(
        "int *volatile p = new int[1]; long n; scanf(\"%d\", &n); delete[] p; return 3 | *p;",
    );
    let says =
        ["RE: ", "a.cpp:4: heap-use-after-free", "-Wformat", "!-Wunused", "!Shadow", "!--explain"];
    assert_says("c++", "a.cpp", &crash, &[], &says);
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn libcxx_gets_its_checks_and_a_hint() {
    let lucky = "#include <cstdio>\n#include <string>\nint main() {\nstd::string s(1, 'a'); volatile char x = s[5]; puts(\"1\");\n}";
    let folder = Folder::with_one_case(&[("a.cpp", lucky), ("b.cpp", "#include <bits/stdc++.h>")]);
    let judge = |file| {
        let mut command =
            folder.command("transformations", &[file, "--cases", "cases", "--as", "kattis"]);
        command.env("CXX", "clang++ -stdlib=libc++").assert()
    };
    if has("clang++") {
        judge("a.cpp").ends_as(&["AC: ", "a.cpp:4: "]);
        judge("b.cpp").ends_as(&["CE: ", "CXX="]);
        folder.write("c.cpp", "int main() { throw 1; }");
        judge("c.cpp").ends_as(&["RE: ", "found, on", "uncaught exception of type int", "!: ABRT"]);
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn a_source_that_cannot_start_is_blamed_on_no_input() {
    for (tool, name, source, says) in [
        ("python3", "a.py", "print(1", &["CE: ", "a.py", "SyntaxError", "!Traceback"][..]),
        ("python3", "a.py", "import no_such.part", &["error: ", "`no_such`"]),
        ("python3", "a.py", "print(list(xrange(1, 2))[0], end='\\n')", &["RE: ", "NameError"]),
        ("python3", "a.py", "from math import no_such", &["RE: ", "'no_such' from 'math'"]),
        ("python3", "a.py", "import json.no_such", &["RE: ", "'json.no_such'"]),
        (
            "python2",
            "a.py",
            "print(len(xrange(2)))",
            &["WA: ", "it is Python 2", "name 'xrange' is not"],
        ),
        ("python3", "a.py", "#!/usr/bin/python3\nprint 1", &["CE: ", "line 2", "!Python 2"]),
        ("node", "a.js", "import 'fs'\nconsole.log(1", &["CE: ", "!Cannot use import"]),
        ("node", "a.js", "for await (const one of [1]) console.log(one)", &["AC: "]),
        ("python3", "a.py", "eval('1 +')", &["RE: ", "SyntaxError"]),
        ("python2", "a.py", "# Café\nprint 1", &["CE: ", "no encoding declared", "!Input"]),
        ("python2", "a.py", "#!/usr/bin/python2\nprint(3 / 2)", &["AC: ", "Python 2"]),
        ("python3", "a.py", "#!/usr/bin/python2\nprint(1)", &["AC: ", "!Python 2"]),
        ("go", "a.go", "package mine", &["CE: ", "main package"]),
        ("node", "a.js", "console.log(1", &["CE: ", "a.js:1", "SyntaxError"]),
        ("node", "a.js", "require('no-such')", &["error: ", "`no-such`"]),
        ("node", "a.js", "import 'no-such'", &["error: ", "`no-such`"]),
        ("ruby", "a.rb", "puts(1", &["CE: ", "a.rb"]),
        ("ruby", "a.rb", "require 'no_such'", &["error: ", "`no_such`"]),
        ("fpc", "a.pas", "begin writeln(one) end.", &["CE: ", "a.pas(1,", "one"]),
    ] {
        // Without Python 2, there is no telling that the third is not written in it.
        if !source.contains("xrange") || has("python2") {
            assert_says(tool, name, source, &[], says);
        }
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn a_python_comment_in_another_encoding_is_a_compile_error() {
    let folder = Folder::with_one_case(&[]);
    folder.write("gbk.py", b"one = 1\n\n# \xD7\xA2\xCA\xCD\nprint(one)\n");
    if has("python3") {
        folder.judge_one_case(&["gbk.py"]).ends_as(&["CE: ", "line 3", "!Input"]);
        assert!(!folder.path("failures").exists());
    }
}

#[test]
fn a_silent_source_that_reads_its_command_line_gets_a_hint() {
    let folder = Folder::with_one_case(&[]);
    folder.judge_script(": 'argv[1]'; exit 1", &[]).ends_as(&["RE: ", "/dev/stdin"]);
    folder.judge_script(": 'argv[1]'; echo 2", &[]).ends_as(&["WA: ", "!/dev/stdin"]);
    folder.judge_one_case(&["--command", "head -1 /dev/stdin"]).success();
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn a_package_json_makes_no_difference() {
    let folder = Folder::with_one_case(&[
        ("script.js", "require('fs'); if (require.main === module) console.log(1)"),
        ("module.js", "import 'fs'; console.log(1)"),
        ("parts.js", "console.log(require('./one.cjs'))"),
        ("one.cjs", "module.exports = 1"),
    ]);
    for package in
        ["{}", r#"{"type": "module"}"#, r#"{"type": "commonjs"}"#].iter().filter(|_| has("node"))
    {
        folder.write("package.json", package);
        folder.judge_one_case(&["script.js"]).success();
        folder.judge_one_case(&["module.js"]).success();
    }
    if has("node") {
        folder.judge_one_case(&["parts.js"]).success().says(&["!Warning"]);
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn each_site_compiles_by_its_own_rules() {
    let c =
        |line: &str| format!("#include <stdio.h>\n{line}\nint main() {{ puts(\"1\"); return 0; }}");
    let java = |class: &str| {
        format!("{class} {{ public static void main(String[] a) {{ System.out.println(1); }} }}")
    };
    let delphi = "function one: integer; begin result := 1 end; begin writeln(one) end.";
    let guarded = "#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfputs(\"1\\n\", fopen(\"transform.out\", \"w\"));\n#endif\n}";
    for (tool, name, source, site, says) in [
        ("cc", "a.c", c("// A comment of C99"), "uva", &["CE: "][..]),
        ("cc", "a.c", c("typeof(1) x;"), "luogu", &["CE: "]),
        ("c++", "a.cpp", c("typeof(1) x;"), "luogu", &["CE: "]),
        (
            "c++",
            "a.cpp",
            c("#pragma GCC optimize(2)"),
            "luogu",
            &["CE: ", "Luogu refuses a pragma"],
        ),
        ("cc", "a.c", c("__attribute__((optimize(\"O3\")))"), "luogu", &["CE: ", "Luogu refuses"]),
        (
            "c++",
            "a.cpp",
            c("#include <bits/stdc++.h>\n#ifndef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif"),
            "luogu",
            &["AC: "],
        ),
        (
            "cc",
            "a.c",
            c("#define FAST _Pragma(\"GCC optimize(2)\")\nFAST"),
            "luogu",
            &["CE: ", "Luogu refuses"],
        ),
        ("cc", "a.c", c("int a = 1 / (__STDC_VERSION__ == 201710);"), "kattis", &["AC: "]),
        ("cc", "a.c", c("int restrict = 1;"), "kattis", &["CE: "]),
        ("cc", "a.c", c("int restrict = 1;"), "codejam", &["AC: ", "C89"]),
        ("c++", "a.cpp", c("#ifndef ATCODER\n#error\n#endif"), "atcoder", &["AC: "]),
        (
            "c++",
            "a.cpp",
            c("#include <atcoder/no_such>"),
            "atcoder",
            &["error: ", "`atcoder/no_such`", "CPLUS_INCLUDE_PATH"],
        ),
        ("c++", "a.cpp", c("#include <atcoder/no_such>"), "kattis", &["CE: "]),
        ("c++", "a.cpp", c("#include <boost/no_such.hpp>"), "atcoder", &["error: ", "`boost/"]),
        ("c++", "a.cpp", c("#include <Eigen/NoSuch>"), "atcoder", &["error: ", "`Eigen/NoSuch`"]),
        ("c++", "a.cpp", c("#include <vectro>"), "atcoder", &["CE: "]),
        (
            "javac",
            "Main.java",
            java("import ac_library.DSU;\nclass Main"),
            "atcoder",
            &["error: ", "`ac_library`", "--command"],
        ),
        ("javac", "Main.java", java("import java.utli.*;\nclass Main"), "atcoder", &["CE: "]),
        ("javac", "Main.java", java("\u{feff}class Main"), "luogu", &["AC: ", "byte-order mark"]),
        ("fpc", "a.pas", delphi.into(), "kattis", &["CE: "]),
        ("fpc", "a.pas", delphi.into(), "luogu", &["CE: "]),
        ("fpc", "a.pas", delphi.into(), "codejam", &["AC: ", "Delphi"]),
        ("python2", "a.py", "#!/usr/bin/python2\nprint(1, 2)[0]".into(), "kattis", &["AC: "]),
        (
            "python3",
            "a.py",
            "print 1".into(),
            "kattis",
            &["CE: ", "Missing parentheses", "!Python 2"],
        ),
        (
            "python3",
            "a.py",
            "#!/usr/bin/python2\nprint 1".into(),
            "luogu",
            &["CE: ", "no Python 2", "Missing parentheses"],
        ),
        ("cc", "a.c", c(&" ".repeat(128 << 10)), "kattis", &["CE: ", "128 KiB"]),
        ("javac", "Mine.java", java("public class Mine"), "luogu", &["CE: ", "Main.java"]),
        ("javac", "Mine.java", java("class Mine"), "luogu", &["CE: ", "Main.java"]),
        ("javac", "Mine.java", java("public class Main"), "luogu", &["AC: "]),
        ("javac", "Mine.java", java("class Mine"), "uva", &["CE: ", "class Main"]),
        ("javac", "Mine.java", java("class Main"), "uva", &["AC: "]),
        ("javac", "Mine.java", java("class Mine"), "atcoder", &["CE: ", "class Main"]),
        ("go", "a.go", "package main".into(), "uva", &["CE: ", "UVa takes no Go"]),
        ("python3", "a.py", "#!/usr/bin/python2\nprint 1".into(), "uva", &["CE: ", "no Python 2"]),
        ("ruby", "a.rb", "puts 1".into(), "uva", &["CE: ", "UVa takes no Ruby"]),
        ("node", "a.js", "console.log(1)".into(), "uva", &["CE: ", "UVa takes no JavaScript"]),
        (
            "rustc",
            "a.rs",
            "#[cfg(atcoder)] fn main() { println!(\"1\") }".into(),
            "atcoder",
            &["AC: "],
        ),
        ("python3", "a.py", format!("print(str({})[0])", "1".repeat(5000)), "atcoder", &["AC: "]),
        ("cc", "a.c", guarded.into(), "usaco", &["AC: ", "USACO wants a header"]),
        (
            "cc",
            "a.c",
            format!("/*\nID: me\nLANG: C\nPROG: transform\n*/\n{guarded}"),
            "usaco",
            &["AC: ", "!Warning"],
        ),
    ] {
        assert_says(tool, name, &source, &["--as", site], says);
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn a_site_gets_none_of_the_users_other_files() {
    let folder = Folder::with_one_case(&[
        ("one.h", "#define ONE 1"),
        (
            "needs.c",
            "#include <stdio.h>\n#include \"one.h\"\nint main() { printf(\"%d\\n\", ONE); }",
        ),
        (
            "local.c",
            "#include <stdio.h>\n#ifdef LOCAL\n#include \"one.h\"\n#endif\nint main() { puts(\"1\"); }",
        ),
        ("one.py", "ONE = 1"),
        ("needs.py", "from one import ONE\nprint(ONE)"),
        ("late.py", "input()\nfrom one import ONE\nprint(ONE)"),
        ("heapq.py", "print('my own heap')"),
        ("alone.py", "import heapq\nprint(heapq.nsmallest(1, [2, 1])[0])"),
        ("One.java", "class One { static int one = 1; }"),
        (
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(One.one); } }",
        ),
    ]);
    for (tool, file, warning) in [
        ("cc", "needs.c", "one.h"),
        ("cc", "local.c", "!Warning"),
        ("python3", "needs.py", "No module named 'one'"),
        ("python3", "late.py", "another file of yours"),
        ("python3", "alone.py", "!Warning"),
        ("javac", "Main.java", "another file of yours"),
    ] {
        if has(tool) {
            folder.judge_one_case(&[file, "--as", "luogu"]).ends_as(&["AC: ", warning]);
        }
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn each_site_gives_its_own_stack_and_instructions() {
    let java = "public class Main { static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
        public static void main(String[] a) { System.out.println(down(200000) / 200000); } }";
    let node = "const down = n => n && 1 + down(n - 1); console.log(down(1e5) / 1e5)";
    let ruby = "def down(n) = n == 0 ? 0 : 1 + down(n - 1)\nputs down(100_000) / 100_000";
    for (tool, name, source, deep, shallow) in [
        ("javac", "Main.java", java, "kattis", "luogu"),
        ("node", "a.js", node, "luogu", "kattis"),
        ("ruby", "a.rb", ruby, "luogu", "kattis"),
    ] {
        assert_says(tool, name, source, &["--as", deep], &["AC: "]);
        assert_says(tool, name, source, &["--as", shallow], &["RE: "]);
    }
    assert_says(
        "javac",
        "Main.java",
        &java.replace("200000", "5000000"),
        &["--as", "atcoder"],
        &["AC: "],
    );
    let property = "class Main { public static void main(String[] a) {
        System.out.println(1 + System.getProperty(\"ONLINE_JUDGE\")); } }";
    assert_says("javac", "Main.java", property, &["--as", "luogu"], &["AC: "]);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        let vectors = "#include <cstdio>\n#include <immintrin.h>
            int main() { printf(\"%d\\n\", _mm256_extract_epi32(_mm256_abs_epi32(_mm256_set1_epi32(-1)), 0)); }";
        assert_says("c++", "a.cpp", vectors, &["--as", "luogu"], &["AC: "]);
        assert_says("c++", "a.cpp", vectors, &["--as", "kattis"], &["CE: "]);
    }
}

#[test]
fn a_pragma_in_a_comment_is_no_pragma() {
    let source =
        "/*\n#pragma GCC optimize(2)\n*/\nint puts(const char *);\nint main() { puts(\"2\"); }";
    let folder = Folder::with(&[("a.c", source), ("cases/a.in", "1 - -"), ("cases/a.ans", "1\n")]);
    if has("cc") {
        folder.judge_one_case(&["a.c", "--as", "luogu"]).ends_as(&["WA: "]);
    }
}

#[test]
fn a_compiler_that_cannot_start_or_is_killed_gives_no_verdict() {
    let folder = Folder::with_one_case(&[("a.c", "")]);
    for (compiler, cause) in [
        ("sh -c 'echo No version is set >&2; exit 126'", "the compiler cannot start:\nNo version"),
        ("sh -c 'kill -KILL $$'", "the compiler was stopped"),
    ] {
        folder
            .command("transformations", &["a.c"])
            .env("CC", compiler)
            .assert()
            .ends_as(&["error: ", cause]);
    }
}

#[test]
fn a_compiler_that_refuses_march_native_does_without() {
    let compiler = r#"#!/bin/sh
        case "$*" in *-march=native*)
            echo "clang: error: the clang compiler does not support '-march=native'" >&2; exit 1;;
        esac
        exec cc "$@""#;
    let source = "int puts(const char *);\nint main() { puts(\"2\"); }";
    let folder =
        Folder::with_one_case(&[("cc", compiler), ("a.c", source), ("cases/a.in", "1 - -")]);
    folder.make_executable("cc");
    if has("cc") {
        let mut command =
            folder.command("transformations", &["a.c", "--cases", "cases", "--as", "atcoder"]);
        command.env("CC", folder.path("cc")).assert().ends_as(&["WA: "]);
    }
}

#[test]
#[ignore = "it waits for a hang; .ci/run runs it"]
fn a_checked_build_that_cannot_run_is_mentioned() {
    let compiler = r#"#!/bin/sh
        case "$*" in *-fsanitize*) program=$BROKEN;; *) program='echo 1';; esac
        until [ "$1" = -o ]; do shift; done
        printf '#!/bin/sh\n%s\n' "$program" > "$2"; chmod +x "$2""#;
    let folder = Folder::with_one_case(&[("cc", compiler), ("a.c", "")]);
    folder.make_executable("cc");
    for (broken, cause) in [("sleep 99", "still running after"), ("exit 9", "exit status: 9")] {
        let mut command = folder.command("transformations", &["a.c", "--cases", "cases"]);
        let run = command.env("CC", folder.path("cc")).env("BROKEN", broken).assert();
        run.ends_as(&["AC: ", "The checked build finished only 0 of its 1 checked", cause]);
    }
}

#[test]
fn usaco_wants_every_line_of_its_header() {
    let folder = Folder::with_one_case(&[]);
    let lines = ["# ID: me\n", "# LANG: C\n", "# TASK: transform\n"];
    let script = lines.concat() + "echo 1 > transform.out";
    folder.judge_script(&script, &["--as", "usaco"]).ends_as(&["AC: ", "!header"]);
    for line in lines {
        folder
            .judge_script(&script.replace(line, ""), &["--as", "usaco"])
            .says(&["wants a header"]);
    }
}

#[test]
fn only_a_source_that_may_open_a_file_gets_the_hint_about_files() {
    let folder = Folder::with_one_case(&[("cases/a.in", "1 - -")]);
    folder.judge_script("exit 3", &[]).ends_as(&["RE: ", "!--files"]);
    folder.judge_script(": 'freopen(name)'; exit 3", &[]).ends_as(&["RE: ", "--files IN OUT"]);
}

#[test]
fn a_site_that_wants_files_is_named_to_a_command() {
    let run = Folder::with_one_case(&[]).judge_one_case(&["--as", "usaco", "--command", "echo 1"]);
    run.ends_as(&["AC: ", "add --files transform.in transform.out"]);
}

#[test]
fn a_program_that_fails_on_crlf_is_warned_as_luogu() {
    let arguments = ["--as", "luogu", "--command", "read side; [ $side = 1 ] && echo 1"];
    Folder::with_one_case(&[]).judge_one_case(&arguments).ends_as(&["AC: ", "fails on CRLF"]);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn python_2_and_missing_modules_are_named() {
    let folder =
        Folder::with_one_case(&[("old.py", "print(raw_input())"), ("a.py", "import no_such")]);
    folder.write("bin/python2", "#!/bin/sh\nexit 127");
    folder.make_executable("bin/python2");
    if has("python3") {
        let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
        let mut command = folder.command("transformations", &["old.py", "--cases", "cases"]);
        command
            .env("PATH", path)
            .assert()
            .ends_as(&["error: ", "Python 2", "line 1", "name 'raw_input' is not"])
            .stdout("");
        folder.judge_one_case(&["a.py"]).ends_as(&["error: ", "`no_such`"]).stdout("");
        assert!(!folder.path("failures").exists());
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn utf_16_and_a_swallowed_line_are_named() {
    let folder = Folder::with_one_case(&[]);
    folder.write(
        "wide.c",
        Vec::from_iter("\u{feff}int main() {}".encode_utf16().flat_map(u16::to_le_bytes)),
    );
    // The comment is a Big5 character whose second byte is a backslash.
    folder.write("big5.c", b"#include <stdio.h>\nint main() { // \xB3\\\nputs(\"1\");\n}");
    if has("cc") {
        folder
            .judge_one_case(&["wide.c"])
            .code(1)
            .stdout("CE: wide.c is saved as UTF-16; save it as UTF-8.\n");
        folder.judge_one_case(&["big5.c"]).ends_as(&["WA: ", "big5.c:2:", "multi-line"]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn the_compiler_can_be_chosen_and_a_missing_one_is_named() {
    let folder = Folder::with_one_case(&[
        ("a.c", "#include <stdio.h>\nint main() { printf(\"%d\\n\", ONE); }"),
        ("a.cpp", ""),
        ("a.kt", "fun main() {}"),
    ]);
    let judge = |file, variable, value| {
        folder.command("transformations", &[file, "--cases", "cases"]).env(variable, value).assert()
    };
    judge("a.c", "CC", "cc -DONE=1").success();
    judge("a.cpp", "CXX", "g++-0").code(2).stderr(contains("\"g++-0\""));
    for mode in [0o644, 0o755] {
        std::fs::set_permissions(folder.path("a.kt"), PermissionsExt::from_mode(mode)).unwrap();
        folder.judge_one_case(&["a.kt"]).code(2).stderr(contains("as in --command '"));
    }
}

#[test]
fn files_stand_in_for_streams_in_a_scratch_folder() {
    let usaco = "echo debug; read side < transform.in && echo $side > transform.out";
    let own_names = ": 'open(\"b.txt\", \"w\"); open(\"a.txt\")'\necho 'Oh no' >&2; exit 1";
    let folder = Folder::with_one_case(&[
        ("cases/a.in", "1\n- -"),
        ("transform.out", "mine"),
        ("other.sh", "[ ! -e a.txt ] || head -1 a.txt > b.txt"),
    ]);
    folder.judge_script(usaco, &["--as", "usaco"]).ends_as(&["AC: ", "ignored:\n    debug"]);
    folder.judge_script(usaco, &["--as", "luogu"]).ends_as(&["RE: "]);
    folder.judge_script("echo 1; : > transform.out", &[]).ends_as(&[
        "WA: ",
        "Actual: nothing",
        "ignored",
    ]);
    folder
        .judge_script("read side; echo $side", &["--as", "usaco"])
        .ends_as(&["WA: ", "transform.out"]);
    folder.judge_script(own_names, &[]).ends_as(&["RE: ", "Oh no", "--files a.txt b.txt"]);
    folder.judge_one_case(&["--command", "sh other.sh", "--files", "a.txt", "b.txt"]).success();
    folder.judge_one_case(&["--command", "sh other.sh"]).code(1).says(&["WA: ", "--files IN OUT"]);
    assert_eq!(folder.read("transform.out"), "mine");
    assert!(!folder.path("b.txt").exists() && !folder.path("transform.in").exists());
}
