#!/bin/sh
# Checks every code sample in the README and docs/.
#
#     tests/docs/samples.sh BUILD-FOLDER
#
# c          is an excerpt, but for its indentation, of an example; and so are odin and zig
# cmake      is configured in a game's project by tests/install/run.sh, which has an installed wend
# yaml       is run as a scene, on a bare floor if it has no level
# sh         has each of its wend commands run. The others build and test, which is what CI itself does
# console    has its commands run, which must print what it shows
set -eu
build=$(cd "$1" && pwd)
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$root"/tests/docs/files/* .
ln -s "$root/examples" examples
ln -s "$build" build
PATH=$build:$PATH
failed=0

fail() {
    echo "${sample%.*}: $1" >&2
    failed=1
}

# flatten FILE: as one line, without the indentation.
flatten() {
    sed 's/^[[:space:]]*//' "$1" | tr '\n' '\001'
}

check_excerpt() {
    flatten "$sample" >excerpt
    for source in "$@"; do
        if flatten "$source" | grep -q -a -F -f excerpt; then
            return
        fi
    done
    fail "no example holds this sample"
}

check_scene() {
    if ! grep -q '^level:' "$sample"; then
        echo 'level: {boxes: [{center: [0, -0.5, 0], size: [60, 1, 60]}]}' >>"$sample"
    fi
    wend run "$sample" --seconds 60 >output 2>&1 || fail "$(cat output)"
}

# A viewer that would stay open takes a picture instead.
check_commands() {
    sed -n 's/ *# .*//; /^\(build\/\)\{0,1\}wend\(-view\)\{0,1\} /p' "$sample" >commands
    while read -r command; do
        case $command in
        *wend-view*) [ -x "$build/wend-view" ] || continue ;;
        esac
        case $command in
        *--screenshot*) ;;
        *wend-view*) command="$command --size 320x200 --screenshot picture.png" ;;
        esac
        sh -c "$command" >output 2>&1 </dev/null || fail "$command: $(cat output)"
    done <commands
}

check_session() {
    sed -n 's/^\$ //p' "$sample" | while read -r command; do
        printf '$ %s\n' "$command"
        sh -c "$command" 2>&1 </dev/null || true
    done | diff "$sample" - >output || fail "$(cat output)"
}

# Each sample becomes a file named for its page, its line and its language.
awk '/^```./ { n = split(FILENAME, path, "/"); sample = "sample-" path[n] "-" FNR "." substr($0, 4); next }
     /^```$/ && sample == "" { print FILENAME ":" FNR ": a sample has no language" >"/dev/stderr"; exit 1 }
     /^```$/ { close(sample); sample = ""; next }
     sample != "" { print >sample }' "$root/README.md" "$root"/docs/*.md

count=0
for sample in sample-*; do
    count=$((count + 1))
    case $sample in
    *.c) check_excerpt "$root"/examples/*.c "$root"/examples/game/*.c ;;
    *.odin | *.zig) check_excerpt "$root/examples/${sample##*.}"/*."${sample##*.}" ;;
    *.cmake) ;;
    *.yaml) check_scene ;;
    *.sh) check_commands ;;
    *.console) check_session ;;
    *) fail "nothing checks this language" ;;
    esac
done
echo "$count samples checked"
exit "$failed"
