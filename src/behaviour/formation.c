// Formations. A follower's place lies back along the path that its leader took, and as far to the side as there is
// room.
//
// Each follower records that path as breadcrumbs, with the room to either side of each crumb. Where the crumbs near its
// place are narrow, the follower drops back towards its place in single file.
#include "behaviour/behaviour.h"
#include "world/tracks.h"

// In radii: how far ahead a follower looks for a narrowing.
#define LOOK_AHEAD 6.0

// The shares of its width at which a formation begins to close to single file, and has done so.
#define ROOMY 0.9
#define CRAMPED 0.65

// Metres, beyond its radius, that the ground may be from a follower's place.
#define PLACE_SLACK 0.4

static wend_vec3 entity_facing(const wend_world* world, uint32_t slot) {
    return facing_direction(entity_body_facing(world, slot), entity_turning(world, slot), world->time);
}

// Raycasts up to `right` metres to the right of the direction `way`.
static Location step_to_side(const wend_navgrid* grid, const Pursuit* pursuit, const Location* from, Vec2 way,
                             double right) {
    // With Y up, vec2_left in XZ points to a walker's right.
    return wend__nav_raycast(grid, &(Rules){.filter = pursuit->filter}, from,
                             vec2_add_scaled(vec2_xz(from->position), vec2_left(way), right));
}

static void follower_drop_crumb(const wend_navgrid* grid, Pursuit* pursuit) {
    const Vec point = vec_from(pursuit->point);
    Vec2 way = vec2_xz(vec_from(pursuit->heading));
    if (pursuit->crumb_count > 0) {
        const Vec since = vec_sub(point, vec_from(pursuit->crumbs[0].at));
        if (vec_length(since) < (pursuit->single_file + 2 * SINGLE_FILE_GAP * grid->metrics.radius) / (CRUMBS - 2)) {
            return;
        }
        way = vec2_unit(vec2_xz(since));
    }
    Crumb crumb = {pursuit->point, {1, 1}};
    Location middle;
    for (uint32_t side = 0; side < 2; side++) {
        const double width = pursuit->widths[side];
        if (width > 0 && wend__navgrid_locate_past_doors(grid, point, RETURN_REACH, &middle)) {
            const Vec end = step_to_side(grid, pursuit, &middle, way, side == 0 ? -width : width).position;
            crumb.room[side] = (float)min_d(vec2_distance(vec2_xz(end), vec2_xz(middle.position)) / width, 1);
        }
    }
    pursuit->crumb_count = min_u(pursuit->crumb_count + 1, CRUMBS);
    memmove(pursuit->crumbs + 1, pursuit->crumbs, (pursuit->crumb_count - 1) * sizeof *pursuit->crumbs);
    pursuit->crumbs[0] = crumb;
}

// The least room, on each side, between two distances back.
static Crumb crumbs_narrowest(const Pursuit* pursuit, Range backs) {
    Crumb narrowest = {pursuit->point, {1, 1}};
    double back = 0;
    for (uint32_t i = 0; i < pursuit->crumb_count; i++) {
        const Crumb* crumb = &pursuit->crumbs[i];
        back += vec_distance(vec_from(narrowest.at), vec_from(crumb->at));
        narrowest.at = crumb->at;
        for (uint32_t side = 0; side < 2 && back >= backs.low && back <= backs.high; side++) {
            narrowest.room[side] = min_f(narrowest.room[side], crumb->room[side]);
        }
    }
    return narrowest;
}

// The point `back` metres back along the crumbs. `*beyond` is how many of those metres lie past the oldest crumb.
static Vec crumbs_point(const Pursuit* pursuit, double back, double* beyond) {
    Vec from = vec_from(pursuit->point);
    *beyond = 0;
    for (uint32_t i = 0; i < pursuit->crumb_count; i++) {
        const double length = vec_distance(from, vec_from(pursuit->crumbs[i].at));
        if (back < length) {
            return vec_lerp(from, vec_from(pursuit->crumbs[i].at), back / length);
        }
        back -= length;
        from = vec_from(pursuit->crumbs[i].at);
    }
    *beyond = back;
    return from;
}

static Vec2 crumbs_point_xz(const Pursuit* pursuit, double back) {
    double beyond = 0;
    const Vec2 point = vec2_xz(crumbs_point(pursuit, max_d(back, 0), &beyond));
    return vec2_add_scaled(point, vec2_xz(vec_from(pursuit->heading)), -beyond);
}

// A follower that avoids cannot take a place within its leader's body, and would drive the leader before it.
static double follower_least_back(const wend_world* world, const Pursuit* pursuit) {
    const double reach = progress_metrics(world, entity_progress(world, pursuit->slot))->radius +
                         progress_metrics(world, entity_progress(world, (uint32_t)pursuit->target.id))->radius;
    const double apart = SINGLE_FILE_GAP / 2 * reach;
    return entity_has_flag(world, pursuit->slot, WEND_AVOID) && fabsf(pursuit->right) < apart
               ? sqrt(apart * apart - (double)pursuit->right * pursuit->right)
               : -INFINITY;
}

bool wend__follower_update_goal(const wend_world* world, Pursuit* pursuit) {
    const wend_navgrid* grid = world_navgrid(world, pursuit->navgrid);
    const double radius = grid->metrics.radius;
    const wend_vec3 leader = wend_entity_get_position(world, pursuit->target);
    const bool marches = !vec3_equal(leader, pursuit->point);
    pursuit->point = pursuit->goal = leader;
    wend__follower_copy_orders(world, pursuit);
    if (pursuit->crumb_count == 0) {
        pursuit->heading = entity_facing(world, (uint32_t)pursuit->target.id);
    }
    follower_drop_crumb(grid, pursuit);
    const Crumb narrowest =
        crumbs_narrowest(pursuit, (Range){pursuit->behind - LOOK_AHEAD * radius, pursuit->single_file + radius});
    const double squeeze = clamp_d((ROOMY - min_f(narrowest.room[0], narrowest.room[1])) / (ROOMY - CRAMPED), 0, 1);
    const double back = max_d(pursuit->behind + squeeze * (pursuit->single_file - pursuit->behind),
                              follower_least_back(world, pursuit));
    double beyond = 0;
    Location middle;
    const Vec place = crumbs_point(pursuit, back, &beyond);
    if (!wend__navgrid_locate_past_doors(grid, place, RETURN_REACH, &middle)) {
        return true; // the search finds out how near the follower can get
    }
    // A leader may be in the middle of a jump.
    const bool has_ground = vec2_distance(vec2_xz(place), vec2_xz(middle.position)) <= radius + PLACE_SLACK &&
                            fabs(place.y - middle.position.y) <= (marches ? RETURN_REACH : radius + PLACE_SLACK);
    const Rules rules = {.filter = pursuit->filter};
    const Vec2 way =
        vec2_unit(vec2_sub(crumbs_point_xz(pursuit, back - 3 * radius), crumbs_point_xz(pursuit, back + 3 * radius)));
    middle = beyond > 0 ? wend__nav_raycast(grid, &rules, &middle, crumbs_point_xz(pursuit, back)) : middle;
    // While the leader moves, a follower drops back by standing still, and not by turning round.
    const Vec2 lead = vec2_xz(vec_sub(entity_agent(world, pursuit->slot)->mover.feet, middle.position));
    if (marches && squeeze > 0 && vec2_dot(lead, way) > 0 && vec2_dot(lead, way) <= back - pursuit->behind + radius) {
        middle = wend__nav_raycast(grid, &rules, &middle,
                                   vec2_add_scaled(vec2_xz(middle.position), way, vec2_dot(lead, way)));
    }
    pursuit->goal = vec_round(
        step_to_side(grid, pursuit, &middle, way, pursuit->right * narrowest.room[pursuit->right > 0]).position);
    return has_ground;
}

static LeaderOrders leader_orders(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    if (progress->track == NO_INDEX) {
        return (LeaderOrders){0};
    }
    const Track* root = progress_root(world, progress);
    if (track_is_errand(root)) {
        return (LeaderOrders){.errand = root->course.stop_positions.items[0], .has_errand = true};
    }
    return (LeaderOrders){
        .route = root->route, .schedule = root->schedule, .stop = progress_leg(world, progress)->stop};
}

void wend__follower_copy_orders(const wend_world* world, Pursuit* pursuit) {
    pursuit->orders = leader_orders(world, (uint32_t)pursuit->target.id);
}
