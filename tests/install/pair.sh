# shellcheck shell=sh
# The generated wend.h and wend.c give the pinned hash with the compiler named, and with no flag of ours.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

compiler=$1
cmake -DOUTPUT=wend -P "$root/cmake/amalgamate.cmake"
"$compiler" -ffp-contract=off -I. -c "$root"/tests/portable/*.c
# With the machine's own instructions, a compiler fuses multiplies and adds unless it is told not to.
"$compiler" -O2 -march=native -Wall -Wextra -Werror -c wend/wend.c
"$compiler" ./*.o -lm -o scenario
./scenario

nm -g --defined-only wend.o >symbols.txt
if grep -v ' wend_' symbols.txt; then
    fail "wend.c defines those names"
fi
for flag in -ffast-math -Ofast -ffinite-math-only; do
    refused "exact arithmetic" "$compiler" $flag -E wend/wend.c -o wend.i
done
