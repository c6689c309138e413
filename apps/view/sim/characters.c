#include "view/sim/characters.h"

#include "view/support/list.h"

#include <string.h>

// The `image` of pose 0, out of the way of those in a scene's own animations.
static const uint32_t FIRST_IMAGE = UINT32_MAX - POSE_COUNT;

static Character character_named(const char* name) {
    static const struct {
        const char* word;
        Character character;
    } roles[] = {
        {"guard", CHARACTER_GUARD},       {"watch", CHARACTER_GUARD},    {"sentry", CHARACTER_GUARD},
        {"patrol", CHARACTER_GUARD},      {"soldier", CHARACTER_GUARD},  {"captain", CHARACTER_GUARD},
        {"merchant", CHARACTER_MERCHANT}, {"trade", CHARACTER_MERCHANT}, {"stall", CHARACTER_MERCHANT},
        {"monk", CHARACTER_MONK},         {"pilgrim", CHARACTER_MONK},   {"priest", CHARACTER_MONK},
        {"child", CHARACTER_CHILD},       {"cart", CHARACTER_CARTER},
    };
    for (uint32_t i = 0; name != NULL && i < COUNT_OF(roles); i++) {
        if (strcasestr(name, roles[i].word) != NULL) {
            return roles[i].character;
        }
    }
    return CHARACTER_COUNT;
}

Character character_for_group(const wend_scene* scene, const wend_scene_group* group) {
    const wend_scene_route* route = wend_scene_get_route(scene, group->route);
    const wend_scene_schedule* schedule = wend_scene_get_schedule(scene, group->schedule);
    Character named = character_named(group->name);
    if (named == CHARACTER_COUNT && route != NULL) {
        named = character_named(route->def.name);
    }
    return named == CHARACTER_COUNT && schedule != NULL ? character_named(schedule->name) : named;
}

Character character_of_villager(uint32_t npc) {
    const uint32_t shuffled = (npc * 2654435761U) >> 16;
    return (Character)(CHARACTER_FARMER + shuffled % (CHARACTER_COUNT - CHARACTER_FARMER));
}

wend_status character_add_animations(wend_world* world, float height, wend_animation cycles[CYCLE_COUNT],
                                     wend_error* error) {
    const struct {
        uint32_t first_pose, pose_count;
        float duration; // Of each pose.
    } timings[CYCLE_COUNT] = {
        [CYCLE_IDLE] = {WALK_POSES, IDLE_POSES, 0.7F},
        [CYCLE_WALK] = {0, WALK_POSES, 0.11F},
        [CYCLE_RUN] = {0, WALK_POSES, 0.06F},
        [CYCLE_STRIDE] = {0, WALK_POSES, 0.08F * height},
    };
    wend_status status = WEND_OK;
    for (Cycle cycle = 0; cycle < CYCLE_COUNT && status == WEND_OK; cycle++) {
        wend_frame frames[POSE_COUNT];
        for (uint32_t i = 0; i < timings[cycle].pose_count; i++) {
            frames[i] =
                (wend_frame){.image = FIRST_IMAGE + timings[cycle].first_pose + i, .duration = timings[cycle].duration};
        }
        wend_animation_def def = wend_animation_def_default();
        def.frames = frames;
        def.frame_count = timings[cycle].pose_count;
        def.by_distance = cycle == CYCLE_STRIDE;
        status = wend_animation_create(world, &def, &cycles[cycle], error);
    }
    return status;
}

uint8_t character_pose(uint32_t image) {
    return (uint8_t)(image - FIRST_IMAGE < POSE_COUNT ? image - FIRST_IMAGE : WALK_POSES + image % IDLE_POSES);
}
