// The flags of every command that reads a level.
#ifndef WEND_APPS_LEVEL_FLAGS_H
#define WEND_APPS_LEVEL_FLAGS_H

#include "common/options.h"
#include "wend/scene.h"

enum {
    LEVEL_FLAG_COUNT = 10
};

typedef struct LevelFlags {
    Option table[LEVEL_FLAG_COUNT + 1];
    const char* excluded[MAX_LIST_ITEMS];
} LevelFlags;

// Fills the table, and returns it for a CommandLine.
Option* level_flags_table(LevelFlags* flags);

// Puts the command's operand and the parsed flags into a definition. Reports a mistake, and returns false.
bool level_flags_apply(const LevelFlags* flags, const CommandLine* command, wend_scene_def* def);

#endif
