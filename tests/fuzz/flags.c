// The command line, with a flag of each kind and those of a level. Each line of an input is an argument.
#include "fuzz/targets.h"

#include "common/level_flags.h"
#include "support/check.h"

#include <stdlib.h>

enum {
    MOST_ARGUMENTS = 64
};

bool try_flags(const uint8_t* data, size_t size) {
    char* arguments[MOST_ARGUMENTS + 1] = {0};
    int count = 0;
    for (size_t at = 0; at < size && count < MOST_ARGUMENTS; count++) {
        const uint8_t* end = memchr(data + at, '\n', size - at);
        const size_t length = end != NULL ? (size_t)(end - data) - at : size - at;
        arguments[count] = strndup((const char*)data + at, length);
        REQUIRE(arguments[count] != NULL);
        at += length + 1;
    }
    Option table[] = {
        {.name = "--json", .help = "a switch"},
        {.name = "-o", .alias = "--output", .value_name = "FILE", .help = "a text", .kind = OPTION_TEXT},
        {.name = "--hz", .value_name = "N", .help = "a number", .least = 1, .most = 1000, .kind = OPTION_NUMBER},
        {.name = "--seed", .value_name = "K", .help = "a whole number", .kind = OPTION_WHOLE},
        {.name = "--from", .value_name = "X,Y,Z", .help = "a point", .kind = OPTION_POINT},
        {0},
    };
    static LevelFlags level;
    CommandLine command = {
        .name = "wend try", .usage = "LEVEL", .about = "", .operand_name = "LEVEL", .tables = {table}};
    wend_scene_def def = wend_scene_def_default();
    ExitCode code;
    const bool accepted = parse_level_command(&command, &level, count, arguments, &def, &code);
    REQUIRE(!accepted || (def.path != NULL && (!table[2].given || (table[2].number >= 1 && table[2].number <= 1000))));
    REQUIRE(!accepted || isfinite(length(table[4].point)));
    for (int i = 0; i < count; i++) {
        free(arguments[i]);
    }
    return accepted;
}
