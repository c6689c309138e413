// Numbers and users' text for results. A trace has millions of rows, for which printf is too slow.
#ifndef WEND_APPS_FORMAT_H
#define WEND_APPS_FORMAT_H

#include "common/output.h"

#include <stdint.h>
#include <stdio.h>

enum {
    MAX_NUMBER_BYTES = 32, // The most that one formatted number takes.
    METRE_DECIMALS = 4,    // 0.1 mm.
    SECOND_DECIMALS = 6,
};

// Each writes a number without a terminator, and returns its end. `decimals` is from 1 to 9, and 0 has no sign.
char* format_whole(char* text, uint64_t value);
char* format_fixed(char* text, double value, int decimals);

// Hours from 0 to 24 as a clock shows them, to the minute: "06:30".
typedef struct ClockText {
    char text[8];
} ClockText;
ClockText format_hour(double hour);

void write_text(Output* out, const char* text);
void write_fixed(Output* out, double value, int decimals);

// The bytes of the control character that a text starts with, or 0. A terminal would obey it.
size_t control_length(const char* text);

// Users' text, with a space for each control character.
void write_name(Output* out, const char* text);
void print_name(FILE* stream, const char* text);

// A JSON string with its quotes, or JSON's null for null.
void write_json_text(Output* out, const char* text);

// One CSV cell: `text`, and then `suffix`, which must be harmless. It is quoted where RFC 4180 asks, and one that a
// spreadsheet would run as a formula gets a leading apostrophe. Tabs and line ends stay, within the quotes. Any other
// control character becomes a space.
void write_csv_text(Output* out, const char* text, const char* suffix);

#endif
