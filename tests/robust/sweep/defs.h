// Good definitions that the sweeps of several subjects take, with every field ready to be spoilt. Each holds until its
// function is next called.
#ifndef WEND_TESTS_DEFS_H
#define WEND_TESTS_DEFS_H

#include "robust/sweep/sweep.h"

wend_allocator some_allocator(void);
wend_body some_body(void);

// Each is about a metre wide, near (2, 0, 2).
const wend_box* some_box(void);
const wend_convex* some_convex(void);
const wend_mesh* some_mesh(void);

// On the fixture's floor.
wend_stop some_stop(void);

#endif
