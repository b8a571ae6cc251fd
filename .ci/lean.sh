#!/usr/bin/env bash
# The Lean proofs. Installs the pinned Lean from conda-forge if there is none.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v lake >/dev/null; then
    version=$(sed 's/.*:v//' proofs/lean/lean-toolchain)
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ulam/lean-$version
    if [[ ! -x $prefix/bin/lake ]]; then
        command -v micromamba >/dev/null || { echo "error: install Lean with elan, or install micromamba" >&2; exit 1; }
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "lean4=$version"
    fi
    # Last, so that cargo keeps the system's C compiler.
    export PATH=$PATH:$prefix/bin
fi

proofs/lean/check.sh
