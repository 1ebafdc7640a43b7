# Runs the tool for a recipe: sh judge/run.sh RECIPE [ARGUMENTS]

# `just` undoes `nohup`, so a hang-up is ignored again wherever no terminal is being written to.
[ -t 1 ] || [ -t 2 ] || trap '' HUP

# Cargo runs in the workspace, because a rust-toolchain.toml where the user stands could break the
# build. The tool then goes back to their folder, and to their own library path.
export JUDGE_FROM="$PWD"
export JUDGE_LIBRARIES="${LD_LIBRARY_PATH-}"
cd "$(dirname "$0")/.." || exit 2

# A toolchain that is too old to build the tool is set aside, for the user's program alone.
if [ -n "${RUSTUP_TOOLCHAIN-}" ]; then
    oldest=$(sed -n 's/^rust-version = "1\.\([0-9]*\).*/\1/p' Cargo.toml)
    chosen=$(rustc --version 2> /dev/null | cut -d . -f 2)
    if [ "${chosen:-0}" -lt "$oldest" ]; then
        export JUDGE_TOOLCHAIN="$RUSTUP_TOOLCHAIN"
        unset RUSTUP_TOOLCHAIN
    fi
fi

# `cargo run` has to be quiet, so `cargo build` comes first to show its progress.
cargo build --package judge --bin judge 2>&1 | while IFS= read -r line; do
    case $line in *Compiling* | *Download*) printf '%s\n' "$line" >&2 ;; esac
done
exec cargo run --quiet --package judge -- "$@"
