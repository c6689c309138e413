#!/bin/sh
# Puts the results of `wend-bench --json` into the docs: the tables in performance.md, and the chart performance.svg.
# ROUNDS.txt is what scripts/against.sh kept of a comparison with release 1.0.
#
#     scripts/performance.sh RESULTS.json ROUNDS.txt [DOCS FOLDER]
set -eu
root=$(dirname "$0")/..
usage="usage: $0 RESULTS.json ROUNDS.txt [DOCS FOLDER]"
results=${1:?$usage}
rounds=${2:?$usage}
docs=${3:-$root/docs}
first='<!-- results, written by make bench-docs -->'
last='<!-- end of results -->'

refuse() {
    echo "$0: $1" >&2
    exit 2
}

publish() {
    LC_ALL=C awk -v markdown=1 -f "$root/bench/publish/results.awk" -f "$root/bench/publish/$1.awk" <"$2"
}

if ! grep -q '"quick": false' "$results" || [ "$(tail -n 1 "$results")" != "}" ]; then
    refuse "$results is not the whole output of wend-bench --json, without --quick"
fi
if ! grep -q '^commit ' "$rounds" || ! grep -q '^old ' "$rounds"; then
    refuse "$rounds does not hold the rounds of scripts/against.sh"
fi
if ! grep -qx "$first" "$docs/performance.md" || ! grep -qx "$last" "$docs/performance.md"; then
    refuse "$docs/performance.md has lost the comments that mark its results"
fi

# Both are made before either is written, so that a failure changes nothing.
chart=$(publish chart "$results")
tables=$(publish table "$results")
against=$(publish against "$rounds")
page=$(
    sed "/^$first\$/q" "$docs/performance.md"
    printf '\n%s\n\n### Beside release 1.0\n\n%s\n\n' "$tables" "$against"
    sed -n "/^$last\$/,\$p" "$docs/performance.md"
)
printf '%s\n' "$chart" >"$docs/performance.svg"
printf '%s\n' "$page" >"$docs/performance.md"
