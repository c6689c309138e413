// A list of operations, and its text: a line "level NAME", and then one line for each operation, such as
// "push who=3 velocity=1,0,-2.5". Fields that are zero are left out, and a line that starts with # is a comment.
#ifndef WEND_TESTS_SOAK_SCRIPT_H
#define WEND_TESTS_SOAK_SCRIPT_H

#include "soak/op.h"

#include <stdio.h>

enum {
    MOST_OPS = 512
};

typedef struct Script {
    char level[NAME_CAPACITY];
    uint32_t count;
    Op ops[MOST_OPS];
} Script;

void op_print(const Op* op, FILE* file);
void script_print(const Script* script, FILE* file);

// Says what is wrong, and where, if it returns false.
bool script_read(Script* script, const char* path);

#endif
