#!/bin/sh
# Checks the format, the types and the lint of all code, tests too.
#
#     scripts/lint.sh [BUILD FOLDER]
set -eu
cd "$(dirname "$0")/.."
build=${1:-build/strict}

# sources PATTERN: the project's files with such a name, each ended by a zero byte.
sources() {
    for folder in include src io apps bench examples tests; do
        if [ -d "$folder" ]; then
            find "$folder" -name "$1" -print0
        fi
    done
}

echo "clang-format"
{ sources '*.[ch]' && sources '*.[ch]pp'; } | xargs -0 -n 32 -P 2 clang-format --dry-run --Werror

echo "includes"
scripts/layers.sh

echo "the size of folders"
find src io apps bench -type f | awk -v most=26 '
    { sub(/\/[^\/]*$/, ""); files[$0]++ }
    END {
        for (folder in files) if (files[folder] > most) {
            printf "%s has %d files: split a folder of more than %d by subject\n", folder, files[folder], most
            failed = 1
        }
        exit failed
    }'

echo "shellcheck"
sources '*.sh' | xargs -0 shellcheck -x scripts/*.sh .ci/run

echo "flake8 and mypy"
find editors examples scripts tests -name '*.py' -print0 | xargs -0 flake8 --max-line-length 120
# Blender has no type stubs, so its classes count as Any.
find editors examples scripts -name '*.py' -print0 | xargs -0 mypy --strict --ignore-missing-imports \
    --allow-subclassing-any --cache-dir "$build/mypy" --no-error-summary

echo "the build with warnings as errors"
cmake -S . -B "$build" -DWEND_STRICT=ON -DWEND_BUILD_TESTS=OFF >/dev/null
cmake --build "$build" --parallel 2 >/dev/null

echo "circles of calls"
scripts/circles.sh "$build"

echo "clang-tidy"
cmake -S . -B "$build" -DWEND_BUILD_TESTS=ON >/dev/null
# Debian has no raylib, so the files that use it are checked only where they are built.
unbuilt=$(grep -l -r --include='*.c' '<raylib.h>' examples)
if grep -q examples/raylib.c "$build/compile_commands.json"; then
    unbuilt=
fi
# Without carets it does not count the warnings that it left out of system headers.
{ sources '*.c' && sources '*.cpp'; } | grep -z -v -x "$unbuilt" |
    xargs -0 -n 1 -P 2 clang-tidy -p "$build" --quiet --extra-arg=-fno-caret-diagnostics
