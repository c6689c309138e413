#!/bin/sh
# Runs tests/threads/races.c under ThreadSanitizer.
set -eu
cd "$(dirname "$0")/.."
out=${BUILD:-build}/races
mkdir -p "$out"

# The core as one unit, which compiles in a fraction of the time.
find src -name '*.c' | sort | sed 's/.*/#include "&"/' >"$out/core.c"
"${CC:-cc}" -std=c17 -O1 -g1 -ffp-contract=off -fsanitize=thread -DWEND_ASSERTIONS -pthread -I. -Iinclude -Isrc -Iapps -Itests \
    -o "$out/races" "$out/core.c" apps/common/threads.c tests/portable/yard.c tests/threads/races.c -lm

export TSAN_OPTIONS=halt_on_error=1
# Newer kernels spread addresses further than older sanitizers can follow.
if setarch -R true 2>/dev/null; then
    exec setarch -R "$out/races"
fi
exec "$out/races"
