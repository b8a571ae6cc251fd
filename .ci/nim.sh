#!/usr/bin/env bash
# Impartial games: every closed rule against exhaustive search, and the tests that need a release build.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo run --locked --release -- nim verify
cargo test --locked --release --test nim -- --ignored
cc -std=c99 -Wall -Wextra -Werror -fsyntax-only tests/nim/solutions/*.c
