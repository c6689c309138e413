#!/bin/sh
# Checks that includes follow the table in docs/architecture.md: a part of the core includes only those above it and the
# C library, the core's public headers do not include wend::io's, and everything else sees only public headers.
set -eu
cd "$(dirname "$0")/.."

# shellcheck disable=SC2016 # The backticks are Markdown's.
order=$(sed -n 's/^| `src\/\([a-z]*\)` |.*/\1/p' docs/architecture.md | tr '\n' ' ')
io_headers=$(sed -n 's/^#include "\(.*\)"/\1/p' include/wend/io.h | tr '\n' ' ')

find include src io apps bench examples \( -name '*.[ch]' -o -name '*.[ch]pp' \) -exec awk -v order="$order" \
    -v io_headers="io.h $io_headers" '
    function fault(why) {
        printf "%s:%d: %s\n", FILENAME, FNR, why
        failed = 1
    }
    function exists(path,    line, found) {
        found = (getline line <path) >= 0
        close(path)
        return found
    }
    BEGIN {
        for (i = split(order, names); i > 0; i--) rank[names[i]] = i
        for (i = split(io_headers, names); i > 0; i--) of_io[names[i]]
        libc = "^(float|inttypes|limits|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|string|[a-z0-9]*intrin|arm_neon|cpuid)\\.h$"
    }
    FNR == 1 {
        depth = split(FILENAME, own, "/")
        is_core = own[1] == "src" || (own[1] == "include" && !(own[depth] in of_io))
        if (own[1] == "src" && !(own[2] in rank)) fault("src/" own[2] " is not in the table")
    }
    /^[ \t]*#[ \t]*include/ {
        match($0, /["<][^">]*/)
        header = substr($0, RSTART + 1, RLENGTH - 1)
        last = split(header, parts, "/")
        is_public = parts[1] == "wend" || own[1] == "include"
        if (header ~ /\.\./) {
            fault(header " reaches out of its folder")
        } else if (is_core && substr($0, RSTART, 1) == "<") {
            if (header !~ libc) fault("the core may not use " header)
        } else if (is_core && is_public) {
            if (parts[last] in of_io) fault("the core may not use " header)
        } else if (own[1] == "src") {
            if (!(parts[1] in rank) || rank[parts[1]] > rank[own[2]]) fault(own[2] " may not include " header)
        } else if (!is_public && exists("src/" header) && !exists(own[1] "/" header)) {
            fault(header " is not a public header")
        }
    }
    END { exit failed }' {} +
