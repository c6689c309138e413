#!/bin/sh
# Runs tests/portable/scenario.c on other compilers and platforms. Each must give the pinned hash, write the same .wnav
# and snapshot, and play on from the files of another.
#
#     scripts/portability.sh            clang, arm64 under qemu, and WebAssembly under node
#     scripts/portability.sh windows    those, and Windows under Wine: static and as a DLL
#     scripts/portability.sh pin        pins the hash that this machine gives, after a deliberate change
set -eu
cd "$(dirname "$0")/.."
root=$PWD
mode=${1:-}
case $mode in
'' | windows | pin) ;;
*)
    echo "usage: $0 [windows | pin]" >&2
    exit 2
    ;;
esac

mkdir -p "${BUILD:-build}/portability"
cd "${BUILD:-build}/portability"
rm -f ./*.wnav ./*.snapshot
# The core as one unit, which compiles in a fraction of the time.
find "$root/src" -name '*.c' | sort | sed 's/.*/#include "&"/' >core.c

# compile COMPILER [ARGUMENT...]: standard C alone, which is also what MSVC needs.
compile() {
    compiler=$1
    shift
    "$compiler" -std=c17 -O1 -ffp-contract=off -Wall -Wextra -Wpedantic -Wvla -Werror \
        -I"$root/include" -I"$root/src" "$@"
}

# link PROGRAM CORE COMPILER [FLAG...]
link() {
    program=$1
    core=$2
    shift 2
    compile "$@" -o "$program" "$root/tests/portable/scenario.c" "$root/tests/portable/yard.c" "$core" -lm
}

build() {
    case $1 in
    clang) link clang core.c clang -Wgnu -Wsigned-enum-bitfield ;;
    arm64) link arm64 core.c aarch64-linux-gnu-gcc -static ;;
    # The stack that docs/portability.md states, placed where an overflow traps.
    wasm) link wasm core.c clang --target=wasm32-wasi -Wl,--stack-first,-z,stack-size=49152 ;;
    # After windows.h, as in a game that includes wend.c.
    windows) link windows.exe core.c x86_64-w64-mingw32-gcc -include windows.h ;;
    # Unoptimised, since only then does it call on the C library for its arithmetic.
    dll)
        compile x86_64-w64-mingw32-gcc -O0 -shared -DWEND_BUILD_SHARED -o wend.dll core.c
        link dll.exe wend.dll x86_64-w64-mingw32-gcc
        ;;
    esac
}

# run PLATFORM [PLATFORM WHOSE FILES IT READS...]
run() {
    echo "== $1"
    case $1 in
    clang) ./clang "$@" ;;
    arm64) qemu-aarch64 arm64 "$@" ;;
    wasm) node --no-warnings "$root/tests/portable/wasi.js" wasm "$@" ;;
    windows | dll) WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' wine "./$1.exe" "$@" ;;
    esac
}

# refused COMPILER [FLAG...]
refused() {
    if ! compile "$@" -fsyntax-only "$root/src/base/arithmetic.h" 2>&1 | grep -q 'error.*"wend '; then
        echo "$* was not refused" >&2
        exit 1
    fi
}

if [ "$mode" = pin ]; then
    link pin core.c "${CC:-cc}" -O0
    hash=$(./pin | sed -n '1s/ .*//p')
    sed "s/^#define PINNED_HASH .*/#define PINNED_HASH ${hash:?the scenario gave no hash}U/" \
        "$root/tests/portable/scenario.c" >pinned.c
    cp pinned.c "$root/tests/portable/scenario.c"
    echo "pinned $hash"
    exit 0
fi

refused clang -ffast-math
refused clang -ffinite-math-only
refused clang --target=i386-linux-gnu -mno-sse

others="arm64 wasm${mode:+ windows dll}"
builds=
for platform in clang $others; do
    build "$platform" &
    builds="$builds $!"
done
status=0
for job in $builds; do
    wait "$job" || status=1
done
[ "$status" -eq 0 ]

run clang
for platform in $others; do
    run "$platform" clang
    cmp clang.wnav "$platform.wnav"
    cmp clang.snapshot "$platform.snapshot"
done
# shellcheck disable=SC2086 # One word a platform.
run clang $others
