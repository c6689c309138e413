# shellcheck shell=sh
# A shared library exports just what its headers declare, and a static one has no global name but wend_ ones.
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
    nm -g --defined-only -A "$libdir/lib$library.a" >globals.txt
    if grep -v ' wend_[a-z0-9_]*$' globals.txt; then
        fail "lib$library.a defines those names"
    fi
done
