// Finding neighbours. Each pass gathers the entities that take part, and sorts them into a spatial hash by a counting
// sort. A query scans the nine squares round an entity, and keeps the nearest few.
#include "avoid/neighbours.h"

#include "base/sort.h"
#include "entity/mode.h"
#include "world/track_index.h"

// The seconds of being held up at which an NPC begins to shrink in order to squeeze past, and at which it has no width
// left.
#define SQUEEZE_BEGINS 14.0F
#define SQUEEZE_ENDS 17.0F

// The extra seconds for an NPC that moves but gets no nearer, since it may only be waiting its turn.
#define STRAIN_ALLOWANCE 14.0F

enum {
    SHORTLIST = 64, // this times WEND_MAX_ENTITIES fits 32 bits
    ROW_STRIDE = 61,
    LEAST_BUCKETS = 256, // so that the nine squares round an entity are different buckets
};

// How far an NPC looks for neighbours: further the faster it goes.
static float neighbour_range(const Neighbour* self) {
    const float speed = fabsf(self->velocity_x) + fabsf(self->velocity_z);
    return min_f(max_f(9 * self->radius, 1.3F * speed), 30 * self->radius);
}

static bool point_is_within(wend_vec3 point, wend_vec3 center, float distance) {
    const Vec away = vec_sub(vec_from(point), vec_from(center));
    return vec_dot(away, away) <= (double)distance * distance;
}

static bool point_is_of_interest(const Avoidance* avoidance, wend_vec3 point) {
    bool is_near = avoidance->distance == 0;
    for (uint32_t i = 0; i < avoidance->interests.count && !is_near; i++) {
        is_near = point_is_within(point, avoidance->interests.items[i], avoidance->distance);
    }
    return is_near;
}

static Neighbour neighbour_of(const wend_world* world, const Progress* progress, wend_vec3 feet, wend_vec3 velocity) {
    const BodyMetrics* metrics = progress_metrics(world, progress);
    return (Neighbour){.x = feet.x,
                       .y = feet.y,
                       .z = feet.z,
                       .radius = (float)metrics->radius,
                       .height = (float)metrics->headroom,
                       .velocity_x = velocity.x,
                       .velocity_z = velocity.z,
                       .share = 1,
                       .slot = progress->slot};
}

static bool gather_fast(wend_world* world, uint32_t slot, wend_vec3 feet) {
    const uint32_t row = entity_row(world, slot);
    const Progress* progress = &world->fast.progress[row];
    const Leg* leg = progress_leg(world, progress);
    Neighbour neighbour = neighbour_of(world, progress, feet, world->fast.columns.velocities[row]);
    neighbour.stands = leg_stands(leg) || speed_pace(progress->speed) == 0;
    neighbour.yields = !leg_is_invalid(leg) && speed_pace(progress->speed) != 0;
    return leg_is_link(leg) || ARRAY_PUSH(&world->allocator, world->avoidance.gathered, neighbour);
}

static wend_vec3 fast_position(const wend_world* world, uint32_t slot) {
    return columns_position(&world->fast.columns, entity_row(world, slot), world->epoch_seconds);
}

static bool gather_track_set_near(wend_world* world, uint32_t root, wend_vec3 interest) {
    for (uint32_t i = world_track(world, root)->first_member; i != 0; i = world->entity_links.items[i - 1].next) {
        EntityLinks* links = &world->entity_links.items[i - 1];
        if (links->avoider == 0 || links->gathered || entity_group(world, i - 1) != GROUP_FAST) {
            continue;
        }
        const wend_vec3 feet = fast_position(world, i - 1);
        const uint32_t before = world->avoidance.gathered.count;
        if (point_is_within(feet, interest, world->avoidance.distance) && !gather_fast(world, i - 1, feet)) {
            return false;
        }
        links->gathered = world->avoidance.gathered.count > before;
    }
    return true;
}

static bool course_passes(const Course* course, Vec2 point, double distance) {
    Vec2 from = vec2_xz(vec_from(course->legs.items[0].end));
    for (uint32_t i = 0; i < course->legs.count; i++) {
        const Vec2 to = vec2_xz(vec_from(course->legs.items[i].end));
        if (vec2_distance(point, vec2_lerp(from, to, vec2_project(from, to, point))) <= distance) {
            return true;
        }
        from = to;
    }
    return false;
}

// Gathers the fast path's avoiders near the points of interest. It visits only the track sets that come near a point.
static bool gather_near_interests(wend_world* world) {
    Avoidance* avoidance = &world->avoidance;
    bool ok = true;
    for (uint32_t i = 0; i < avoidance->interests.count && ok; i++) {
        const wend_vec3 interest = avoidance->interests.items[i];
        Indices* found = &world->found;
        found->count = 0;
        ok = wend__track_index_find(world,
                                    bounds_of_segment(vec_from(interest), vec_from(interest), avoidance->distance));
        uint32_t kept = 0;
        for (uint32_t k = 0; k < found->count; k++) {
            const Track* track = world_track(world, found->items[k]);
            found->items[kept] = track->root;
            kept += course_passes(&track->course, vec2_xz(vec_from(interest)), avoidance->distance + 1.0);
        }
        found->count = wend__sort_unique(found->items, kept);
        for (uint32_t k = 0; k < found->count && ok; k++) {
            ok = gather_track_set_near(world, found->items[k], interest);
        }
    }
    for (uint32_t i = 0; i < avoidance->gathered.count; i++) {
        world->entity_links.items[avoidance->gathered.items[i].slot].gathered = false;
    }
    return ok;
}

static bool gather_agent(wend_world* world, const Agent* agent) {
    const wend_flags flags = world->entities.items[agent->progress.slot].flags;
    const wend_vec3 feet = vec_round(agent->mover.feet);
    if (((flags & WEND_AVOID) == 0 && (flags & (WEND_WAYPOINTS | WEND_NOCLIP)) != 0) ||
        agent->interrupts.transit.link.id != 0 || agent_link_leg(world, agent) != NULL ||
        !point_is_of_interest(&world->avoidance, feet)) {
        return true;
    }
    // An NPC that has just come off a link has a velocity that it cannot keep up.
    const double speed = vec2_length(vec2_xz(vec_from(agent->velocity)));
    const bool too_fast = agent_is_on_its_way(world, agent) && speed > agent->progress.speed;
    const wend_vec3 velocity =
        vec_round(vec_scale(vec_from(agent->velocity), too_fast ? agent->progress.speed / speed : 1));
    Neighbour neighbour = neighbour_of(world, &agent->progress, feet, velocity);
    neighbour.stands =
        agent_is_on_its_way(world, agent) ? leg_stands(progress_leg(world, &agent->progress)) : speed < LEAST_SPEED;
    neighbour.yields =
        agent->mode == MODE_PURSUING || (agent_is_on_its_way(world, agent) && speed_pace(agent->progress.speed) != 0 &&
                                         progress_leg(world, &agent->progress)->kind != LEG_APPROACH &&
                                         !leg_is_invalid(progress_leg(world, &agent->progress)));
    if (neighbour.yields) {
        neighbour.share = (float)clamp_d(
            (SQUEEZE_ENDS - max_f(agent->avoid.jam_seconds, agent->avoid.strain_seconds - STRAIN_ALLOWANCE)) /
                (SQUEEZE_ENDS - SQUEEZE_BEGINS),
            0, 1);
    }
    return ARRAY_PUSH(&world->allocator, world->avoidance.gathered, neighbour);
}

static bool gather_all(wend_world* world) {
    Avoidance* avoidance = &world->avoidance;
    avoidance->gathered.count = 0;
    bool ok = avoidance->distance == 0 || gather_near_interests(world);
    for (uint32_t i = 0; avoidance->distance == 0 && i < avoidance->avoiders.count && ok; i++) {
        const uint32_t slot = avoidance->avoiders.items[i];
        ok = entity_group(world, slot) != GROUP_FAST || gather_fast(world, slot, fast_position(world, slot));
    }
    for (uint32_t i = world->fast.count; i < world->entity_pool.used && ok; i++) {
        ok = gather_agent(world, stored_agent(world, i));
    }
    return ok;
}

static uint32_t neighbour_square(const Neighbourhood* neighbourhood, const Neighbour* neighbour) {
    const double scale = 1.0 / neighbourhood->range;
    return (uint32_t)floor_i(neighbour->x * scale) + ROW_STRIDE * (uint32_t)floor_i(neighbour->z * scale);
}

bool wend__neighbours_gather(wend_world* world, Neighbourhood* neighbourhood) {
    Avoidance* avoidance = &world->avoidance;
    if (!gather_all(world)) {
        return false;
    }
    const uint32_t count = avoidance->gathered.count;
    uint32_t buckets = LEAST_BUCKETS;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    if (!ARRAY_RESERVE(&world->allocator, avoidance->sorted, count) ||
        !ARRAY_RESERVE(&world->allocator, avoidance->starts, (uint64_t)buckets + 1)) {
        return false;
    }
    Neighbour* gathered = avoidance->gathered.items;
    uint32_t* starts = avoidance->starts.items;
    *neighbourhood = (Neighbourhood){avoidance->sorted.items, starts, count, buckets - 1, 0};
    for (uint32_t i = 0; i < count; i++) {
        neighbourhood->range = max_f(neighbourhood->range, neighbour_range(&gathered[i]));
    }
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        gathered[i].square = neighbour_square(neighbourhood, &gathered[i]);
        starts[gathered[i].square & neighbourhood->mask]++;
    }
    for (uint32_t i = 1; i <= buckets; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        avoidance->sorted.items[--starts[gathered[i].square & neighbourhood->mask]] = gathered[i];
    }
    return true;
}

// The entities within range so far. A key is a distance, then a slot so that the order of gathering does not matter,
// and then an index in `seen`. Nothing here branches on the keys, since a crowd gives a processor no pattern to learn.
typedef struct Shortlist {
    const Neighbour* seen[SHORTLIST];
    uint64_t keys[SHORTLIST];
    uint32_t count;
} Shortlist;

// Keeps the nearest MAX_NEIGHBOURS, in order.
static void shortlist_cut(Shortlist* list) {
    uint64_t best[MAX_NEIGHBOURS];
    memset(best, 0xFF, sizeof best);
    for (uint32_t i = 0; i < list->count; i++) {
        uint64_t key = list->keys[i] | i;
        for (uint32_t k = 0; k < MAX_NEIGHBOURS; k++) {
            const uint64_t held = best[k];
            best[k] = key < held ? key : held;
            key = key < held ? held : key;
        }
    }
    const Neighbour* nearest[MAX_NEIGHBOURS];
    list->count = min_u(list->count, MAX_NEIGHBOURS);
    for (uint32_t i = 0; i < list->count; i++) {
        nearest[i] = list->seen[best[i] % SHORTLIST];
    }
    for (uint32_t i = 0; i < list->count; i++) {
        list->seen[i] = nearest[i];
        list->keys[i] = best[i] - best[i] % SHORTLIST;
    }
}

static void shortlist_scan(Shortlist* list, const Neighbour* self, const Neighbour* other, const Neighbour* end) {
    const Neighbour own = *self;
    const float range = neighbour_range(self);
    uint32_t count = list->count;
    for (; other < end; other++) {
        if (count == SHORTLIST) {
            list->count = count;
            shortlist_cut(list);
            count = list->count;
        }
        const float x = other->x - own.x;
        const float z = other->z - own.z;
        const float squared = x * x + z * z;
        const float above = max_f(other->y - own.y - own.height, own.y - other->y - other->height);
        uint32_t bits = 0;
        memcpy(&bits, &squared, sizeof bits); // floats that are not negative are in the order of their bits
        list->seen[count] = other;
        list->keys[count] = (uint64_t)bits << 32U | (uint64_t)other->slot * SHORTLIST;
        count += (uint32_t)(squared <= range * range) & (uint32_t)(above < 0) & (uint32_t)(other != self);
    }
    list->count = count;
}

uint32_t wend__neighbours_find(const Neighbourhood* neighbourhood, const Neighbour* self, const Neighbour** nearest) {
    Shortlist list;
    list.count = 0;
    const Neighbour* all = neighbourhood->all;
    const uint32_t* starts = neighbourhood->starts;
    for (uint32_t row = 0; row < 3; row++) {
        // Three squares in a row are three buckets in a row, which may wrap round.
        const uint32_t first = (self->square + (row - 1) * ROW_STRIDE - 1) & neighbourhood->mask;
        const uint32_t end = min_u(first + 3, neighbourhood->mask + 1);
        shortlist_scan(&list, self, all + starts[first], all + starts[end]);
        if (end < first + 3) {
            shortlist_scan(&list, self, all, all + starts[first + 3 - end]);
        }
    }
    shortlist_cut(&list);
    for (uint32_t i = 0; i < list.count; i++) {
        nearest[i] = list.seen[i];
    }
    return list.count;
}
