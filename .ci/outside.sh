#!/usr/bin/env bash
# The tests of outside solvers that need C++, Free Pascal and Python.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
command -v c++ >/dev/null || missing+=(g++)
command -v fpc >/dev/null || missing+=(fp-compiler)
command -v python3 >/dev/null || missing+=(python3)
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
fi

cargo test --test process --test outside -- --ignored
