#!/usr/bin/env bash
# Impartial games: the checks that need a release build.
set -euo pipefail
cd "$(dirname "$0")/.."

nim() { cargo run --quiet --locked --release -- nim "$@"; }

# expect STATUS PHRASE ARGUMENT...
expect() {
    local output status=0
    output=$(nim "${@:3}") || status=$?
    echo "$output"
    if [[ $status != "$1" || $output != *"$2"* ]]; then
        echo "ulam nim ${*:3}: status $status, expected $1 and $2" >&2
        return 1
    fi
}

# Every closed rule against exhaustive search.
nim verify

# Published figures, and the end of the default effort.
expect 0 '"preperiod":10061916,"period":1180,' period 0.354 --json
expect 0 '"value":"180"' solve officers 10^6 --json
expect 0 '"value":"71"' solve grundy 10^6 --json
expect 3 '"period":null' period stripes:3,5,8 --json

# A second implementation of each task agrees, up to the full limits.
for solution in tests/nim/solutions/*.c; do
    cc -std=c99 -Wall -Wextra -Werror -fsyntax-only "$solution"
    nim verify "$(basename "$solution" .c)" "$solution" --timeout 10
done
