#!/usr/bin/env bash
# Lints the C, C++ and Pascal that verifying uses, and runs the tests that need more than Rust and cc.
set -euo pipefail
cd "$(dirname "$0")/.."

source .ci/need
need c++=g++ fpc=fp-compiler python3=python3

warnings=(-Wall -Wextra -Werror -fsyntax-only)
cc "${warnings[@]}" -Isrc/olympiad src/olympiad/*.c tests/solvers/gra.c
c++ "${warnings[@]}" examples/adapter/*.cpp
units=$(mktemp -d)
trap 'rm -rf "$units"' EXIT
fpc -Mtp -l- -v0ew -Sew -Futests/solvers -FE"$units" src/olympiad/supervisor.pas

cargo test --test outside -- --ignored
