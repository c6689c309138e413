#include "view/sim/crowd.h"

#include "wend/read.h"

#include <string.h>

enum {
    MAX_FIGURES = 12000,
    BATCH = 256, // Entities whose frames and directions are read together, if any of them is in view.
    REACH_BINS = 256,
    ORIGIN_SECONDS = 256,
};

static const float MIN_SPRITE_PIXELS = 7;
static const float RUNNING_PACE = 1.1F; // Heights a second.

typedef struct Batch {
    uint32_t first;
    uint32_t frames[BATCH];
    uint32_t directions[BATCH];
} Batch;

static void choose_cast(Crowd* crowd, const Sim* sim) {
    const wend_scene_group* group = NULL;
    for (uint32_t i = 0; sim->complete && (group = wend_scene_get_group(sim->scene, i)) != NULL; i++) {
        const Character named = character_for_group(sim->scene, group);
        const float height = wend_scene_get_body(sim->scene, group->body)->body.height;
        for (uint32_t npc = group->first; npc < group->first + group->count; npc++) {
            LIST_PUSH(crowd->cast,
                      (Look){height, (uint8_t)(named != CHARACTER_COUNT ? named : character_of_villager(npc))});
        }
    }
    LIST_PUSH(crowd->cast, (Look){sim->body.height, CHARACTER_PLAYER});
}

// Starts each at a point of its own in the cycle, so that a crowd does not march in step.
static wend_status animate(const Crowd* crowd, wend_world* world, wend_entity npc, wend_error* error) {
    wend_entity_state state;
    wend_status status = wend_entity_get_state(world, npc, &state, error);
    if (status == WEND_OK) {
        status = wend_entity_set_flags(world, npc, state.flags | WEND_SPRITE, error);
    }
    if (status == WEND_OK) {
        const Cycle timed = state.speed > RUNNING_PACE * state.body.height ? CYCLE_RUN : CYCLE_WALK;
        const float phase = (float)((npc.id * 2654435761U >> 8) % 1024) / 512;
        status = wend_entity_set_animation(world, npc, crowd->cycles[state.gait.id != 0 ? CYCLE_STRIDE : timed], phase,
                                           error);
    }
    return status == WEND_OK ? wend_entity_set_idle_animation(world, npc, crowd->cycles[CYCLE_IDLE], error) : status;
}

wend_status crowd_enlist(Crowd* crowd, const Sim* sim, wend_error* error) {
    *crowd = (Crowd){0};
    choose_cast(crowd, sim);
    crowd_read_order(crowd, sim->world);
    wend_status status = character_add_animations(sim->world, sim->body.height, crowd->cycles, error);
    for (uint32_t i = 0; i < crowd->entities.count && status == WEND_OK; i++) {
        status = animate(crowd, sim->world, crowd->entities.items[i], error);
    }
    return status == WEND_OK ? wend_world_set_leg_feed(sim->world, true, error) : status;
}

void crowd_release(Crowd* crowd) {
    free(crowd->cast.items);
    free(crowd->entities.items);
    free(crowd->looks.items);
    free(crowd->positions.items);
    free(crowd->figures.items);
    *crowd = (Crowd){0};
}

static Look look_of(const Crowd* crowd, uint64_t user) {
    return crowd->cast.items[user == PLAYER_USER ? crowd->cast.count - 1 : user];
}

void crowd_resize_player(Crowd* crowd, float height) {
    Look* look = &crowd->cast.items[crowd->cast.count - 1];
    crowd->entities.count = look->height != height ? 0 : crowd->entities.count; // The order is then read again.
    look->height = height;
}

Motion crowd_motion(const Crowd* crowd, const wend_leg* leg) {
    if (leg->kind == WEND_LEG_GONE) {
        return (Motion){0};
    }
    return (Motion){leg->end, (float)wend_ticks_to_seconds(leg->end_time - crowd->origin), leg->velocity,
                    leg->acceleration, look_of(crowd, leg->user)};
}

void crowd_read_order(Crowd* crowd, const wend_world* world) {
    const wend_world_info info = wend_world_get_info(world);
    if (info.order_version == crowd->order && info.entity_count == crowd->entities.count) {
        return;
    }
    crowd->order = info.order_version;
    LIST_RESIZE(crowd->entities, info.entity_count);
    LIST_RESIZE(crowd->looks, info.entity_count);
    LIST_RESIZE(crowd->positions, info.entity_count);
    wend_world_read_entities(world, 0, info.entity_count, crowd->entities.items);
    for (uint32_t first = 0; first < info.entity_count; first += BATCH) {
        uint64_t users[BATCH];
        const uint32_t count = wend_world_read_users(world, first, BATCH, users);
        for (uint32_t i = 0; i < count; i++) {
            crowd->looks.items[first + i] = look_of(crowd, users[i]);
        }
    }
}

void crowd_read_positions(Crowd* crowd, const wend_world* world) {
    wend_world_read_positions(world, 0, crowd->positions.count, crowd->positions.items);
}

// How far ahead of the camera someone is, in their own heights. Negative where they are out of the picture.
static float reach_of(const Crowd* crowd, uint32_t index, const View* view, float cut) {
    const wend_vec3 feet = crowd->positions.items[index];
    const float height = crowd->looks.items[index].height;
    const vec3s offset = glms_vec3_sub(from_wend(feet), view->eye);
    const float depth = glms_vec3_dot(offset, view->forward);
    const float half_span = depth / view->focal_length / 2;
    const bool in_view = feet.y < cut && fabsf(glms_vec3_dot(offset, view->right)) < half_span * view->width + height &&
                         fabsf(glms_vec3_dot(offset, view->up)) < half_span * view->height + 1.5F * height;
    return in_view ? depth / height : -1;
}

// Sprites go as far as they can be made out, or as far as the budget lasts.
static void choose_sprite_reach(Crowd* crowd, const View* view, float cut) {
    const float bin_size = view->focal_length / MIN_SPRITE_PIXELS / REACH_BINS;
    uint32_t bins[REACH_BINS + 1] = {0};
    for (uint32_t i = 0; i < crowd->positions.count; i++) {
        const float bin = reach_of(crowd, i, view, cut) / bin_size;
        if (bin > 0) {
            bins[bin < REACH_BINS ? (int)bin : REACH_BINS]++;
        }
    }
    int kept = 0;
    for (uint32_t total = 0; kept < REACH_BINS && total + bins[kept] <= MAX_FIGURES; kept++) {
        total += bins[kept];
    }
    crowd->sprite_reach = (float)kept * bin_size;
    crowd->has_points = kept < REACH_BINS || bins[REACH_BINS] > 0;
}

static uint8_t pose_of(const wend_world* world, wend_entity entity, uint32_t image) {
    wend_entity_state state;
    const uint8_t pose = character_pose(image);
    return pose >= WALK_POSES && wend_entity_get_state(world, entity, &state, NULL) == WEND_OK &&
                   state.activity == WEND_ACTIVITY_SEATED
               ? SEATED_POSE
               : pose;
}

static int compare_far_to_near(const void* a, const void* b) {
    const float first = ((const Figure*)a)->depth;
    const float second = ((const Figure*)b)->depth;
    return (first < second) - (first > second);
}

void crowd_pose(Crowd* crowd, const wend_world* world, const View* view, float cut) {
    const wend_ticks now = wend_world_get_time(world);
    crowd->origin = now - now % (ORIGIN_SECONDS * WEND_TICKS_PER_SECOND);
    crowd->seconds = (float)wend_ticks_to_seconds(now - crowd->origin);
    choose_sprite_reach(crowd, view, cut);
    crowd->figures.count = 0;
    Batch batch = {0};
    uint32_t batch_end = 0;
    for (uint32_t i = 0; i < crowd->positions.count; i++) {
        const float reach = reach_of(crowd, i, view, cut);
        if (reach <= 0 || reach > crowd->sprite_reach) {
            continue;
        }
        if (i >= batch_end) {
            batch.first = i;
            batch_end = i + wend_world_read_frames(world, i, BATCH, batch.frames);
            wend_world_read_directions(world, to_wend(view->eye), DIRECTION_COUNT, i, BATCH, batch.directions);
        }
        const Look look = crowd->looks.items[i];
        wend_leg leg = {.kind = WEND_LEG_GONE};
        wend_world_read_legs(world, i, 1, &leg);
        const Figure figure = {
            .motion = crowd_motion(crowd, &leg),
            .depth = reach * look.height,
            .direction = (uint8_t)batch.directions[i - batch.first],
            .pose = pose_of(world, crowd->entities.items[i], batch.frames[i - batch.first]),
            .character = look.character,
        };
        LIST_PUSH(crowd->figures, figure);
    }
    if (crowd->figures.count > 1) {
        qsort(crowd->figures.items, crowd->figures.count, sizeof(Figure), compare_far_to_near);
    }
}

static wend_flags flags_of(const wend_world* world, wend_entity entity) {
    wend_entity_state state;
    return wend_entity_get_state(world, entity, &state, NULL) == WEND_OK ? state.flags : 0;
}

wend_status crowd_set_flag(const Crowd* crowd, wend_world* world, wend_flag flag, bool on, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < crowd->entities.count && status == WEND_OK; i++) {
        if (crowd->looks.items[i].character != CHARACTER_PLAYER) {
            const wend_flags others = flags_of(world, crowd->entities.items[i]) & ~(wend_flags)flag;
            status = wend_entity_set_flags(world, crowd->entities.items[i], on ? others | flag : others, error);
        }
    }
    return status;
}

uint32_t crowd_count_flag(const Crowd* crowd, const wend_world* world, wend_flag flag) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->entities.count; i++) {
        count += (flags_of(world, crowd->entities.items[i]) & flag) != 0;
    }
    return count;
}

wend_entity crowd_find(const Crowd* crowd, const Sim* sim, const char* name) {
    for (uint32_t i = 0; i < crowd->entities.count; i++) {
        uint64_t npc = 0;
        char candidate[256];
        wend_world_read_users(sim->world, i, 1, &npc);
        if (wend_scene_get_npc_name(sim->scene, npc, candidate, sizeof candidate) > 0 && strcmp(candidate, name) == 0) {
            return crowd->entities.items[i];
        }
    }
    return (wend_entity){0};
}
