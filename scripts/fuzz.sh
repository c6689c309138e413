#!/bin/sh
# Builds the fuzzers with clang, and runs each for a time. It stops at the first finding. See docs/fuzzing.md.
#
#     scripts/fuzz.sh SECONDS [TARGET...]
set -eu
cd "$(dirname "$0")/.."
root=$PWD
build=$root/build/fuzz

case ${1:-} in
'' | 0* | *[!0-9]*)
    echo "usage: scripts/fuzz.sh SECONDS [TARGET...]" >&2
    exit 2
    ;;
esac
seconds=$1
shift
if [ $# -eq 0 ]; then
    for dictionary in tests/fuzz/words/*.dict; do
        set -- "$@" "$(basename "$dictionary" .dict)"
    done
fi

cmake -S . -B "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DWEND_SANITIZE=address,undefined \
    -DCMAKE_C_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link" >/dev/null
cmake --build "$build" --parallel 2 --target wend-fuzz >/dev/null

for target; do
    if [ ! -f "tests/fuzz/words/$target.dict" ]; then
        echo "there is no target called '$target'; see tests/fuzz/targets.c" >&2
        exit 2
    fi
    # The command line's parser prints its complaints.
    quiet=$([ "$target" = flags ] && echo 3 || echo 0)
    scratch=$build/runs/$target
    mkdir -p "$scratch/corpus"
    if [ -d "tests/fuzz/inputs/$target" ]; then
        cp "tests/fuzz/inputs/$target"/* "$scratch/corpus"
    fi
    if ! (cd "$scratch" && WEND_FUZZ_TARGET=$target UBSAN_OPTIONS=print_stacktrace=1 \
        "$build/wend-fuzz" corpus \
        -dict="$root/tests/fuzz/words/$target.dict" -max_total_time="$seconds" -timeout=25 -max_len=16384 \
        -len_control=0 -close_fd_mask="$quiet" >log 2>&1); then
        tail -n 60 "$scratch/log" >&2
        echo "$target: the input and the whole log are in $scratch" >&2
        exit 1
    fi
    echo "$target: $(grep DONE "$scratch/log")"
done
