#!/bin/sh
# The scripts that compare two builds and write the docs, on figures that are made up so that the answers are known.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$1" >&2
    exit 1
}

# expect FILE TEXT: the file has the text, however many spaces pad its columns.
expect() {
    tr -s ' ' <"$1" | grep -qF -- "$2" || fail "$1 lacks '$2', and has: $(cat "$1")"
}

# row NAME WEND [PEER AGAINST]
row() {
    printf '{"name": "%s", "against": "%s", "goal": "faster", "wend": %s, "peer": %s, ' "$1" "${4:-}" "$2" "${3:-null}"
    printf '"wend_text": "%s ms", "peer_text": "%s ms"}\n' "$2" "${3:--}"
}

# rounds SIDE NAME FIGURE...
rounds() {
    side=$1 name=$2
    shift 2
    for figure; do
        echo "$side $(row "$name" "$figure")"
    done
}

{
    echo "commit abc1234"
    rounds old move.slower 10 8 20
    rounds new move.slower 15 16 10
    rounds new move.added 3 1 2
    rounds old move.equal 0 0 0
    rounds new move.equal 0 0 0
    rounds old move.from-zero 0 0 0
    rounds new move.from-zero 1 1 1
} >rounds.txt

awk -f "$root/bench/publish/results.awk" -f "$root/bench/publish/against.awk" <rounds.txt >table.txt
expect table.txt "Old is commit abc1234. Each figure is the median round of 3."
expect table.txt "move.slower 10 ms 15 ms 1.500 0.500 to 2.000"
expect table.txt "move.added - 2 ms - -"
expect table.txt "move.equal 0 ms 0 ms 1.000 same"
expect table.txt "move.from-zero 0 ms 1 ms - -"

# The chart takes the peer's fastest set-up, whether that is listed first or last.
{
    echo '{"version": "1.0.0", "quick": false,'
    row avoid.town1k.time 1 30 "slow crowd"
    row avoid.town1k-lean.time 1 9 "fast crowd"
    row bake.dungeon.time 1 2 "fast bake"
    row bake.dungeon.monotone 1 10 "slow bake"
    echo "}"
} >results.json
cp "$root/docs/performance.md" .
"$root/scripts/performance.sh" results.json rounds.txt .
expect performance.svg "9 ms, fast crowd"
expect performance.svg "2 ms, fast bake"
if grep -q slow performance.svg; then
    fail "the chart shows a peer's slower set-up"
fi
expect performance.md "| \`move.slower\` | 10 ms | 15 ms | 1.500 | 0.500 to 2.000 |"
expect performance.md "exactly the same figure for \`move.equal\`."

# A row that belongs to no table is refused, and the page stays as it was.
sed 's/bake.dungeon.monotone/stray.time/' results.json >stray.json
cp performance.md before.md
if "$root/scripts/performance.sh" stray.json rounds.txt . 2>refusal.txt; then
    fail "a row was left out of the page in silence"
fi
expect refusal.txt "no table for the row stray.time"
cmp performance.md before.md

# A name that the old headers have only in a comment is one that they lack.
echo 'void wend_old(int count); // not yet wend_new' >old.h
echo 'void wend_old(int count); void wend_new(int count); // a remark' >new.h
awk -f "$root/bench/publish/lacks.awk" side=old old.h side=new new.h >lacks.h
[ "$(cat lacks.h)" = "#define LACKS_wend_new" ] || fail "lacks.h has: $(cat lacks.h)"
