// Rays, overlaps and sight among entities. Each query visits the entities whose feet are in a volume that holds every
// body which could matter, and tests those exactly.
#include "wend/sense.h"

#include "base/error.h"
#include "collide/cast.h"
#include "entity/look.h"
#include "observe/volume.h"
#include "wend/read.h"

// The share of its height at which a body has its eyes, and its middle.
#define EYE_SHARE 0.92
#define MIDDLE_SHARE 0.5

enum {
    SENSE_BATCH = 256
};

typedef struct Sensing Sensing;

// One query. `test` is called for each entity that the selection lets through.
struct Sensing {
    const wend_world* world;
    wend_selection selection;
    void (*test)(Sensing* sensing, uint32_t slot);
    Capsule capsule; // a ray has no radius
    Hit hit;
    uint32_t slot; // that the ray hits, or the observer's
    wend_sight_def sight;
    wend_entity* out;
    uint32_t count, capacity;
};

static void sensing_visit(void* context, const uint32_t* slots, uint32_t count) {
    Sensing* sensing = context;
    const wend_world* world = sensing->world;
    for (uint32_t i = 0; i < count; i++) {
        if ((world->entities.items[slots[i]].flags & sensing->selection.flags) == sensing->selection.flags &&
            pool_handle(&world->entity_pool, slots[i]) != sensing->selection.except.id) {
            sensing->test(sensing, slots[i]);
        }
    }
}

static void sensing_run(Sensing* sensing, const Volume* volume) {
    const wend_world* world = sensing->world;
    if (world->observers.indexes) {
        wend__volume_visit(world, volume, sensing_visit, sensing);
        return;
    }
    wend_vec3 positions[SENSE_BATCH];
    for (uint32_t first = 0; first < world->entity_pool.used; first += SENSE_BATCH) {
        const uint32_t count = wend_world_read_positions(world, first, SENSE_BATCH, positions);
        for (uint32_t i = 0; i < count; i++) {
            if (volume_holds(volume, positions[i])) {
                sensing_visit(sensing, &stored_progress(world, first + i)->slot, 1);
            }
        }
    }
}

// Runs a query over the entities whose bodies may touch its capsule.
static void sensing_run_along(Sensing* sensing) {
    const Vec2 largest = wend__world_largest_body(sensing->world);
    Volume volume = {
        .box = bounds_of_segment(sensing->capsule.a, sensing->capsule.b, sensing->capsule.radius + largest.x)};
    volume.box.min.y -= (float)largest.z;
    sensing_run(sensing, &volume);
}

// Keeps the entities with the lowest slots, in order.
static void sensing_keep(Sensing* sensing, uint32_t slot) {
    uint32_t place = min_u(sensing->count++, sensing->capacity);
    for (; place > 0 && (uint32_t)sensing->out[place - 1].id > slot; place--) {
        if (place < sensing->capacity) {
            sensing->out[place] = sensing->out[place - 1];
        }
    }
    if (place < sensing->capacity) {
        sensing->out[place].id = pool_handle(&sensing->world->entity_pool, slot);
    }
}

static Capsule entity_capsule(const wend_world* world, uint32_t slot) {
    const BodyMetrics* metrics = progress_metrics(world, entity_progress(world, slot));
    const Vec feet = vec_from(entity_position(world, slot));
    return (Capsule){vec_raise(feet, metrics->radius), vec_raise(feet, metrics->axis_high), metrics->radius};
}

// The point of an upright capsule's axis that is nearest to a point.
static Vec axis_nearest(const Capsule* body, Vec point) {
    return (Vec){body->a.x, clamp_d(point.y, body->a.y, body->b.y), body->a.z};
}

// The first share of `way` at which `from + way * share` is `radius` long, or infinity.
static double ray_meets_ball(Vec from, Vec way, double radius) {
    const double closing = -vec_dot(from, way);
    const double outside = vec_dot(from, from) - radius * radius;
    const double discriminant = closing * closing - vec_dot(way, way) * outside;
    return closing > 0 && outside > 0 && discriminant >= 0 ? outside / (closing + sqrt(discriminant)) : INFINITY;
}

static void sensing_test_ray(Sensing* sensing, uint32_t slot) {
    const Capsule body = entity_capsule(sensing->world, slot);
    const Vec from = sensing->capsule.a;
    const Vec way = vec_sub(sensing->capsule.b, from);
    if (vec_distance(from, axis_nearest(&body, from)) <= body.radius) {
        return;
    }
    double share = ray_meets_ball((Vec){from.x - body.a.x, 0, from.z - body.a.z}, (Vec){way.x, 0, way.z}, body.radius);
    share = share <= 1 && from.y + way.y * share >= body.a.y && from.y + way.y * share <= body.b.y ? share : INFINITY;
    share = min_d(share, min_d(ray_meets_ball(vec_sub(from, body.a), way, body.radius),
                               ray_meets_ball(vec_sub(from, body.b), way, body.radius)));
    if (share < sensing->hit.fraction ||
        (share == sensing->hit.fraction && slot < sensing->slot && sensing->slot != NO_INDEX)) {
        const Vec point = vec_add_scaled(from, way, share);
        sensing->hit =
            (Hit){.point = point, .normal = vec_unit(vec_sub(point, axis_nearest(&body, point))), .fraction = share};
        sensing->slot = slot;
    }
}

static bool selection_is_sound(const wend_selection* selection) {
    return selection == NULL || RESERVED_IS_CLEAR(selection, wend_selection, NULL);
}

static Sensing sensing_of(const wend_world* world, const wend_selection* selection, wend_entity* out,
                          uint32_t capacity) {
    return (Sensing){.world = world,
                     .selection = selection != NULL ? *selection : (wend_selection){.flags = 0},
                     .slot = NO_INDEX,
                     .out = out,
                     .capacity = out != NULL ? capacity : 0};
}

bool wend_world_cast_ray(const wend_world* world, wend_vec3 from, wend_vec3 to, const wend_selection* selection,
                         wend_hit* hit, wend_entity* entity) {
    if (world == NULL || !selection_is_sound(selection) || !vec_within(vec_from(from), 1e9) ||
        !vec_within(vec_from(to), 1e9)) {
        return false;
    }
    wend_hit first = {.fraction = 1};
    const bool hits_level = wend_level_cast_ray(world->level, from, to, &first);
    Sensing sensing = sensing_of(world, selection, NULL, 0);
    sensing.test = sensing_test_ray;
    sensing.capsule = (Capsule){vec_from(from), vec_from(to), 0};
    sensing.hit.fraction = hits_level ? first.fraction : 1;
    sensing_run_along(&sensing);
    if (sensing.slot != NO_INDEX) {
        first = (wend_hit){.point = vec_round(sensing.hit.point),
                           .normal = vec_round(sensing.hit.normal),
                           .fraction = (float)sensing.hit.fraction};
    } else if (!hits_level) {
        return false;
    }
    if (hit != NULL) {
        *hit = first;
    }
    if (entity != NULL) {
        entity->id = sensing.slot != NO_INDEX ? pool_handle(&world->entity_pool, sensing.slot) : 0;
    }
    return true;
}

static double point_distance_to_segment(Vec point, Vec a, Vec b) {
    const Vec way = vec_sub(b, a);
    const double share = vec_dot(way, way) > 0 ? vec_dot(vec_sub(point, a), way) / vec_dot(way, way) : 0;
    return vec_distance(point, vec_lerp(a, b, clamp_d(share, 0, 1)));
}

// A segment comes nearest to an upright axis at one of the axis's ends, at one of its own, or where it does so in XZ.
static void sensing_test_overlap(Sensing* sensing, uint32_t slot) {
    const Capsule body = entity_capsule(sensing->world, slot);
    const Capsule* own = &sensing->capsule;
    const Vec points[3] = {own->a, own->b,
                           vec_lerp(own->a, own->b, vec2_project(vec2_xz(own->a), vec2_xz(own->b), vec2_xz(body.a)))};
    double least =
        min_d(point_distance_to_segment(body.a, own->a, own->b), point_distance_to_segment(body.b, own->a, own->b));
    for (uint32_t i = 0; i < 3; i++) {
        least = min_d(least, vec_distance(points[i], axis_nearest(&body, points[i])));
    }
    if (least < own->radius + body.radius) {
        sensing_keep(sensing, slot);
    }
}

uint32_t wend_world_overlap_capsule(const wend_world* world, wend_capsule capsule, const wend_selection* selection,
                                    wend_entity* out, uint32_t capacity) {
    if (world == NULL || !selection_is_sound(selection) || !vec_within(vec_from(capsule.a), 1e9) ||
        !vec_within(vec_from(capsule.b), 1e9) || !(capsule.radius >= 0 && capsule.radius <= 1e9F)) {
        return 0;
    }
    Sensing sensing = sensing_of(world, selection, out, capacity);
    sensing.test = sensing_test_overlap;
    sensing.capsule = (Capsule){vec_from(capsule.a), vec_from(capsule.b), capsule.radius};
    sensing_run_along(&sensing);
    return sensing.count;
}

wend_sight_def wend_sight_def_default(void) {
    return (wend_sight_def){.range = 15, .cone = 120};
}

static Vec entity_point_at(const wend_world* world, uint32_t slot, double share) {
    return vec_raise(vec_from(entity_position(world, slot)),
                     share * progress_metrics(world, entity_progress(world, slot))->headroom);
}

static bool entity_sees(const wend_world* world, uint32_t observer, uint32_t target, const wend_sight_def* sight) {
    const Vec way = vec_sub(entity_point_at(world, target, 0), entity_point_at(world, observer, 0));
    const bool is_aside = headings_apart(wend__entity_heading(world, observer), heading_of(vec2_xz(way))) >
                          (double)sight->cone / 360 * HALF_TURN;
    if (observer == target || vec_length(way) > sight->range || (is_aside && vec2_length(vec2_xz(way)) > 0)) {
        return false;
    }
    const Vec eyes = entity_point_at(world, observer, EYE_SHARE);
    Hit hit;
    return world->level == NULL ||
           !wend__cast_ray(level_shapes(world->level), eyes, entity_point_at(world, target, EYE_SHARE), &hit) ||
           !wend__cast_ray(level_shapes(world->level), eyes, entity_point_at(world, target, MIDDLE_SHARE), &hit);
}

// Finds an observer and its sight. False if either makes no sense.
static bool sensing_take_observer(Sensing* sensing, wend_entity observer, const wend_sight_def* sight) {
    sensing->sight = sight != NULL ? *sight : wend_sight_def_default();
    return wend__entity_find(sensing->world, observer, &sensing->slot, NULL) == WEND_OK &&
           RESERVED_IS_CLEAR(&sensing->sight, wend_sight_def, NULL) && sensing->sight.range >= 0 &&
           sensing->sight.cone >= 0 && sensing->sight.cone <= 360;
}

bool wend_entity_sees(const wend_world* world, wend_entity observer, wend_entity target, const wend_sight_def* sight) {
    Sensing sensing = sensing_of(world, NULL, NULL, 0);
    uint32_t slot = 0;
    return sensing_take_observer(&sensing, observer, sight) &&
           wend__entity_find(world, target, &slot, NULL) == WEND_OK &&
           entity_sees(world, sensing.slot, slot, &sensing.sight);
}

static void sensing_test_sight(Sensing* sensing, uint32_t slot) {
    if (entity_sees(sensing->world, sensing->slot, slot, &sensing->sight)) {
        sensing_keep(sensing, slot);
    }
}

uint32_t wend_entity_find_seen(const wend_world* world, wend_entity observer, const wend_sight_def* sight,
                               const wend_selection* selection, wend_entity* out, uint32_t capacity) {
    Sensing sensing = sensing_of(world, selection, out, capacity);
    if (!selection_is_sound(selection) || !sensing_take_observer(&sensing, observer, sight)) {
        return 0;
    }
    sensing.test = sensing_test_sight;
    const Volume volume = volume_of_sphere(entity_position(world, sensing.slot), sensing.sight.range);
    sensing_run(&sensing, &volume);
    return sensing.count;
}
