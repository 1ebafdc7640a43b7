# Times `Grid` beside its peers. docs/speed.md has the method and the figures.
# The crate is made in `target`, so that pathfinding is no dependency of the workspace.
set -e
cd "$(dirname "$0")/../.."
mkdir -p target/grids
cat > target/grids/Cargo.toml << 'END'
[workspace]

[package]
name = "grids"
edition = "2024"

[[bin]]
name = "grids"
path = "../../common/timing/grids.rs"

[dependencies]
common = { package = "judge-practice-common", path = "../../common" }
fastrand = "2"
pathfinding = "4"
proconio = "0.5"
END
cargo run --quiet --release --manifest-path target/grids/Cargo.toml
