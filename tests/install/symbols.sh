# shellcheck shell=sh
# A shared library exports just what its headers declare. Any other global name of a static library starts with wend__.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

# declared HEADER: the WEND_API functions of a header and of those that it includes.
declared() {
    cc -E -P "$prefix/include/wend/$1" | tr '\n;' ' \n' |
        sed -n 's/.*visibility("default")))[^(]*[ *]\([A-Za-z0-9_]*\)(.*/\1/p' | sort
}

declared wend.h >wend.txt
declared io.h | comm -13 wend.txt - >wend_io.txt
[ "$(cat wend.txt wend_io.txt | wc -l)" -eq "$(cat "$prefix"/include/wend/*.h | grep -c '^WEND_API')" ] ||
    fail "a header is in neither wend.h nor io.h"

for library in wend wend_io; do
    nm -D --defined-only "$libdir/lib$library.so" | awk '{ print $3 }' | sort | diff "$library.txt" -
    # Weak symbols are the C++ compiler's copies of Draco's templates, which the linker merges.
    nm -g --defined-only -A "$libdir/lib$library.a" | awk '$(NF - 1) !~ /^[VW]$/ { print $NF }' | sort -u >globals.txt
    if comm -13 "$library.txt" globals.txt | grep -v '^wend__'; then
        fail "lib$library.a defines those names, which no public header declares: start them with wend__"
    fi
done
