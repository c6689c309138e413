#include "common/level_flags.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    RADIUS,
    HEIGHT,
    STEP,
    SLOPE,
    CELL,
    SCALE,
    UP,
    EXCLUDE
};

Option* level_flags_table(LevelFlags* flags) {
    // The library has the last word on a body, since its limits depend on each other.
    const double far = WEND_MAX_COORDINATE;
    const Option table[LEVEL_FLAG_COUNT + 1] = {
        [RADIUS] = {"--radius", "M", "the body's radius in metres (0.3)", 0, far, .kind = OPTION_NUMBER},
        [HEIGHT] = {"--height", "M", "its height (1.8)", 0, far, .kind = OPTION_NUMBER},
        [STEP] = {"--step", "M", "the highest riser that it climbs (0.4)", 0, far, .kind = OPTION_NUMBER},
        [SLOPE] = {"--slope", "DEGREES", "the steepest ground that it stands on (45)", 0, 90, .kind = OPTION_NUMBER},
        [CELL] = {"--cell", "M", "the side of a navgrid cell (half the radius, which is also the most)", 0, far,
                  .kind = OPTION_NUMBER},
        [SCALE] = {"--scale", "FACTOR", "metres in one unit of the level file (1)", 1e-9, 1e9, .kind = OPTION_NUMBER},
        [UP] = {"--up", "y|z", "the level file's up axis (y)", .kind = OPTION_TEXT},
        [EXCLUDE] = {"--exclude", "NAME", "leave out a node or a mesh of the level file; may be repeated",
                     .kind = OPTION_LIST, .items = flags->excluded},
    };
    return memcpy(flags->table, table, sizeof table);
}

static float override_from(const Option* flag) {
    return flag->given ? (float)flag->number : NAN;
}

bool level_flags_apply(const LevelFlags* flags, const CommandLine* command, wend_scene_def* def) {
    const Option* table = flags->table;
    def->path = command->operand;
    def->body.radius = override_from(&table[RADIUS]);
    def->body.height = override_from(&table[HEIGHT]);
    def->body.step = override_from(&table[STEP]);
    def->body.slope = override_from(&table[SLOPE]);
    def->body.cell = override_from(&table[CELL]);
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
    return true;
}

void note_coarse_cells(const wend_scene* scene) {
    const wend_scene_body* body = NULL;
    for (uint32_t i = 0; (body = wend_scene_get_body(scene, i)) != NULL; i++) {
        if (body->navgrid != NULL && body->cell > body->body.radius / 2) {
            report("note: a cell of %g m is more than half the radius of body '%s', so %g m is used", body->cell,
                   body->name, wend_navgrid_get_info(body->navgrid).cell);
        }
    }
}
