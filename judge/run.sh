# Runs the tool for a recipe: sh judge/run.sh RECIPE [ARGUMENTS]

# `just` undoes `nohup`, so a hang-up is ignored again wherever no terminal is being written to.
[ -t 1 ] || [ -t 2 ] || trap '' HUP

# Cargo runs in the workspace, because a rust-toolchain.toml where the user stands could break the
# build. The tool then goes back to their folder, and to their own library path.
export JUDGE_FROM="$PWD"
export JUDGE_LIBRARIES="${LD_LIBRARY_PATH-}"
cd "$(dirname "$0")/.." || exit 2

# `cargo run` has to be quiet, so `cargo build` comes first to show its progress.
cargo build --package judge --bin judge 2>&1 | grep --line-buffered -E 'Compiling|Download' >&2
exec cargo run --quiet --package judge -- "$@"
