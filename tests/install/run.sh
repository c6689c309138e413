#!/bin/sh
# Uses wend in each way that a game can, from outside the checkout. It needs a finished release build.
#
#     tests/install/run.sh [BUILD FOLDER [CHECK...]]
set -eu
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$(cd "${1:-$root/build}" && pwd)
[ $# -eq 0 ] || shift
# The longest come first.
[ $# -gt 0 ] || set -- pair-gcc pair-clang vendored packages installed headers symbols abi manual docs
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Installed in one place and used in another, since nothing may depend on the prefix.
cmake --install "$build" --prefix "$scratch/first" >/dev/null
prefix=$scratch/prefix
mv "$scratch/first" "$prefix"
libdir=$(dirname "$(find "$prefix" -name libwend.a)")
export here root build scratch prefix libdir

# Each check is a script here, run in an empty folder, and what follows a dash is its argument.
# shellcheck disable=SC2016 # For the inner shell.
printf '%s\n' "$@" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" sh -c '
    mkdir "$scratch/$1" && cd "$scratch/$1" || exit
    if sh -eux "$here/${1%-*}.sh" "${1#*-}" >../"$1.log" 2>&1; then
        echo "ok      $1"
    else
        tail -n 40 ../"$1.log"
        echo "FAILED  $1"
        exit 1
    fi' check
