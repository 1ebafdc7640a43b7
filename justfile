# Needs just 1.10 or later.
set positional-arguments

# `just` undoes `nohup`, so a hang-up is ignored again wherever no terminal is being written to.
# Cargo runs in the workspace, because a rust-toolchain.toml where the user stands could break
# the build. `cargo build` comes first to show its progress, since `cargo run` has to be quiet.
tool := "[ -t 1 ] || [ -t 2 ] || trap '' HUP; " + "export JUDGE_FROM=\"$PWD\" JUDGE_LIBRARIES=\"${LD_LIBRARY_PATH-}\"; cd " + quote(justfile_directory()) + "; " + "cargo build --package judge --bin judge 2>&1 | grep --line-buffered -E 'Compiling|Download' >&2; " + "exec cargo run --quiet --package judge --"

[private]
default:
    @{{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Run every test; arguments go to `cargo test`
test *args:
    cargo test "$@"

# Judge your program offline: [PROBLEM] [SOLUTION], or --help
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
    cargo clippy --no-default-features --workspace --exclude judge-practice-common -- -D warnings
