#include "common/level_flags.h"

#include "common/threads.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    RADIUS,
    HEIGHT,
    STEP,
    SLOPE,
    STAIR_SLOPE,
    CELL,
    MAX_TILES,
    SCALE,
    UP,
    EXCLUDE,
    IMAGE,
    SIZE,
    WITH
};

static Option* fill_table(LevelFlags* flags) {
    // The library has the last word on a body, since its limits depend on each other.
    const double far = WEND_MAX_COORDINATE;
    const Option table[LEVEL_FLAG_COUNT + 1] = {
        [RADIUS] = {"--radius", "M", "the body's radius in metres (0.3)", 0, far, .kind = OPTION_NUMBER},
        [HEIGHT] = {"--height", "M", "its height (1.8)", 0, far, .kind = OPTION_NUMBER},
        [STEP] = {"--step", "M", "the highest riser that it climbs (0.4)", 0, far, .kind = OPTION_NUMBER},
        [SLOPE] = {"--slope", "DEGREES", "the steepest ground that it stands on (45)", 0, 85, .kind = OPTION_NUMBER},
        [STAIR_SLOPE] = {"--stair-slope", "DEGREES", "the steepest stairs that it climbs (its slope)", 1, 85,
                         .kind = OPTION_NUMBER},
        [CELL] = {"--cell", "M", "the side of a navgrid cell (half the radius, which is also the most)", 0, far,
                  .kind = OPTION_NUMBER},
        [MAX_TILES] = {"--max-tiles", "N", "refuse a bake that is estimated at more tiles (524288)", 1, UINT32_MAX,
                       .kind = OPTION_WHOLE},
        [SCALE] = {"--scale", "FACTOR", "metres in one unit of the level file (as declared, or 1; a map, 1/32)", 1e-9,
                   1e9, .kind = OPTION_NUMBER},
        [UP] = {"--up", "y|z", "the level file's up axis (as declared, or y; a map, z)", .kind = OPTION_TEXT},
        [EXCLUDE] = {"--exclude", "NAME",
                     "leave out a node, mesh, class, target, layer or group; takes * and ?; may be repeated",
                     .kind = OPTION_LIST, .items = flags->excluded},
        [IMAGE] = {"--image", "KIND", "what a PNG shows: heightmap or walls (told by its colours)",
                   .kind = OPTION_TEXT},
        [SIZE] = {"--size", "X,Y,Z", "metres of a whole heightmap, or of one tile of a wall map", .kind = OPTION_POINT},
        [WITH] = {"--with", "WHAT,...",
                  "also read engine-names, lifts, teleporters, liquids, double-doors, floor-doors or all",
                  .kind = OPTION_TEXT},
    };
    return memcpy(flags->table, table, sizeof table);
}

Option threads_flag(const char* help) {
    return (Option){"--threads", "N", help, 1, MAX_THREADS, .kind = OPTION_WHOLE, .whole = 1};
}

static float override_from(const Option* flag) {
    return flag->given ? (float)flag->number : NAN;
}

static bool apply_image(const Option* table, const CommandLine* command, wend_level_options* options) {
    const wend_vec3 size = table[SIZE].point;
    if (table[SIZE].given && !(size.x > 0 && size.y > 0 && size.z > 0)) {
        return refuse_usage(command, "--size needs three numbers that are more than 0, not '%s'", table[SIZE].text);
    }
    options->size = size;
    if (table[IMAGE].given) {
        const bool walls = strcasecmp(table[IMAGE].text, "walls") == 0;
        if (!walls && strcasecmp(table[IMAGE].text, "heightmap") != 0) {
            return refuse_usage(command, "--image needs heightmap or walls, not '%s'", table[IMAGE].text);
        }
        options->image = walls ? WEND_IMAGE_WALLS : WEND_IMAGE_HEIGHTMAP;
    }
    return true;
}

static bool apply_features(const Option* flag, const CommandLine* command, wend_level_options* options) {
    for (const char* word = flag->given ? flag->text : NULL; word != NULL; word = word[0] != '\0' ? word + 1 : NULL) {
        const size_t length = strcspn(word, ",");
        wend_level_features found = 0;
        for (uint32_t bit = 1; bit <= WEND_WITH_ALL + 1; bit *= 2) {
            const wend_level_feature feature = bit < WEND_WITH_ALL ? (wend_level_feature)bit : WEND_WITH_ALL;
            const char* name = wend_level_feature_name(feature);
            found |= strlen(name) == length && strncasecmp(word, name, length) == 0 ? feature : 0;
        }
        if (found == 0) {
            return refuse_usage(command, "--with cannot be '%.*s'; it can %s", (int)length, word, flag->help);
        }
        options->with |= found;
        word += length;
    }
    return true;
}

static bool apply_flags(const LevelFlags* flags, const CommandLine* command, wend_scene_def* def) {
    const Option* table = flags->table;
    def->path = command->operand;
    def->body.radius = override_from(&table[RADIUS]);
    def->body.height = override_from(&table[HEIGHT]);
    def->body.step = override_from(&table[STEP]);
    def->body.slope = override_from(&table[SLOPE]);
    def->body.stair_slope = override_from(&table[STAIR_SLOPE]);
    def->body.cell = override_from(&table[CELL]);
    def->body.max_tiles = (uint32_t)table[MAX_TILES].whole;
    def->level.scale = table[SCALE].number;
    def->level.exclude = flags->excluded;
    def->level.exclude_count = table[EXCLUDE].count;
    if (table[UP].given) {
        const bool z_up = strcasecmp(table[UP].text, "z") == 0;
        if (!z_up && strcasecmp(table[UP].text, "y") != 0) {
            return refuse_usage(command, "--up needs y or z, not '%s'", table[UP].text);
        }
        def->level.up = z_up ? WEND_UP_Z : WEND_UP_Y;
    }
    return apply_image(table, command, &def->level) && apply_features(&table[WITH], command, &def->level);
}

bool parse_level_command(CommandLine* command, LevelFlags* flags, int count, char** arguments, wend_scene_def* def,
                         ExitCode* code) {
    command->tables[1] = fill_table(flags);
    *def = wend_scene_def_default();
    *code = EXIT_TROUBLE;
    return parse_command_line(command, count, arguments, code) && apply_flags(flags, command, def);
}
