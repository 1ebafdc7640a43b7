//! Where a failing input was saved, and what to do with it next.

use crate::files::as_typed;
use crate::suite::failures::Kept;
use crate::workspace::Package;
use anyhow::Result;
use std::path::Path;

pub fn kept(kept: &Result<Kept>) -> String {
    match kept {
        Ok(Kept::WithAnswer(path)) => format!("\nSaved as {}, with its .ans.", as_typed(path)),
        Ok(Kept::WithoutAnswer(path)) => format!("\nSaved as {}, with no answer.", as_typed(path)),
        Ok(Kept::Disputed) => {
            "\nNot saved: the answer file disagrees with the reference, and may be wrong.".into()
        }
        Err(error) => format!("\nNot saved: {error:#}"),
    }
}

/// Continues the line that says where `input` was saved.
pub fn how_to_explain(package: &Package, input: &Path) -> String {
    let manifest = match as_typed(&package.workspace.root.join("Cargo.toml")).as_str() {
        "Cargo.toml" => String::new(),
        elsewhere => format!(" --manifest-path {elsewhere}"),
    };
    let name = &package.name;
    let input = as_typed(input);
    let command = format!("cargo run -q{manifest} -p {name} -- --explain {input}");
    format!(" To see why the answer is right:\n    {command}")
}

/// Continues the line that says where a test's failure was saved.
pub fn how_to_find_again(problem: &str, seed: u64) -> String {
    format!(" To find it again, and shrink it:\n    just judge {problem} --seed {seed}")
}
