set positional-arguments

tool := "cargo run --quiet --manifest-path " + quote(justfile_directory() / "Cargo.toml") + " --package judge --"

[private]
default:
    @{{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Run every test; arguments go to `cargo test`
test *args:
    cargo test "$@"

# Judge your program offline: PROBLEM [SOLUTION], or --help
[no-cd]
[no-exit-message]
judge *args:
    @{{ tool }} judge "$@"

# Measure speed and memory: [PROBLEM] [--seed N]
[no-exit-message]
bench *args:
    @{{ tool }} bench "$@"

# Add a problem crate and its testdata: NAME
[no-exit-message]
new *args:
    @{{ tool }} new "$@"

# Refresh the copy of common in each main.rs
[no-exit-message]
sync:
    @{{ tool }} sync

# Check formatting, types and clippy's lints
lint:
    cargo fmt --all --check
    cargo check --all-targets
    cargo clippy --all-targets -- -D warnings
    cargo clippy --no-default-features -- -D warnings
