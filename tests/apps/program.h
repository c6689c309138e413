// Runs the wend program as a user would.
#ifndef WEND_TESTS_PROGRAM_H
#define WEND_TESTS_PROGRAM_H

#include "io/files.h"

// What the last run printed.
extern char* last_stdout;
extern char* last_stderr;

// Runs a line of shell in which `wend` is the program under test, and returns the exit code.
int shell(const char* line);

#define assert_exits(line, code) check_exit(line, code, __FILE__, __LINE__)
#define assert_has(text, part) check_has(text, part, __FILE__, __LINE__)

void check_exit(const char* line, int code, const char* file, int at);
void check_has(const char* text, const char* part, const char* file, int at);

// How often `part` occurs.
uint32_t count_of(const char* text, const char* part);

// Reads a row of a trace whose name has no comma, and returns the next row.
const char* read_trace_row(const char* row, double* time, wend_vec3* position);

#endif
