// The command line, parsed by tables that also give the help.
#ifndef WEND_APPS_OPTIONS_H
#define WEND_APPS_OPTIONS_H

#include "common/report.h"
#include "wend/base.h"

typedef enum OptionKind {
    OPTION_SWITCH,
    OPTION_TEXT,
    OPTION_NUMBER,
    OPTION_WHOLE,
    OPTION_POINT,  // X,Y,Z
    OPTION_POINTS, // X,Y,Z, any number of times.
    OPTION_LIST,   // Text, any number of times.
} OptionKind;

enum {
    MAX_LIST_ITEMS = 4096
};

// One flag, as "--name VALUE" or "--name=VALUE". Where it is repeated the last counts, except in a list.
typedef struct Option {
    const char* name; // With its dashes. Null ends a table.
    const char* value_name;
    const char* help;
    double least, most; // The allowed range. A whole number has none if `most` is 0.
    const char* alias;  // Optional: the long name of a flag with one dash.
    OptionKind kind;

    // Set by parse_command_line. A table may put a default in `number` or `whole`.
    bool given;
    const char* text;
    double number;
    uint64_t whole;
    wend_vec3 point;
    uint32_t count;
    const char** items; // A list's table gives room for MAX_LIST_ITEMS.
    wend_vec3* points;  // The same for a list of points.
} Option;

typedef struct CommandLine {
    const char* name; // As typed, such as "wend run".
    const char* usage;
    const char* about;
    const char* operand_name; // Null for a command that takes none.
    Option* tables[2];        // Its own flags, and perhaps the level's.
    const char* operand;      // Set by parse_command_line.
} CommandLine;

// Parses the arguments that follow the command's name. Where the program should end instead of going on, after a
// mistake, --help or --version, it returns false and sets the code.
bool parse_command_line(CommandLine* command, int count, char** arguments, ExitCode* code);

// Reports a mistake, and where the help is. Returns false.
bool refuse_usage(const CommandLine* command, const char* format, ...) PRINTF_LIKE(2);

ExitCode print_version(void);

// Flushes what stdio holds for stdout, and reports a failure.
ExitCode finish_printing(void);

#endif
