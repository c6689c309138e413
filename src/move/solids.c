// Players among solid entities. Before a step, each player gets a list of the solid bodies near it, as they will be at
// the step's end. Its move is then cut into short parts, and the end of each is pushed out of those bodies before the
// mover makes it. The solid entities themselves take no part, and so stay on the fast path.
#include "base/sort.h"
#include "move/agents.h"
#include "observe/volume.h"
#include "world/track_index.h"

// Metres a second: the most that a solid entity is expected to move, and that one moves a player aside.
#define SOLID_SPEED 12.0

// Solid entities are looked for as far as they and a player go in a step, up to this many seconds.
#define LONGEST_LOOK 0.5

// Metres within which a player touches a body.
#define CONTACT_SLACK 0.005

enum {
    MOST_PARTS = 256,
    PUSH_ROUNDS = 3,
};

typedef struct SolidList {
    wend_world* world;
    uint32_t player;
    bool ok;
} SolidList;

static void solid_list_add(void* context, const uint32_t* slots, uint32_t count) {
    SolidList* list = context;
    for (uint32_t i = 0; i < count && list->ok; i++) {
        list->ok = slots[i] == list->player || !entity_has_flag(list->world, slots[i], WEND_SOLID) ||
                   ARRAY_PUSH(&list->world->allocator, list->world->members, slots[i]);
    }
}

// Without the index of entities, only the track sets that pass the player are visited, and the agents.
static void solid_list_add_by_tracks(SolidList* list, const Volume* volume) {
    wend_world* world = list->world;
    list->ok = wend__track_index_find_sets(world, vec_from(volume->center), volume->radius);
    for (uint32_t i = 0; i < world->found.count; i++) {
        for (uint32_t member = world_track(world, world->found.items[i])->first_member; member != 0;
             member = world->entity_links.items[member - 1].next) {
            const uint32_t slot = member - 1;
            solid_list_add(list, &slot,
                           entity_group(world, slot) == GROUP_FAST &&
                               volume_holds(volume, entity_position(world, slot)));
        }
    }
    for (uint32_t i = world->fast.count; i < world->entity_pool.used; i++) {
        const Agent* agent = stored_agent(world, i);
        solid_list_add(list, &agent->progress.slot, volume_holds(volume, vec_round(agent->mover.feet)));
    }
}

static bool player_gather_solids(wend_world* world, const Agent* player, Vec2 largest, double seconds) {
    const double travel = (vec_length(vec_from(player->wanted)) + SOLID_SPEED) * min_d(seconds, LONGEST_LOOK);
    const Volume volume = volume_of_sphere(vec_round(player->mover.feet), 2 * largest.x + largest.z + travel);
    SolidList list = {world, player->progress.slot, true};
    world->members.count = 0;
    if (world->observers.indexes) {
        wend__volume_visit(world, &volume, solid_list_add, &list);
    } else {
        solid_list_add_by_tracks(&list, &volume);
    }
    const uint32_t count = wend__sort_unique(world->members.items, world->members.count);
    Solids* solids = &world->solids;
    if (!list.ok || !ARRAY_RESERVE_MORE(&world->allocator, solids->bodies, count)) {
        return false;
    }
    solids->near.items[solids->near.count++] = (SolidsNear){solids->bodies.count, count, player->touching};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = world->members.items[i];
        const BodyMetrics* metrics = progress_metrics(world, entity_progress(world, slot));
        const Vec stride = vec_scale(vec_from(entity_velocity(world, slot)), min_d(seconds, LONGEST_LOOK));
        solids->bodies.items[solids->bodies.count++] =
            (SolidBody){vec_add(vec_from(entity_position(world, slot)), stride), vec2_xz(stride), metrics->radius,
                        metrics->headroom, slot};
    }
    if (count > 0) {
        entity_wake(world, player->progress.slot);
    }
    return true;
}

bool wend__solids_gather(wend_world* world, double seconds) {
    const Agents* players = &world->agents[GROUP_SLIDERS];
    world->solids.near.count = world->solids.bodies.count = 0;
    if (world->solids.count == 0 || players->count == 0) {
        return true;
    }
    const Vec2 largest = wend__world_largest_body(world);
    bool ok = ARRAY_RESERVE(&world->allocator, world->solids.near, players->count);
    for (uint32_t row = 0; row < players->count && ok; row++) {
        ok = player_gather_solids(world, &players->items[row], largest, seconds);
    }
    return ok;
}

typedef struct Jostle {
    const BodyMetrics* metrics;
    const SolidBody* bodies;
    uint32_t count;
} Jostle;

// The metres by which the player would be in a body at a place: negative if it would be clear.
static double jostle_depth(const Jostle* jostle, const SolidBody* body, Vec feet) {
    const bool is_level = feet.y < body->feet.y + body->height - jostle->metrics->step &&
                          body->feet.y < feet.y + jostle->metrics->headroom;
    return is_level ? jostle->metrics->radius + body->radius - vec2_distance(vec2_xz(feet), vec2_xz(body->feet))
                    : -INFINITY;
}

// The body that the player would be deepest in. `*depth` gets by how much.
static const SolidBody* jostle_deepest(const Jostle* jostle, Vec feet, double* depth) {
    const SolidBody* deepest = jostle->bodies;
    *depth = -INFINITY;
    for (const SolidBody* body = jostle->bodies; body != NULL && body < jostle->bodies + jostle->count; body++) {
        const double own = jostle_depth(jostle, body, feet);
        deepest = own > *depth ? body : deepest;
        *depth = max_d(*depth, own);
    }
    return deepest;
}

// A body that walks straight at the player would push it along for ever, so it also pushes to one side.
static Vec jostle_push_out(const Jostle* jostle, Vec feet) {
    for (uint32_t i = 0; i < PUSH_ROUNDS * jostle->count; i++) {
        double depth = 0;
        const SolidBody* body = jostle_deepest(jostle, feet, &depth);
        if (depth <= 1e-9) {
            break;
        }
        Vec2 away = vec2_xz(vec_sub(feet, body->feet));
        const double side = vec2_cross(body->stride, away) < 0 ? -1 : 1;
        away = vec2_add_scaled(away, vec2_left(body->stride), vec2_dot(body->stride, away) > 0 ? side : 0);
        away = vec2_scale(vec2_equal(away, (Vec2){0}) ? (Vec2){1, 0} : vec2_unit(away),
                          jostle->metrics->radius + body->radius);
        feet = (Vec){body->feet.x + away.x, feet.y, body->feet.z + away.z};
    }
    return feet;
}

static void slider_move(const wend_world* world, Agent* agent, const BodyMetrics* metrics, Vec2 move, double seconds) {
    if (world->level != NULL) {
        wend__mover_move(&agent->mover, world->level, metrics, move, seconds, world->gravity);
    } else {
        const Vec feet = vec_add(agent->mover.feet, (Vec){move.x, agent->wanted.y * seconds, move.z});
        agent->mover.feet = vec_within(feet, WEND_MAX_COORDINATE) ? feet : agent->mover.feet;
    }
}

// A part that a wall, or a second body, turns into a body is not made.
void wend__slider_move_among_solids(const wend_world* world, Agent* agent, const SolidsNear* near, double seconds) {
    const Jostle jostle = {progress_metrics(world, &agent->progress), world->solids.bodies.items + near->first,
                           near->count};
    const Vec2 whole = vec2_scale(vec2_xz(vec_from(agent->wanted)), seconds);
    const int32_t parts = ceil_i(clamp_d(2 * vec2_length(whole) / jostle.metrics->radius, 1, MOST_PARTS));
    const Vec2 part = vec2_scale(whole, 1.0 / parts);
    for (int32_t i = 0; i < parts; i++) {
        const Mover before = agent->mover;
        const Vec wanted = vec_add(before.feet, (Vec){part.x, 0, part.z});
        Range depths = {0};
        const SolidBody* met = jostle_deepest(&jostle, wanted, &depths.high);
        agent->touching = depths.high > -CONTACT_SLACK ? met->slot + 1 : agent->touching;
        const Vec2 move = vec2_xz(vec_sub(jostle_push_out(&jostle, wanted), before.feet));
        const double most = vec2_length(part) + SOLID_SPEED * seconds / parts;
        slider_move(world, agent, jostle.metrics, vec2_scale(move, most / max_d(vec2_length(move), most + 1e-12)),
                    seconds / parts);
        jostle_deepest(&jostle, (Vec){before.feet.x, agent->mover.feet.y, before.feet.z}, &depths.low);
        jostle_deepest(&jostle, agent->mover.feet, &depths.high);
        if (depths.high > max_d(depths.low, CONTACT_SLACK)) {
            agent->mover = before;
            slider_move(world, agent, jostle.metrics, (Vec2){0}, seconds / parts);
        }
    }
}

void wend__solids_report(const wend_world* world, TaskOutput* output) {
    for (uint32_t row = 0; row < world->solids.near.count; row++) {
        const Agent* player = &world->agents[GROUP_SLIDERS].items[row];
        if (player->touching != 0 && player->touching != world->solids.near.items[row].touched) {
            const wend_entity other = {pool_handle(&world->entity_pool, player->touching - 1)};
            wend__output_event(output, world, &player->progress,
                               (wend_event){.time = world->time, .kind = WEND_EVENT_TOUCHED, .other = other});
        }
    }
}
