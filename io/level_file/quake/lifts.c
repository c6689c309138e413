// Platforms from `func_plat` brushes, which are drawn at the top of their way.
#include <math.h>

#include "level_file/quake/map.h"

// As in the game, in its units and seconds. Without a `height`, a lift sinks until only its lip shows.
enum {
    LIFT_SPEED = 150,
    LIFT_LIP = 8,
    LIFT_WAIT = 3
};

static double convexes_height(const wend_convex* convexes, uint32_t count) {
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < convexes[i].point_count; k++) {
            low = fminf(low, convexes[i].points[k].y);
            high = fmaxf(high, convexes[i].points[k].y);
        }
    }
    return (double)high - low;
}

wend_status wend__io_add_lift(QuakeMap* map, uint32_t first, const MapEntity* entity) {
    LevelImport* import = map->import;
    wend_level_file* file = import->file;
    wend_named_solid* solids = file->solids.data;
    const uint32_t count = COUNT_IN(file->solids, wend_named_solid) - first;
    wend_convex* convexes = wend__io_take(&file->arena, count, sizeof *convexes);
    wend_platform_stop* stops = wend__io_take(&file->arena, 2, sizeof *stops);
    if (convexes == NULL || stops == NULL) {
        return FAIL_MEMORY(import->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        convexes[i] = solids[first + i].convex;
        convexes[i].id = first + i + 1;
    }
    const double unit = import->options.scale;
    const double height = wend__io_map_number(entity, "height");
    const double speed = wend__io_map_number(entity, "speed");
    const double way = height != 0 ? height * unit : convexes_height(convexes, count) - LIFT_LIP * unit;
    if (count == 0 || !(fabs(way) >= unit && fabs(way) <= WEND_MAX_COORDINATE && speed * unit <= WEND_MAX_SPEED)) {
        wend__io_note(import, entity->source, "this lift stands where it is drawn; check its 'height' and 'speed'");
        return WEND_OK;
    }
    stops[0] = (wend_platform_stop){.position.y = (float)-way, .wait = LIFT_WAIT};
    stops[1] = (wend_platform_stop){.wait = LIFT_WAIT};
    const wend_named_platform platform = {.def = {.name = solids[first].name,
                                                  .shapes = {.convexes = convexes, .convex_count = count},
                                                  .stops = stops,
                                                  .stop_count = 2,
                                                  .speed = (float)((speed > 0 ? speed : LIFT_SPEED) * unit)},
                                          .source = entity->source};
    for (uint32_t i = 0; i < count; i++) {
        solids[first + i].platform = COUNT_IN(file->platforms, wend_named_platform);
    }
    return wend__io_append(&file->arena, &file->platforms, &platform, sizeof platform) ? WEND_OK
                                                                                       : FAIL_MEMORY(import->error);
}
