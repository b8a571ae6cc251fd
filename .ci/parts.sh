#!/usr/bin/env bash
# The manual's lines for GNU parallel: the parts leave nothing to compute, and give the bytes of a single run.
set -euo pipefail
cd "$(dirname "$0")/.."

source .ci/need
need parallel=parallel

cargo build --locked --release
PATH=$(realpath "${CARGO_TARGET_DIR:-target}/release"):$PATH
lines=$(grep -A 1 '^parallel ' docs/long-runs.md)

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

bash -ec "$lines" 2>notes >printed || { cat notes >&2; exit 1; }
grep 'loaded from the work folder, 0 computed' notes

ulam table --lies 1..8 --max-n 2^32 --write single >expected
grep -v '^Part ' printed | cmp - expected
diff -r atlas single
