//! The modules depend one way.

use crate::text::pattern;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// All the code of a top-level module.
fn code_of(module: &str) -> String {
    let path = source_folder().join(module);
    let files = WalkDir::new(if path.is_dir() { path } else { path.with_extension("rs") });
    let files = files.into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    files.map(|file| fs::read_to_string(file.path()).unwrap()).collect()
}

#[test]
fn each_module_uses_only_those_declared_above_it() {
    let lib = code_of("lib");
    let declaration = pattern(r"mod (\w+);");
    let modules = Vec::from_iter(declaration.captures_iter(&lib).map(|found| found[1].to_string()));
    assert!(modules.len() > 10);
    for (at, module) in modules.iter().enumerate().filter(|(_, module)| *module != "tests") {
        for used in pattern(r"\bcrate::([\w{]+)(::|;\n|,)").captures_iter(&code_of(module)) {
            assert!(modules[..=at].contains(&used[1].into()), "{module} uses {}", &used[0]);
        }
    }
}

#[test]
fn each_layer_is_blind_to_what_must_not_sway_it() {
    for (module, forbidden) in [
        ("engine", r"println!|\bsay\(|\b(env|fs|io|files)::|std::process|Instant::now"),
        ("inputs", r"\.reference|Request::Answer|std::time|\.time\b|\.set_up"),
        ("failures", r"crate::(author|problem)|remove_file|remove_dir|rename"),
    ] {
        assert_eq!(pattern(forbidden).find(&code_of(module)).map(|found| found.as_str()), None);
    }
}
