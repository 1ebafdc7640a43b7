//! `just sync` never changes what a program computes.

use crate::Folder;
use crate::maintenance::{MAIN, workspace};
use assert_cmd::Command;
use itertools::iproduct;
use predicates::str::contains;

/// Bodies of functions, whose value shows whether the construct after `@` is there.
const CONSTRUCTS: [&str; 12] = [
    "[1,\n@2,\n].len()",
    "match 0 {\n@0 => 1,\n_ => 2 }",
    "match 0 {\n@0 => { 1 }\n_ => 2 }",
    "struct S {\n@a: u8,\nb: u8 } size_of::<S>()",
    "struct S(u8,\n@u8\n); size_of::<S>()",
    "#[derive(Default)] struct S { a: usize } S {\n@a: 1,\n..S::default() }.a",
    "enum E {\n@A,\nB } E::B as usize",
    "let n = 1;\n@let n = 2;\nn",
    "let mut n = vec![1];\n@n.push(2);\nn.len()",
    "fn n() -> usize { 1 } {\n@fn n() -> usize { 2 }\nn() }",
    "trait T { fn n() -> usize { 1 } } impl T for u8 {\n@fn n() -> usize { 2 }\n} u8::n()",
    "trait Near: Sized {\n@fn n(self) -> usize { 2 }\n} trait Far { fn n(&self) -> usize { 1 } }
     impl Near for u8 {} impl Far for u8 {} 0u8.n()",
];
const ATTRIBUTES: [&str; 9] = [
    "",
    "#[allow(unused)]",
    "#[cfg(test)]",
    "#[cfg( test )]",
    "#[cfg(not(test))]",
    "#[cfg(all(all(),\n test))]",
    "#[cfg(any(test, all()))]",
    "#[cfg(test_only)]",
    "#[cfg_attr(test, cfg(any()))]",
];
/// Where the attribute stands, among comments or beside its construct.
const LAYOUTS: [&str; 6] = [
    "@\n",
    "@ ",
    "/// Unlike #[test]\n@\n",
    "@\n/// #[cfg(test)]\n// #[cfg(test)]\n#[allow(unused)]\n",
    "/*\n#[cfg(test)]\n*/ @ // #[test]\n",
    "/** #[cfg(test)]\n */\n@\n",
];

/// If a method of this type is not pasted, a call quietly means that of `Vec`.
const LIST: &str = "pub struct List(pub Vec<u8>);
    impl std::ops::Deref for List {
        type Target = Vec<u8>;
        fn deref(&self) -> &Vec<u8> { &self.0 }
    }";

/// Compiles with rustc's `flags`, in `scratch`.
fn rustc(scratch: &Folder, flags: &str) {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Awarnings"]).args(flags.split(' '));
    rustc.current_dir(scratch.path("")).assert().success();
}

/// What `main_rs` prints when `modules` are a crate. The pasted file has to print that too.
fn printed_by_both_builds(modules: &[(&str, &str)], main_rs: &str) -> String {
    let scratch = workspace(main_rs);
    let mut lib_rs = String::new();
    for (name, text) in modules {
        scratch.write(&format!("common/src/{name}.rs"), text);
        lib_rs += &format!("pub mod {name};\n");
    }
    scratch.write("common/src/lib.rs", lib_rs);
    rustc(&scratch, "--crate-type=lib --crate-name=common common/src/lib.rs");
    rustc(&scratch, &format!("--extern=common=libcommon.rlib {MAIN} -o linked"));
    scratch.just(&["sync"]).success();
    rustc(&scratch, &format!("{MAIN} -o pasted"));
    let linked = Command::new(scratch.path("linked")).assert().success();
    let printed = String::from_utf8(linked.get_output().stdout.clone()).unwrap();
    Command::new(scratch.path("pasted")).assert().stdout(printed.clone());
    printed
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn each_attribute_and_comment_on_each_construct_means_the_same_when_pasted() {
    let mut module =
        "#[cfg(test)]\n// Why.\n#[allow(unused)]\nmod tests { use proptest::*; }\n".to_string();
    let mut main_rs = "fn main() {\n".to_string();
    for (at, (construct, attribute, layout)) in
        iproduct!(CONSTRUCTS, ATTRIBUTES, LAYOUTS).enumerate()
    {
        let body = construct.replace('@', &layout.replace('@', attribute));
        module += &format!("pub fn f{at}() -> usize {{\n{body}\n}}\n");
        main_rs += &format!("println!(\"{{}}\", common::mine::f{at}());\n");
    }
    let printed = printed_by_both_builds(&[("mine", &module)], &(main_rs + "}\n"));
    let values = Vec::from_iter(printed.lines());
    for of_one_construct in values.chunks(ATTRIBUTES.len() * LAYOUTS.len()) {
        assert!(of_one_construct.iter().any(|value| *value != of_one_construct[0]));
    }
}

#[test]
fn an_attribute_is_never_removed_alone_and_a_macro_keeps_its_callers_crate() {
    let module = "pub const OWN: usize = 10;
        /// Not a #[test].
        pub fn count() -> usize {
            [1,
                #[cfg(test)]
                2,
            ].len()
        }
        macro_rules! inner { () => { crate::mine::OWN } }
        pub fn own() -> usize { inner!() }
        #[macro_export]
        macro_rules! exported_both { () => { crate::LIMIT + $crate::mine::OWN } }
        pub use exported_both as both;";
    let main_rs = "use common::mine::{both, count, own};
        const LIMIT: usize = 5;
        fn main() { println!(\"{} {} {}\", count(), own(), both!()) }";
    assert_eq!(printed_by_both_builds(&[("mine", module)], main_rs), "1 10 15\n");
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_module_that_is_copied_only_for_its_impl_brings_no_warning() {
    let scratch = workspace("fn main() { let _ = common::mine::List; }");
    let macros = "use super::mine::List;
        macro_rules! sized { ($t:ty) => { impl $t { pub fn size(&self) -> usize { 9 } } } }
        sized!(List);
        #[macro_export] macro_rules! exported_one { () => { 1 } }
        pub use exported_one as one;";
    scratch.write("common/src/macros.rs", macros);
    scratch.write("common/src/mine.rs", "pub struct List;");
    scratch.write("common/src/lib.rs", "pub mod macros;\npub mod mine;\n");
    scratch.just(&["sync"]).success();
    assert!(scratch.read(MAIN).contains("exported_one"));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Dwarnings", MAIN]).current_dir(scratch.path(""));
    rustc.assert().success();
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_macro_may_be_exported_from_an_inner_module_and_imported_by_another() {
    let defines = "mod inner { #[macro_export] macro_rules! limit { () => { crate::LIMIT } } }";
    let modules = [("defines", defines), ("offers", "pub use crate::limit as callers_limit;")];
    let main_rs = "const LIMIT: usize = 5;
        fn main() { print!(\"{}\", common::offers::callers_limit!()) }";
    assert_eq!(printed_by_both_builds(&modules, main_rs), "5");
}

#[test]
fn a_macro_that_is_imported_from_the_root_is_refused_with_the_remedy() {
    for main_rs in ["use common::one;", "#[macro_use]\nextern crate common;"] {
        let scratch = workspace(main_rs);
        scratch.write("common/src/mine.rs", "#[macro_export] macro_rules! one { () => { 1 } }");
        scratch.just(&["sync"]).code(2).stderr(contains("`use common::MODULE::NAME;`"));
        assert_eq!(scratch.read(MAIN), main_rs);
    }
}

#[test]
fn only_the_methods_of_a_grid_that_are_called_are_pasted() {
    let readers = "use common::{grid, letters, line, number_grid, program, value};";
    let calls = [
        ("", ""),
        ("it.turned()", "grid_transposed grid_turned"),
        ("it.find_all(1)", "grid_places"),
        ("it.neighbours((0, 0))", "grid_neighbours"),
    ];
    for (call, wanted) in calls {
        let scratch = workspace(&format!("{readers} fn f(it: grid::Grid) {{ {call}; }}"));
        scratch.just(&["sync"]).success();
        let main_rs = scratch.read(MAIN);
        let pasted = main_rs.split(' ').filter(|word| word.starts_with("grid_"));
        assert_eq!(Vec::from_iter(pasted).join(" "), wanted);
    }
}

#[test]
fn a_method_of_the_console_that_a_module_calls_brings_its_own_module() {
    let scratch = workspace("use common::mine;");
    let module = "pub fn f(it: &mut super::console::Console) -> bool { it.is_at_end().is_ok() }";
    scratch.write("common/src/mine.rs", module);
    scratch.just(&["sync"]).success();
    assert!(scratch.read(MAIN).contains("pub fn is_at_end"));
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_macro_whose_plain_crate_means_common_is_refused_with_the_remedy() {
    let main_rs = "mod consts { pub const P: u8 = 2; } fn main() { common::mine::p(); }";
    let scratch = workspace(main_rs);
    scratch.write("common/src/consts.rs", "pub const P: u8 = 1;");
    let module = "#[macro_export] macro_rules! p { () => { crate::consts::P } }
        pub fn p() -> u8 { p!() }";
    scratch.write("common/src/mine.rs", module);
    scratch.just(&["sync"]).code(2).stderr(contains("so write `$crate::`"));
    assert_eq!(scratch.read(MAIN), main_rs);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_impl_in_a_module_that_nothing_names_is_pasted_where_it_matters() {
    let modules = [
        ("mine", LIST),
        ("by_method", "use crate::mine::List; impl List { pub fn len(&self) -> usize { 7 } }"),
        ("by_trait", "impl Drop for super::mine::List { fn drop(&mut self) { print!(\"!\") } }"),
        (
            "by_macro",
            "macro_rules! roomy { ($t:ty) => { impl $t { pub fn capacity(&self) -> usize { 9 } } } }
            roomy!(crate::mine::List);",
        ),
        // This one cannot be pasted, as it needs a second file.
        ("uncalled", "impl crate::mine::List { pub fn spare(&self) { include_str!(\"lib.rs\"); } }"),
    ];
    let main_rs = "fn main() {
        let spare = common::mine::List(vec![1]);
        print!(\"{} {}\", spare.len(), spare.capacity());
    }";
    assert_eq!(printed_by_both_builds(&modules, main_rs), "7 9!");
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_impl_counts_behind_an_alias_and_with_a_macro_for_its_methods() {
    let modules = [
        ("mine", LIST),
        ("alias", "pub type Mint = crate::mine::List;"),
        ("by_alias", "use crate::alias::Mint; impl Mint { pub fn len(&self) -> usize { 7 } }"),
        ("by_glob", "use super::*; impl alias::Mint { pub fn is_empty(&self) -> bool { true } }"),
        (
            "by_macro",
            "macro_rules! nine { ($name:ident) => { pub fn $name(&self) -> usize { 9 } } }
            impl crate::mine::List { nine!(capacity); }",
        ),
    ];
    let main_rs = "fn main() {
        let list = common::mine::List(vec![1]);
        print!(\"{} {} {}\", list.len(), list.is_empty(), list.capacity());
    }";
    assert_eq!(printed_by_both_builds(&modules, main_rs), "7 true 9");
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_impl_counts_for_an_enum_a_trait_and_a_constant_and_in_an_inner_module() {
    let modules = [
        ("coin", "pub enum Coin { Head }"),
        ("sided", "pub trait Sided { const SIDES: u8 = 1; }"),
        ("by_constant", "mod inner { impl crate::coin::Coin { pub const SIDES: u8 = 2; } }"),
        ("for_all", "impl<T> crate::sided::Sided for T {}"),
    ];
    let main_rs = "use common::{coin::Coin, sided::Sided};
        fn main() { print!(\"{} {}\", Coin::SIDES, u8::SIDES) }";
    assert_eq!(printed_by_both_builds(&modules, main_rs), "2 1");
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_impl_that_cannot_matter_brings_no_module() {
    for text in [
        "impl crate::unused::Unused { pub fn len(_: List) {} }",
        "#[cfg(test)] impl Drop for List {}",
        "#[cfg(test)] mod tests { impl Drop for List {} }",
        "macro_rules! never_called { () => { impl Drop for List {} } }",
        "struct Own; takes!(Own, List);",
        "// Unlike a List.\nthread_local!(static DEPTH: u8 = 0);",
        "use crate::unused::Unused; type Alias = Unused; impl Drop for Alias {} // List",
    ] {
        let scratch = workspace("fn main() { common::mine::List.len() }");
        scratch.write("common/src/lib.rs", "pub mod mine; pub mod unused; pub mod other;");
        scratch.write("common/src/mine.rs", "pub struct List; impl List { pub fn len(&self) {} }");
        scratch.write("common/src/unused.rs", "pub struct Unused;");
        scratch.write("common/src/other.rs", text);
        scratch.just(&["sync"]).success();
        assert!(!scratch.read(MAIN).contains("mod other"), "{text}");
    }
}

#[test]
fn what_is_in_lib_rs_or_in_a_folder_is_refused_with_the_cause() {
    for (main_rs, cause) in [
        ("use common::mine::List;", "needs an `impl` from common's `lib`"),
        ("use common::deep;", "`common::deep` is not a module in one file"),
    ] {
        let scratch = workspace(main_rs);
        scratch.write("common/src/lib.rs", "mod deep; mod mine; impl Drop for mine::List {}");
        scratch.write("common/src/mine.rs", "pub struct List;");
        scratch.write("common/src/deep/mod.rs", "");
        scratch.just(&["sync"]).code(2).stderr(contains(cause));
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_name_that_only_common_can_call_brings_no_module() {
    let scratch = workspace(
        "use common::run; fn f(put_back: u8, is_at_end: u8) { put_back.make_next_space_ascii() }",
    );
    scratch.just(&["sync"]).success();
    assert!(
        !scratch.read(MAIN).contains("fn put_back") && !scratch.read(MAIN).contains("fn is_at")
    );
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_second_file_is_refused_with_the_remedy() {
    for main_rs in ["mod helper; use common::run;", "mod helper;", "include!(\"helper.rs\");"] {
        let scratch = workspace(main_rs);
        scratch.write("old/src/helper.rs", "");
        scratch.just(&["sync"]).code(2).stderr(contains("Move that file's code into main.rs"));
    }
}

#[test]
fn markers_that_are_added_have_the_files_own_line_endings() {
    let scratch = workspace("use common::run;\r\n");
    scratch.just(&["sync"]).success();
    let text = scratch.read(MAIN);
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn a_half_written_problem_holds_up_no_other() {
    let scratch = workspace("use common::run;");
    scratch.write("Cargo.toml", "[workspace]\nmembers = [\"half\", \"old\"]\n");
    scratch.write("half/Cargo.toml", "[package]\nname = \"half\"\n");
    scratch.write("half/examples/judge.rs", "");
    scratch.write("half/src/main.rs", "use common::run; fn main() {");
    scratch.just(&["sync"]).code(2).stderr(contains("half/src/main.rs"));
    assert!(scratch.read(MAIN).contains("pub fn on_stdio"));
}
