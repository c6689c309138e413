// Changes to an input that its parser is likely to accept, so that what lies behind the parser is tried too.
#ifndef WEND_FUZZ_MUTATE_H
#define WEND_FUZZ_MUTATE_H

#include "fuzz/targets.h"

// Overwrites up to 8 bytes, of more than 8.
void mutate_field(Bytes input, size_t width, uint64_t* seed);

// Replaces a number, a word or a line. Returns the new size.
size_t mutate_text(Bytes input, size_t capacity, uint64_t* seed);

#endif
