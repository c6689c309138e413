#include "entity/eject.h"

#include "level/ground.h"

enum {
    EJECT_DIRECTIONS = 16,
    EJECT_STRIDES = 160, // of half a radius each
    ROOMY_STRIDES = 3,   // further strides, to get clear enough to be on the navgrid
};

static bool body_touches(const BodyMetrics* metrics, Vec feet, Shapes shapes, double radius) {
    return wend__shapes_near_way(shapes, feet, feet, (Range){metrics->axis_low, metrics->axis_high}, radius);
}

static bool shapes_cover_feet(const BodyMetrics* metrics, Vec feet, Shapes shapes, Hit* top) {
    const Range heights = {feet.y + metrics->tolerance / 2, feet.y + metrics->axis_low};
    return wend__ground_beneath(shapes, vec2_xz(feet), heights, 0, top);
}

bool wend__body_is_in_way(const BodyMetrics* metrics, Vec feet, Shapes shapes) {
    Hit top;
    return body_touches(metrics, feet, shapes, metrics->radius - 5 * metrics->skin) ||
           shapes_cover_feet(metrics, feet, shapes, &top);
}

static bool place_is_free(const wend_world* world, const BodyMetrics* metrics, Vec feet, Shapes shapes) {
    return !wend__body_is_in_way(metrics, feet, shapes) &&
           !body_touches(metrics, feet, level_shapes(world->level), metrics->radius - 5 * metrics->skin);
}

// Moves half a radius in one of the directions. False if the mover could not go on, or left the ground.
static bool mover_stride(Mover* mover, const wend_world* world, const BodyMetrics* metrics, uint32_t way) {
    const Mover before = *mover;
    const Vec2 move = vec2_scale(wend__angle_direction(way * 360.0 / EJECT_DIRECTIONS), metrics->radius / 2);
    wend__mover_move(mover, world->level, metrics, move, 0, 0);
    return mover->footing == before.footing &&
           vec2_dot(vec2_xz(vec_sub(mover->feet, before.feet)), move) > 0.1 * vec2_dot(move, move);
}

// Walks in all directions by turns, so the first free place that is found is the nearest.
static bool mover_find_way_out(Mover* mover, const wend_world* world, const BodyMetrics* metrics, Shapes shapes) {
    Mover tries[EJECT_DIRECTIONS];
    uint32_t going = (1U << EJECT_DIRECTIONS) - 1;
    for (uint32_t way = 0; way < EJECT_DIRECTIONS; way++) {
        tries[way] = (Mover){mover->feet, 0, mover->footing == FOOTING_AIR ? FOOTING_AIR : FOOTING_GROUND};
    }
    for (uint32_t i = 0; i < EJECT_STRIDES * EJECT_DIRECTIONS && going != 0; i++) {
        const uint32_t way = i % EJECT_DIRECTIONS;
        Mover* trial = &tries[way];
        if ((going >> way & 1U) == 0 || !mover_stride(trial, world, metrics, way)) {
            going &= ~(1U << way);
        } else if (place_is_free(world, metrics, trial->feet, shapes)) {
            *mover = *trial;
            for (uint32_t k = 0;
                 k < ROOMY_STRIDES && body_touches(metrics, mover->feet, shapes, 2 * metrics->radius) &&
                 mover_stride(trial, world, metrics, way) && place_is_free(world, metrics, trial->feet, shapes);
                 k++) {
                *mover = *trial;
            }
            return true;
        }
    }
    return false;
}

bool wend__agent_is_solid(const wend_world* world, const Agent* agent, wend_flags flags) {
    return (flags & WEND_NOCLIP) == 0 ||
           ((flags & WEND_WAYPOINTS) != 0 &&
            (agent->progress.track == NO_INDEX || progress_navgrid(world, &agent->progress) != NULL ||
             entity_pursuit(world, agent->progress.slot) != NULL));
}

bool wend__agent_eject(const wend_world* world, Agent* agent, Shapes shapes) {
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    Mover* mover = &agent->mover;
    if (!wend__body_is_in_way(metrics, mover->feet, shapes)) {
        return false;
    }
    agent->interrupts.shove = (Vec2){0};
    Hit top;
    if (shapes_cover_feet(metrics, mover->feet, shapes, &top) && top.point.y <= mover->feet.y + metrics->step &&
        top.normal.y >= metrics->min_normal_y && place_is_free(world, metrics, top.point, shapes)) {
        *mover = (Mover){.feet = top.point, .footing = FOOTING_GROUND};
        agent->interrupts.trapped = false;
    } else {
        agent->interrupts.trapped = !mover_find_way_out(mover, world, metrics, shapes);
    }
    return true;
}
