#!/bin/sh
# Runs today's benchmark on an earlier commit's libraries and on the working tree's, by turns, and prints both.
#
#     [BUILD=FOLDER] [ONLY=NAME,...] [ROUNDS=N] scripts/against.sh COMMIT [FLAG OF wend-bench...]
#
# Every round's rows are kept in BUILD/against/rounds.txt, for scripts/performance.sh.
set -eu
cd "$(dirname "$0")/.."
build=${BUILD:-build}
rounds=${ROUNDS:-3}
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

refuse() {
    echo "$0: $1" >&2
    exit 2
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        exit 1
    }
}

# setting NAME: its value in today's build, so that both builds get the same compiler and flags.
setting() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

# measure SIDE PROGRAM NAMES [FLAG...]: one round of one build. Rounds are repeated here, so a slow row needs only one.
measure() {
    side=$1 program=$2 only=$3
    shift 3
    status=0
    "$program" --alone --seconds 1 --json --only "$only" "$@" >"$work/round.json" 2>"$work/round.log" || status=$?
    if [ "$status" -ne 0 ]; then
        cat "$work/round.log" >&2
        echo "$0: the $side build failed" >&2
        exit "$status"
    fi
    if [ "$side $round" = "new 1" ]; then
        sed -n '/^Skipping /p' "$work/round.log" >&2
    fi
    sed -n "s/^ *{\"name\": /$side &/p" "$work/round.json" >>"$work/rounds.part"
}

[ -n "${1:-}" ] || refuse "name the commit to compare with, as in: make bench-against COMMIT=HEAD~1"
case $rounds in
0* | *[!0-9]*) refuse "ROUNDS must be a whole number from 1, not '$rounds'" ;;
esac
commit=$(git rev-parse --quiet --verify --short "$1^{commit}") ||
    refuse "'$1' is not a commit of this repository; a shallow clone needs git fetch --unshallow"
shift

echo "Building the working tree and $commit" >&2
quietly cmake -S . -B "$build"
work=$(cd "$build" && pwd)/against
old=$work/$commit
rm -f "$work/rounds.txt" "$work/rounds.part"
if [ ! -d "$old" ]; then
    mkdir -p "$old.part"
    git archive --output "$old.tar" "$commit"
    tar -x -f "$old.tar" -C "$old.part"
    rm "$old.tar"
    mv "$old.part" "$old"
fi
quietly cmake -S "$old" -B "$old/build" -DWEND_BUILD_IO=ON -DWEND_BUILD_TOOLS=OFF -DWEND_BUILD_TESTS=OFF \
    -DCMAKE_BUILD_TYPE="$(setting CMAKE_BUILD_TYPE)" -DCMAKE_C_COMPILER="$(setting CMAKE_C_COMPILER)" \
    -DCMAKE_C_FLAGS="$(setting CMAKE_C_FLAGS)" -DWEND_BUILD_SHARED="$(setting WEND_BUILD_SHARED)"
quietly cmake --build "$old/build" --parallel "$jobs" --target wend wend_io

# The file is replaced only if it differs, since the whole benchmark is compiled again when it changes.
awk -f bench/publish/lacks.awk side=old "$old"/include/wend/*.h side=new include/wend/*.h >"$work/lacks.h"
cmake -E copy_if_different "$work/lacks.h" "$old/lacks.h"
quietly cmake -S . -B "$build" -DWEND_BENCH_OLD="$old"
quietly cmake --build "$build" --parallel "$jobs" --target wend-bench wend-bench-old

# A group has all its rounds before the next begins, so that the figures which are compared are close in time.
echo "commit $commit" >"$work/rounds.part"
groups=${ONLY:-$("$build/wend-bench" --groups)}
for names in $groups; do
    for round in $(seq "$rounds"); do
        echo "Round $round of $rounds: $names" >&2
        # The builds take turns to go first, so that a machine which drifts favours neither.
        [ $((round % 2)) -eq 1 ] || measure old "$build/wend-bench-old" "$names" "$@"
        measure new "$build/wend-bench" "$names" "$@"
        [ $((round % 2)) -eq 0 ] || measure old "$build/wend-bench-old" "$names" "$@"
    done
done
mv "$work/rounds.part" "$work/rounds.txt"
LC_ALL=C awk -f bench/publish/results.awk -f bench/publish/against.awk <"$work/rounds.txt"
