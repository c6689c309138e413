// Every clause of "complete", at its limit, for random angles, offsets, bodies and cells.
#include "support/runner.h"
#include "support/scene.h"

#include <stdio.h>

// The narrowest way that is promised.
static double promised_width(const Scene* scene) {
    return (2 + 1 / 3.0) * scene->body.radius;
}

static double promised_headroom(const Scene* scene) {
    return headroom(&scene->body) + scene->body.radius / 3;
}

// A level sheet, or a slab of some thickness under it.
static void add_slab(Scene* scene, double from_x, double to_x, double y, double width, double thickness) {
    const double half = width / 2;
    if (thickness > 0) {
        add_block(scene, xyz(from_x, y - thickness, -half), xyz(to_x, y, half));
    } else {
        add_quad(scene, xyz(from_x, y, -half), xyz(to_x, y, -half), xyz(to_x, y, half), xyz(from_x, y, half));
    }
}

// Walls on both sides of a way along X.
static void add_flanks(Scene* scene, double from_x, double to_x, double width, double top) {
    add_block(scene, xyz(from_x, -1, width / 2), xyz(to_x, top, 4 * width));
    add_block(scene, xyz(from_x, -1, -4 * width), xyz(to_x, top, -width / 2));
}

// Requires good paths both ways, which a colliding player can follow, and says what lay between if there is none.
static void check_places_join(Scene* scene, wend_vec3 a, wend_vec3 b, const char* between) {
    if (scene_path(scene, a, b).status != WEND_PATH_OK) {
        fail_msg("no path over %s", between);
    }
    for (int back = 0; back < 2; back++) {
        const wend_path path = good_path(scene, back ? b : a, back ? a : b);
        Runner runner = runner_start(scene->level, scene->body, path.waypoints[0]);
        runner_follow(&runner, &path, 10 * scene->body.radius, 1.0 / 30);
        runner_end(&runner);
    }
}

// The same between a landing before x = 0 and one after `run`.
static void check_landings_join(Scene* scene, double run, double rise, const char* between) {
    const double width = promised_width(scene);
    add_slab(scene, -3 * width, 0, 0, 3 * width, 0.1);
    add_slab(scene, run, run + 3 * width, rise, 3 * width, 0.1);
    scene_bake(scene);
    const wend_vec3 bottom = at(scene, -2 * width, 0, draw(scene, -0.8, 0.8) * width);
    const wend_vec3 top = at(scene, run + 2 * width, rise, draw(scene, -0.8, 0.8) * width);
    check_places_join(scene, bottom, top, between);
}

static void the_narrowest_and_lowest_gap_is_found(Scene* scene) {
    scene_draw_body(scene);
    const double width = promised_width(scene);
    const double run = draw_chance(scene, 0.3) ? 0.01 : draw(scene, 0.1, 20) * width;
    const double ceiling = promised_headroom(scene);
    add_slab(scene, 0, run, 0, 3 * width, 1);
    add_flanks(scene, 0, run, width, ceiling);
    add_slab(scene, 0, run, ceiling, 3 * width, 0);
    check_landings_join(scene, run, 0, "a gap");
}

static void the_narrowest_and_lowest_deck_is_found(Scene* scene) {
    scene_draw_body(scene);
    const double width = promised_width(scene);
    const double run = draw(scene, 1, 20) * width;
    add_slab(scene, 0, run, 0, width, draw_chance(scene, 0.5) ? 0 : 0.3);
    add_slab(scene, 0, run, promised_headroom(scene), 3 * width, 0);
    check_landings_join(scene, run, 0, "a deck");
}

static void a_ledge_between_a_wall_and_a_drop_is_found(Scene* scene) {
    scene_draw_body(scene);
    const double width = promised_width(scene);
    const double run = draw(scene, 1, 20) * width;
    add_slab(scene, 0, run, 0, width, 0.3);
    add_block(scene, xyz(0, -1, width / 2), xyz(run, 4, 2 * width));
    check_landings_join(scene, run, 0, "a ledge");
}

// A corridor, or a deck, that turns by any angle up to a right angle and back, in a block that fills the rest.
static void a_narrow_way_round_bends_is_found(Scene* scene) {
    scene_draw_body(scene);
    const double width = promised_width(scene);
    const double turn = (draw_chance(scene, 0.5) ? 90 : draw(scene, 5, 90)) * DEGREE;
    const double length = draw(scene, 1.2, 4) * width;
    const double mitre = width / 2 * tan(turn / 2);
    const double xs[] = {0, 2 * width, 2 * width + length * cos(turn), 4 * width + length * cos(turn)};
    const double zs[] = {-length * sin(turn) / 2, length * sin(turn) / 2};
    const bool walled = draw_chance(scene, 0.6);
    for (uint32_t i = 0; i < 3; i++) {
        wend_vec3 rims[2][2]; // by side, and by end
        for (uint32_t k = 0; k < 4; k++) {
            const uint32_t end = i + k % 2;
            const double side = k < 2 ? -1 : 1;
            rims[k / 2][k % 2] = xyz(xs[end] - (end % 3 != 0 ? side * mitre : 0), 0, zs[end / 2] + side * width / 2);
        }
        add_quad(scene, rims[0][0], rims[0][1], rims[1][1], rims[1][0]);
        for (uint32_t side = 0; side < 2 && walled; side++) {
            const wend_vec3 up = xyz(0, promised_headroom(scene), 0);
            add_quad(scene, rims[side][0], rims[side][1], plus(rims[side][1], up), plus(rims[side][0], up));
        }
    }
    add_slab(scene, -3 * width, 0, 0, 6 * width, 0.1);
    add_slab(scene, xs[3], xs[3] + 3 * width, 0, 6 * width, 0.1);
    scene_bake(scene);
    good_path(scene, at(scene, -2 * width, 0, 0), at(scene, xs[3] + 2 * width, 0, 0));
}

static void a_gap_between_two_corners_is_found(Scene* scene) {
    scene_draw_body(scene);
    const double width = promised_width(scene);
    const double slant = draw(scene, 0, 80) * DEGREE;
    const wend_vec3 corner = xyz(width / 2 * sin(slant), 0, width / 2 * cos(slant));
    add_slab(scene, -width, width, 0, 5 * width, 0.1);
    add_block(scene, corner, xyz(width, 4, 3 * width));
    add_block(scene, xyz(-width, 0, -3 * width), xyz(-corner.x, 4, -corner.z));
    add_slab(scene, -4 * width, -width, 0, 5 * width, 0.1);
    add_slab(scene, width, 4 * width, 0, 5 * width, 0.1);
    scene_bake(scene);
    good_path(scene, at(scene, -3 * width, 0, width), at(scene, 3 * width, 0, -width));
}

static void a_gap_narrower_than_the_body_is_never_found(Scene* scene) {
    scene_draw_body(scene);
    const double width = 2 * scene->body.radius - 0.005;
    add_floor(scene, 4 * width, 3 * width);
    add_flanks(scene, 0, draw(scene, 0.01, 2) * width, width, 4);
    scene_bake(scene);
    assert_no_path(scene, at(scene, -2 * width, 0, 0), at(scene, 3 * width, 0, 0), "unreachable");
}

typedef enum Sides {
    SIDES_WIDE,
    SIDES_WALLED, // this and the next are of the narrowest promised width
    SIDES_OPEN
} Sides;

// Its treads are solid, thin boards or bare sheets.
static void check_flight(Scene* scene, Sides sides, double riser, double pitch) {
    const double tread = riser / tan(pitch * DEGREE);
    const double width = promised_width(scene) * (sides == SIDES_WIDE ? 3 : 1);
    const double thickness = (double[]){2 * riser, riser / 5, 0}[random_below(&scene->seed, 3)];
    const int count = 4 + (int)ceil(3 * scene->body.step / riser);
    for (int i = 0; i < count; i++) {
        add_slab(scene, i * tread, (i + 1) * tread, (i + 1) * riser, width, thickness);
    }
    if (sides == SIDES_WALLED) {
        add_flanks(scene, 0, count * tread, width, count * riser + 3);
    }
    char flight[128];
    (void)snprintf(flight, sizeof flight, "risers of %.3f, treads of %.3f (%.1f degrees), %.3f thick", riser, tread,
                   pitch, thickness);
    check_landings_join(scene, count * tread, count * riser, flight);
}

// Draws a body, and for half of the bodies a stair slope, up to the steepest that is promised. Returns the limit.
static double draw_stair_body(Scene* scene) {
    scene_draw_body(scene);
    wend_body* body = &scene->body;
    const double cosine = body->radius / (body->radius + body->step - body->ground_tolerance);
    const double steepest = acos(cosine) / DEGREE;
    body->stair_slope = draw_chance(scene, 0.5) ? 0 : (float)fmin(draw(scene, 25, 70), fmin(steepest, 60));
    return body->stair_slope > 0 ? body->stair_slope : body->slope;
}

// Half of the draws are at the limit.
static double draw_up_to(Scene* scene, double least_share, double limit) {
    return limit * (draw_chance(scene, 0.5) ? 1 : draw(scene, least_share, 1));
}

static void check_stairs(Scene* scene, Sides sides) {
    const double pitch = draw_up_to(scene, 0.4, draw_stair_body(scene));
    check_flight(scene, sides, draw_up_to(scene, 0.1, scene->body.step), pitch);
}

static void house_and_attic_stairs_are_climbed(Scene* scene) {
    scene->body.stair_slope = 60;
    check_flight(scene, (Sides)random_below(&scene->seed, 3), draw(scene, 0.18, 0.26), fmin(draw(scene, 50, 63), 60));
}

// The ceiling is parallel to the line of the nosings, or is a floor with a stairwell in it. Either leaves the promised
// headroom, and no more, to a capsule whose feet are on that line.
static void narrow_stairs_under_a_low_ceiling_are_climbed(Scene* scene) {
    const double pitch = draw_up_to(scene, 0.4, draw_stair_body(scene));
    const double riser = draw_up_to(scene, 0.2, scene->body.step);
    const double gradient = tan(pitch * DEGREE);
    const double tread = riser / gradient;
    const double half = promised_width(scene);
    const double over_foot = promised_headroom(scene) + scene->body.radius * (1 / cos(pitch * DEGREE) - 1);
    const double run = tread * (draw_chance(scene, 0.5) ? draw(scene, 1, 4) : 8 + 3 * scene->body.step / riser);
    const double top = over_foot + run * gradient;
    if (draw_chance(scene, 0.5)) {
        add_quad(scene, xyz(-tread, over_foot, -half), xyz(-tread, over_foot, half), xyz(run - tread, top, half),
                 xyz(run - tread, top, -half));
    } else {
        add_slab(scene, -4 * half, run - tread, top + 0.2, 2 * half, 0.2);
    }
    check_flight(scene, draw_chance(scene, 0.5) ? SIDES_WALLED : SIDES_OPEN, riser, pitch);
}

// A level polygon, as a sheet or with some thickness under it.
static void add_tread(Scene* scene, const wend_vec3 corners[4], double thickness) {
    wend_vec3 points[8];
    for (int i = 0; i < 8; i++) {
        points[i] = plus(corners[i % 4], xyz(0, i < 4 ? 0 : -thickness, 0));
    }
    if (thickness > 0) {
        add_convex(scene, points, 8);
    } else {
        add_quad(scene, corners[0], corners[1], corners[2], corners[3]);
    }
}

// Where a line from the newel, which is at the origin, meets the outside of a square turn. At 0 degrees it is -Z, and
// at 90 it is +X.
static wend_vec3 turn_rim(double width, double degrees, double y) {
    const double x = sin(degrees * DEGREE);
    const double z = -cos(degrees * DEGREE);
    return xyz(width * x / fmax(x, -z), y, width * z / fmax(x, -z));
}

// A flight along +X, a square turn of some treads, and a flight along +Z. One tread in the turn makes it a landing.
static void check_turning_stairs(Scene* scene, int winders, double riser, double pitch) {
    const double width = promised_width(scene);
    const double tread = riser / tan(pitch * DEGREE);
    const double thickness = (double[]){2 * riser, riser / 5, 0}[random_below(&scene->seed, 3)];
    const int count = 2 + (int)ceil(2 * scene->body.step / riser);
    const double top = (2 * count + winders + 1) * riser;
    for (int i = 0; i <= count; i++) {
        const double from = i * tread;
        const double to = from + (i < count ? tread : 2 * width);
        const double low = (count - i) * riser;
        const double high = (count + winders + 1 + i) * riser;
        add_tread(scene,
                  (wend_vec3[]){xyz(-to, low, 0), xyz(-from, low, 0), xyz(-from, low, -width), xyz(-to, low, -width)},
                  thickness);
        add_tread(scene,
                  (wend_vec3[]){xyz(0, high, from), xyz(0, high, to), xyz(width, high, to), xyz(width, high, from)},
                  thickness);
    }
    for (int i = 0; i < winders; i++) {
        const double y = (count + 1 + i) * riser;
        add_tread(scene,
                  (wend_vec3[]){xyz(0, y, 0), turn_rim(width, 90.0 * i / winders, y),
                                turn_rim(width, 90.0 * (i + 0.5) / winders, y),
                                turn_rim(width, 90.0 * (i + 1) / winders, y)},
                  thickness);
    }
    const double length = count * tread + 2 * width;
    const bool inner_wall = draw_chance(scene, 0.6);
    if (inner_wall) {
        add_block(scene, xyz(-length, -1, 0), xyz(0, top + 3, length));
    }
    if (draw_chance(scene, 0.6)) {
        add_block(scene, xyz(-length, -1, -width - 0.1), xyz(width, top + 3, -width));
        add_block(scene, xyz(width, -1, -width), xyz(width + 0.1, top + 3, length));
    }
    scene_bake(scene);
    char stairs[128];
    (void)snprintf(stairs, sizeof stairs, "%d treads in the turn, risers of %.3f at %.1f degrees, %.3f thick, %s",
                   winders, riser, pitch, thickness, inner_wall ? "round a wall" : "round a well");
    check_places_join(scene, at(scene, width - length, 0, -width / 2), at(scene, width / 2, top, length - width),
                      stairs);
}

// The riser at which a turn of some treads has a pitch, along the middle of the way.
static double riser_of_turn(const Scene* scene, int treads, double pitch) {
    return promised_width(scene) * sin(45 * DEGREE / treads) * tan(pitch * DEGREE);
}

// So small a landing is itself a tread, and may be no steeper than the stair slope.
static void narrow_stairs_with_a_landing_that_turns_are_climbed(Scene* scene) {
    const double limit = draw_stair_body(scene);
    const double pitch = draw_up_to(scene, 0.4, limit);
    const double riser = draw_up_to(scene, 0.2, 0.75 * scene->body.step);
    check_turning_stairs(scene, 1, fmin(riser, riser_of_turn(scene, 1, limit)), pitch);
}

// The winders are as steep as the flights, along the middle of the way.
static void narrow_stairs_with_winders_are_climbed(Scene* scene) {
    const double pitch = draw_up_to(scene, 0.5, draw_stair_body(scene));
    const int winders = 2 + (int)random_below(&scene->seed, 3);
    check_turning_stairs(scene, winders, fmin(riser_of_turn(scene, winders, pitch), 0.75 * scene->body.step), pitch);
}

static void wide_stairs_are_climbed(Scene* scene) {
    check_stairs(scene, SIDES_WIDE);
}

static void narrow_stairs_between_walls_are_climbed(Scene* scene) {
    check_stairs(scene, SIDES_WALLED);
}

static void narrow_stairs_between_drops_are_climbed(Scene* scene) {
    check_stairs(scene, SIDES_OPEN);
}

static void narrow_stairs_with_several_treads_to_a_cell_are_climbed(Scene* scene) {
    scene->body = (wend_body){.radius = 1, .height = 2.6F, .step = 0.6F, .slope = 45, .ground_tolerance = 0.05F};
    scene->cell = 0.5F;
    check_flight(scene, SIDES_OPEN, draw(scene, 0.15, 0.3), 45);
}

// Whatever the stair slope is.
static void a_narrow_ramp_at_the_slope_is_climbed(Scene* scene) {
    draw_stair_body(scene);
    const double width = promised_width(scene);
    const double run = draw(scene, 1, 6) * width;
    const double rise = run * tan(scene->body.slope * DEGREE);
    if (draw_chance(scene, 0.5)) {
        add_ramp(scene, xyz(0, 0, 0), run, rise, width);
    } else {
        add_quad(scene, xyz(0, 0, -width / 2), xyz(0, 0, width / 2), xyz(run, rise, width / 2),
                 xyz(run, rise, -width / 2));
    }
    const bool walled = draw_chance(scene, 0.5);
    if (walled) {
        add_flanks(scene, 0, run, width, rise + 3);
    }
    check_landings_join(scene, run, rise, walled ? "a ramp between walls" : "a ramp between drops");
}

// A ramp under a parallel ceiling, in planks that have cracks between them.
static void a_low_ramp_of_planks_is_climbed(Scene* scene) {
    const double crack = scene_draw_body(scene) * draw(scene, 0, 0.99);
    const double slope = scene->body.slope * draw(scene, 0.1, 1) * DEGREE;
    const double pitch = crack + draw(scene, 1, 4) * scene->body.radius;
    const double ceiling = promised_headroom(scene) + scene->body.radius * (1 / cos(slope) - 1);
    const double half = promised_width(scene) / 2;
    for (int i = 0; i <= 6; i++) {
        const double from = i < 6 ? i * pitch + crack : 0;
        const double to = i < 6 ? (i + 1) * pitch : 6 * pitch;
        const double lift = i < 6 ? 0 : ceiling;
        add_quad(scene, xyz(from, from * tan(slope) + lift, -half), xyz(from, from * tan(slope) + lift, half),
                 xyz(to, to * tan(slope) + lift, half), xyz(to, to * tan(slope) + lift, -half));
    }
    char ramp[128];
    (void)snprintf(ramp, sizeof ramp, "cracks of %.3f every %.3f at %.1f degrees", crack, pitch, slope / DEGREE);
    check_landings_join(scene, 6 * pitch, 6 * pitch * tan(slope), ramp);
}

// In these trials a cell of the ramp rises by more than the step, so the feet follow the planks.
static void a_wide_body_climbs_steep_planks(Scene* scene) {
    in_trials(scene, a_low_ramp_of_planks_is_climbed, 681, 725);
}

// A column falls in a crack, where the upper rim is further above the ramp than the ceiling has to spare.
static void a_crack_in_a_steep_ramp_takes_no_headroom(Scene* scene) {
    in_trials(scene, a_low_ramp_of_planks_is_climbed, 7883);
}

static void a_crack_along_the_narrowest_deck_is_ground(Scene* scene) {
    const double crack = scene_draw_body(scene) * draw(scene, 0.05, 0.99);
    const double half = promised_width(scene) / 2;
    const double middle = draw(scene, -0.5, 0.5) * half;
    add_block(scene, xyz(0, -0.1, -half), xyz(20 * half, 0, middle - crack / 2));
    add_block(scene, xyz(0, -0.1, middle + crack / 2), xyz(20 * half, 0, half));
    check_landings_join(scene, 20 * half, 0, "two planks side by side");
}

// A chamfer is steeper than the slope, and so is no support: but it is no more than a riser's worth of height.
static void bevelled_stairs_are_climbed(Scene* scene) {
    const double cell = scene_draw_body(scene);
    const double riser = scene->body.step * draw(scene, 0.4, 1);
    const double bevel = fmin(draw(scene, 0.1, 0.95) * cell, riser / 2.5);
    const double tread = riser / tan(scene->body.slope * draw(scene, 0.5, 1) * DEGREE);
    const double half = 1.5 * promised_width(scene);
    for (int i = 0; i < 5; i++) {
        const double x = i * tread;
        const double y = (i + 1) * riser;
        wend_vec3 points[10];
        for (int side = 0; side < 2; side++) {
            const double z = side ? half : -half;
            const wend_vec3 profile[] = {xyz(x, -1, z), xyz(x, y - 2 * bevel, z), xyz(x + bevel, y, z),
                                         xyz(x + tread, y, z), xyz(x + tread, -1, z)};
            memcpy(points + 5 * side, profile, sizeof profile);
        }
        add_convex(scene, points, 10);
    }
    char flight[128];
    (void)snprintf(flight, sizeof flight, "risers of %.3f, treads of %.3f, bevels of %.3f", riser, tread, bevel);
    check_landings_join(scene, 5 * tread, 5 * riser, flight);
}

// The flight runs along the grid, and the capsule clears its nosings only with the feet almost on their line.
static void full_steps_at_the_steepest_pitch_are_climbed(Scene* scene) {
    in_trials(scene, wide_stairs_are_climbed, 349);
}

// The nosing is bevelled, or is as high as the capsule's round end, three treads up.
static void a_player_whose_side_meets_a_nosing_climbs_on(Scene* scene) {
    in_trials(scene, bevelled_stairs_are_climbed, 851);
    in_trials(scene, narrow_stairs_with_winders_are_climbed, 1107);
}

static void cracks_across_the_narrowest_deck_are_ground(Scene* scene) {
    const double crack = scene_draw_body(scene) * draw(scene, 0.05, 0.99);
    const double width = promised_width(scene);
    const double pitch = crack + draw(scene, 0.5, 4) * scene->body.radius;
    const double thickness = draw_chance(scene, 0.5) ? 0 : 0.1;
    for (int i = 0; i < 8; i++) {
        add_slab(scene, i * pitch + crack, (i + 1) * pitch, 0, width, thickness);
    }
    char planks[128];
    (void)snprintf(planks, sizeof planks, "cracks of %.3f every %.3f", crack, pitch);
    check_landings_join(scene, 8 * pitch + crack, 0, planks);
}

// Not only is there a way over the flagstones: no crack, and no crossing of two, bends a path.
static void crossing_cracks_are_ground(Scene* scene) {
    const double crack = scene_draw_body(scene) * draw(scene, 0.05, 0.99);
    const double pitch = draw(scene, 2, 5) * scene->body.radius;
    for (int i = 0; i < 36; i++) {
        const int row = i / 6;
        const wend_vec3 corner = xyz((i % 6) * pitch, -0.1, row * pitch);
        add_block(scene, corner, plus(corner, xyz(pitch - crack, 0.1, pitch - crack)));
    }
    scene_bake(scene);
    for (int i = 0; i < 20; i++) {
        const wend_vec3 from = at(scene, draw(scene, 1.2, 4.7) * pitch, 0, draw(scene, 1.2, 4.7) * pitch);
        const wend_vec3 to = at(scene, draw(scene, 1.2, 4.7) * pitch, 0, draw(scene, 1.2, 4.7) * pitch);
        if (!wend_navgrid_walk_straight(scene->navgrid, from, to, NULL)) {
            fail_msg("cracks of %.3f every %.3f stop a straight walk", crack, pitch);
        }
        good_path(scene, from, to);
    }
}

// The face is wide, so that a path could zigzag up it.
static void small_steps_never_add_up_to_a_steep_face(Scene* scene) {
    const double limit = draw_stair_body(scene);
    const double riser = scene->body.step * draw(scene, 0.05, 1);
    const double pitch = draw(scene, limit + 8, draw_chance(scene, 0.5) ? limit + 12 : 85);
    const double tread = riser / tan(pitch * DEGREE);
    const double width = promised_width(scene);
    const int count = (int)ceil(10 * scene->body.step / riser);
    add_slab(scene, -3 * width, 0, 0, 8 * width, 1);
    add_stairs(scene, xyz(0, 0, 0), count, tread, riser, 8 * width);
    add_slab(scene, count * tread, count * tread + 3 * width, count * riser, 8 * width, 1);
    scene_bake(scene);
    const wend_vec3 top = at(scene, count * tread + 2 * width, count * riser, 0);
    if (scene_path(scene, at(scene, -2 * width, 0, 0), top).status != WEND_PATH_UNREACHABLE) {
        fail_msg("risers of %.3f at a pitch of %.1f degrees are climbed", riser, pitch);
    }
}

// A square pit, barely deeper than the step or bottomless, in a square floor.
static void paths_keep_the_radius_from_drops(Scene* scene) {
    const double cell = scene_draw_body(scene);
    const double radius = scene->body.radius;
    const double pit = draw(scene, 0.8 * cell, 4 * radius);
    const double rim = pit + 6 * radius;
    for (int side = 0; side < 4; side++) {
        const wend_vec3 center = yawed(xyz((pit + rim) / 2, -1, 0), 90 * side);
        add_turned_box(scene, center, xyz(rim - pit, 2, 2 * rim), 90 * side);
    }
    if (draw_chance(scene, 0.5)) {
        add_slab(scene, -2 * rim, 2 * rim, -scene->body.step - 0.03, 4 * rim, 1);
    }
    scene_bake(scene);
    for (int trial = 0; trial < 10; trial++) {
        const wend_vec3 end = yawed(xyz(pit + 3 * radius, 0, draw(scene, -pit, pit)), 90 * trial);
        const wend_path path = good_path(scene, at(scene, end.x, 0, end.z), at(scene, -end.x, 0, -end.z));
        for (uint32_t i = 0; i < 50 * (path.waypoint_count - 1); i++) {
            const wend_vec3* leg = path.waypoints + i / 50;
            const wend_vec3 feet = in_scene(scene, lerp(leg[0], leg[1], (i % 50) / 50.0));
            const double from_pit = hypot(fmax(fabsf(feet.x) - pit, 0), fmax(fabsf(feet.z) - pit, 0));
            assert_between(from_pit, radius - 0.01, INFINITY);
        }
        wend_place place;
        const wend_vec3 brink = yawed(xyz(rim - 0.01, 0.05, draw(scene, -pit, pit)), 90 * trial);
        assert_true(wend_navgrid_nearest(scene->navgrid, at(scene, brink.x, brink.y, brink.z), 3, &place));
        const wend_vec3 feet = in_scene(scene, place.position);
        if (feet.y > -0.1) {
            assert_between(rim - fmaxf(fabsf(feet.x), fabsf(feet.z)), radius - 0.01, INFINITY);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(the_narrowest_and_lowest_gap_is_found, 40),
        trial_test(the_narrowest_and_lowest_deck_is_found, 40),
        trial_test(a_ledge_between_a_wall_and_a_drop_is_found, 40),
        trial_test(a_narrow_way_round_bends_is_found, 60),
        trial_test(a_gap_between_two_corners_is_found, 60),
        trial_test(a_gap_narrower_than_the_body_is_never_found, 20),
        trial_test(wide_stairs_are_climbed, 40),
        trial_test(narrow_stairs_between_walls_are_climbed, 40),
        trial_test(narrow_stairs_between_drops_are_climbed, 40),
        trial_test(narrow_stairs_with_several_treads_to_a_cell_are_climbed, 60),
        trial_test(house_and_attic_stairs_are_climbed, 30),
        trial_test(narrow_stairs_under_a_low_ceiling_are_climbed, 40),
        trial_test(narrow_stairs_with_a_landing_that_turns_are_climbed, 480),
        trial_test(narrow_stairs_with_winders_are_climbed, 180),
        trial_test(a_narrow_ramp_at_the_slope_is_climbed, 40),
        trial_test(a_low_ramp_of_planks_is_climbed, 40),
        trial_test(a_wide_body_climbs_steep_planks, 1),
        trial_test(a_crack_in_a_steep_ramp_takes_no_headroom, 1),
        trial_test(a_crack_along_the_narrowest_deck_is_ground, 40),
        trial_test(bevelled_stairs_are_climbed, 40),
        trial_test(full_steps_at_the_steepest_pitch_are_climbed, 1),
        trial_test(a_player_whose_side_meets_a_nosing_climbs_on, 1),
        trial_test(cracks_across_the_narrowest_deck_are_ground, 40),
        trial_test(crossing_cracks_are_ground, 20),
        trial_test(small_steps_never_add_up_to_a_steep_face, 100),
        trial_test(paths_keep_the_radius_from_drops, 20),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
