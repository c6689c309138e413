# shellcheck shell=sh
# Each CMake sample of the docs configures, in a game that has wend both installed and beside it.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

awk '/^```cmake$/ { sample = "sample" ++count ".cmake"; next }
     /^```$/ { sample = "" }
     sample != "" { print >sample }' "$root/README.md" "$root"/docs/*.md
for sample in sample*.cmake; do
    game=${sample%.cmake}
    mkdir "$game"
    ln -s "$root" "$game/wend"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(game C)' 'add_executable(game wend/examples/first.c)' |
        cat - "$sample" >"$game/CMakeLists.txt"
    cmake -S "$game" -B "$game/build" -DCMAKE_PREFIX_PATH="$prefix"
done
