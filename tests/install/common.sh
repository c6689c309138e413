# shellcheck shell=sh
# What the checks share. run.sh gives them these folders.
: "${here:?}" "${root:?}" "${build:?}" "${prefix:?}" "${libdir:?}"

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")

fail() {
    echo "$*" >&2
    exit 1
}

# refused MESSAGE COMMAND...: the command must fail, and say so.
refused() {
    message=$1
    shift
    if "$@" >refusal.txt 2>&1; then
        fail "not refused: $*"
    fi
    grep -q "$message" refusal.txt || fail "refused without '$message': $(cat refusal.txt)"
}

# patrols PROGRAM: a build of examples/first.c must walk as the checkout's own does.
patrols() {
    "$1" >walked.txt
    "$build/example-first" | diff - walked.txt
}

# plays PROGRAM: a build of game/scene.c must take the keep's first NPC where the checkout's wend does.
plays() {
    if [ ! -e trace.csv ]; then
        "$build/wend" run "$root/examples/keep.yaml" --seconds 1 --hz 1 --trace trace.csv
    fi
    "$1" "$prefix/share/wend/examples/keep.yaml" >feet.txt
    grep -m 1 '^1[.,]' trace.csv | cut -d , -f 3- | diff - feet.txt
}

# loads PROGRAM [LIBRARY...]: it needs just these of wend's shared libraries, by their sonames.
loads() {
    program=$1
    shift
    needed=$(objdump -p "$program" | awk '$1 == "NEEDED" && $2 ~ /wend/ { print $2 }' | sort)
    [ "$needed" = "$(for library; do echo "lib$library.so.${version%%.*}"; done)" ] || fail "$program loads: $needed"
}
