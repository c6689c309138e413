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
        {"child", CHARACTER_CHILD},
    };
    for (uint32_t i = 0; name != NULL && i < COUNT_OF(roles); i++) {
        if (strstr(name, roles[i].word) != NULL) {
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

wend_status character_add_animations(wend_world* world, wend_animation gaits[GAIT_COUNT], wend_error* error) {
    static const struct {
        uint32_t first_pose, pose_count;
        float seconds; // Of each pose.
    } cycles[GAIT_COUNT] = {
        [GAIT_IDLE] = {WALK_POSES, IDLE_POSES, 0.7F},
        [GAIT_WALK] = {0, WALK_POSES, 0.11F},
        [GAIT_RUN] = {0, WALK_POSES, 0.06F},
    };
    wend_status status = WEND_OK;
    for (int gait = 0; gait < GAIT_COUNT && status == WEND_OK; gait++) {
        wend_frame frames[POSE_COUNT];
        for (uint32_t i = 0; i < cycles[gait].pose_count; i++) {
            frames[i] =
                (wend_frame){.image = FIRST_IMAGE + cycles[gait].first_pose + i, .duration = cycles[gait].seconds};
        }
        wend_animation_def def = wend_animation_def_default();
        def.frames = frames;
        def.frame_count = cycles[gait].pose_count;
        status = wend_animation_create(world, &def, &gaits[gait], error);
    }
    return status;
}

uint8_t character_pose(uint32_t image) {
    return (uint8_t)(image - FIRST_IMAGE < POSE_COUNT ? image - FIRST_IMAGE : WALK_POSES + image % IDLE_POSES);
}
