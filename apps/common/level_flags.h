// The flags of every command that reads a level.
#ifndef WEND_APPS_LEVEL_FLAGS_H
#define WEND_APPS_LEVEL_FLAGS_H

#include "common/options.h"
#include "wend/scene.h"

enum {
    LEVEL_FLAG_COUNT = 13
};

typedef struct LevelFlags {
    Option table[LEVEL_FLAG_COUNT + 1];
    const char* excluded[MAX_LIST_ITEMS];
} LevelFlags;

// The entry for --threads in a command's own table. Its default is 1.
Option threads_flag(const char* help);

// As parse_command_line, for a command whose operand is a level: it has the level's flags after its own. Puts the
// operand and those flags into a definition, which then points into `flags`.
bool parse_level_command(CommandLine* command, LevelFlags* flags, int count, char** arguments, wend_scene_def* def,
                         ExitCode* code);

#endif
