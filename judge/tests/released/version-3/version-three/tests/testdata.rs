//! Each file under `testdata/version-three` is a test of that name.

fn main() -> std::process::ExitCode {
    judge::checks::each_testdata_file(env!("CARGO_BIN_EXE_version-three"))
}
