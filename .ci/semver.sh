#!/usr/bin/env bash
# The library keeps the released API. Installs cargo-semver-checks if there is none.
set -euo pipefail
cd "$(dirname "$0")/.."

released=f5cc971
version=0.51.0
tools=${XDG_CACHE_HOME:-$HOME/.cache}/ulam/semver-checks-$version
# Optimised, it takes 25 processor minutes to build.
[[ -x $tools/bin/cargo-semver-checks ]] ||
    cargo install --locked --debug --root "$tools" "cargo-semver-checks@$version" \
        --config 'profile.dev.debug=false' --config 'profile.dev.package."*".opt-level=0'
PATH=$tools/bin:$PATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git archive --prefix released/ "$released" | tar --extract --touch --directory "$scratch"

# describe CRATE NAME: the crate's API, as NAME.json.
describe() {
    RUSTC_BOOTSTRAP=1 cargo rustdoc --quiet --locked --lib --no-default-features --manifest-path "$1/Cargo.toml" \
        --target-dir target/semver -- -Z unstable-options --output-format json --cap-lints allow \
        --document-private-items --document-hidden-items
    mv target/semver/doc/ulam_game.json "$scratch/$2.json"
}
compare() {
    cargo semver-checks --release-type minor --baseline-rustdoc "$scratch/released.json" --current-rustdoc "$scratch/$1.json"
}

describe "$scratch/released" released
describe . current
compare current

# The check can fail.
sed -i 's/^pub use progress::Progress;/use progress::Progress;/' "$scratch/released/src/lib.rs"
describe "$scratch/released" broken
if compare broken >"$scratch/said" 2>&1 || ! grep -q struct_missing "$scratch/said"; then
    echo "error: cargo-semver-checks overlooks a type that is gone" >&2
    exit 1
fi
