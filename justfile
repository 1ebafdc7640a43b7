# Needs just 1.10 or later.
set positional-arguments

tool := "exec sh " + quote(justfile_directory() + "/judge/run.sh")

[private]
default:
    @{{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Run the quick tests: [CRATE] [WORD], or `-- --ignored` for the slow ones
[no-exit-message]
test *args:
    @sh judge/test.sh "$@"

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
