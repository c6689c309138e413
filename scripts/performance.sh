#!/bin/sh
# Puts the results of `wend-bench --json` into the docs: the tables in performance.md, and the chart performance.svg.
#
#     scripts/performance.sh RESULTS.json [DOCS FOLDER]
set -eu
root=$(dirname "$0")/..
results=${1:?usage: $0 RESULTS.json [DOCS FOLDER]}
docs=${2:-$root/docs}
first='<!-- results, written by make bench-docs -->'
last='<!-- end of results -->'

refuse() {
    echo "$0: $1" >&2
    exit 2
}

publish() {
    LC_ALL=C awk -f "$root/bench/publish/results.awk" -f "$root/bench/publish/$1.awk" <"$results"
}

if ! grep -q '"quick": false' "$results" || [ "$(tail -n 1 "$results")" != "}" ]; then
    refuse "$results is not the whole output of wend-bench --json, without --quick"
fi
if ! grep -qx "$first" "$docs/performance.md" || ! grep -qx "$last" "$docs/performance.md"; then
    refuse "$docs/performance.md has lost the comments that mark its results"
fi

# Both are made before either is written, so that a failure changes nothing.
chart=$(publish chart)
tables=$(publish table)
page=$(
    sed "/^$first\$/q" "$docs/performance.md"
    printf '\n%s\n\n' "$tables"
    sed -n "/^$last\$/,\$p" "$docs/performance.md"
)
printf '%s\n' "$chart" >"$docs/performance.svg"
printf '%s\n' "$page" >"$docs/performance.md"
