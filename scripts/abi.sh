#!/bin/sh
# Holds the shared libraries to the ABI of every release, or writes the baseline of the headers' own version.
#
#     scripts/abi.sh (check | write) [LIBRARY FOLDER [INCLUDE FOLDER]]
#
# A baseline is a list of facts, and every one must stay true. abidw reads the types from a probe that names each
# exported function, so the libraries need no debug information, and no private type can get into the baseline.
set -eu
export LC_ALL=C
root=$(cd "$(dirname "$0")/.." && pwd)
abi=$root/tests/install/abi
libraries=${2:-$root/build}
includes=${3:-$root/include}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# facts LIBRARY HEADER
facts() {
    nm -D --defined-only "$libraries/lib$1.so" >"$scratch/symbols"
    {
        echo "#include <wend/$2>"
        awk '{ printf "__typeof__(%s)* probe_%s;\n", $3, $3 }' "$scratch/symbols"
    } >"$scratch/probe.c"
    gcc -g -fno-eliminate-unused-debug-types -shared -fPIC -I"$includes" "$scratch/probe.c" -o "$scratch/probe.so"
    abidw --load-all-types --no-show-locs --out-file "$scratch/probe.xml" "$scratch/probe.so"
    awk -f "$abi/facts.awk" "$scratch/probe.xml" >"$scratch/facts"
    objdump -p "$libraries/lib$1.so" | awk '$1 == "SONAME" { print "soname", $2 }' >>"$scratch/facts"
    gcc -E -dM -I"$includes" "$scratch/probe.c" |
        sed -En '/ WEND_(API|LINKAGE|VERSION)/d; s/^#define (WEND_[^ ]* .+)/macro \1/p' >>"$scratch/facts"
    sort -u "$scratch/facts"
}

case "${1:-}" in
check | write) ;;
*)
    echo "usage: $0 (check | write) [LIBRARY FOLDER [INCLUDE FOLDER]]" >&2
    exit 2
    ;;
esac
if [ "$(getconf LONG_BIT)" != 64 ]; then
    echo "The ABI's baseline is for 64-bit systems." >&2
    exit 2
fi

facts wend wend.h >"$scratch/wend.txt"
facts wend_io io.h >"$scratch/wend_io.txt"
if [ "$1" = write ]; then
    release=$(awk '/define WEND_VERSION_(MAJOR|MINOR)/ { printf "%s%s", dot, $3; dot = "." }' "$includes/wend/base.h")
    mkdir -p "$abi/$release"
    cp "$scratch/wend.txt" "$abi/$release/wend.txt"
    comm -13 "$scratch/wend.txt" "$scratch/wend_io.txt" >"$abi/$release/wend_io.txt"
else
    status=0
    for baseline in "$abi"/*/*.txt; do
        library=$(basename "$baseline" .txt)
        awk -v library="$(basename "$(dirname "$baseline")"): lib$library" -f "$abi/compare.awk" \
            "$baseline" "$scratch/$library.txt" >&2 || status=1
    done
    exit "$status"
fi
