# shellcheck shell=sh
# Each installed header compiles alone, as C99 and as C++.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

for header in "$root"/include/wend/*.h; do
    name=$(basename "$header" .h)
    printf '#include <wend/%s.h>\n#include <wend/%s.h>\n' "$name" "$name" >"$name.c"
done
for compiler in "gcc -std=c99" "clang -std=c99" "g++ -x c++ -std=c++11" "clang++ -x c++ -std=c++20"; do
    $compiler -pedantic -Wall -Wextra -Werror -fsyntax-only -I"$prefix/include" ./*.c
done
