#!/usr/bin/env bash
# Lints the C, C++ and Pascal that verifying uses, and runs the tests that need more than Rust and cc.
set -euo pipefail
cd "$(dirname "$0")/.."

source .ci/need
need c++=g++ fpc=fp-compiler javac=default-jdk-headless python3=python3

warnings=(-Wall -Wextra -Werror -fsyntax-only)
cc "${warnings[@]}" -Isrc/olympiad src/olympiad/*.c src/process/*/*.[ch] tests/solvers/{gra,parcels}.c
c++ "${warnings[@]}" examples/adapter/*.cpp
units=$(mktemp -d)
trap 'rm -rf "$units"' EXIT
fpc -Mtp -l- -v0ew -Sew -Futests/solvers -FE"$units" src/olympiad/supervisor.pas
fpc -l- -v0ew -Sew -FE"$units" src/process/clock/ulamclock.pas

# The tests of the sandbox need Linux 6.2 or later with Landlock, and fail without it.
cargo test --test outside -- --ignored

# From version 14 on, GCC refuses much old C that earlier ones only warn about.
if command -v micromamba >/dev/null; then
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ulam/gcc-15
    [[ -x $prefix/bin/gcc ]] || micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge gcc=15
    strict_cc=$prefix/bin/gcc
else
    need gcc-14=gcc-14
    strict_cc=gcc-14
fi
CC=$strict_cc cargo test --test outside dialects::
