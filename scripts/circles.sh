#!/bin/sh
# Checks that no files of src, and no files of io, call each other in a circle, so that each can be read and changed
# without those that use it. The calls are read from the object files of a finished build.
#
#     scripts/circles.sh [BUILD FOLDER [src|io]...]
set -eu
cd "$(dirname "$0")/.."
build=${1:-build}
[ $# -eq 0 ] || shift
[ $# -gt 0 ] || set -- src io
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# symbols FOLDER: a line "file symbol type" for each global symbol that a source file defines or uses. It goes by the
# sources, since a build keeps the objects of files that have been moved.
symbols() {
    for source in $(find "$1" -name '*.c' | sort); do
        set -- "$1" "$build/$1"/CMakeFiles/*.dir/"${source#*/}.o"
        if [ ! -f "$2" ]; then
            echo "$build has no object file for $source: build it first" >&2
            exit 1
        fi
        nm -g -P "$2" | awk -v source="$source" '{ print source, $1, $2 }'
    done
}

status=0
for folder; do
    symbols "$folder" >"$scratch/symbols"
    # A line "caller callee symbol" for each use of another file's symbol.
    awk 'NR == FNR { if ($3 != "U") home[$2] = $1; next } $3 == "U" && $2 in home { print $1, home[$2], $2 }' \
        "$scratch/symbols" "$scratch/symbols" >"$scratch/calls"
    if [ ! -s "$scratch/calls" ]; then
        echo "found no calls between the files of $folder in $build" >&2
        exit 1
    fi
    if ! cut -d ' ' -f 1,2 "$scratch/calls" | sort -u | tsort >/dev/null 2>"$scratch/circles"; then
        echo "These files of $folder call each other in a circle:"
        # tsort lists the files of each circle, one a line, under a heading.
        awk 'NR == FNR { if ($NF ~ /\.c$/) member[circles, $NF]; else circles++; next }
             { for (i = 1; i <= circles; i++) if ((i, $1) in member && (i, $2) in member) {
                   printf "    %s -> %s: %s\n", $1, $2, $3
                   next
               } }' "$scratch/circles" "$scratch/calls"
        status=1
    fi
done
exit "$status"
