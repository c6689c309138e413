// The public calls on seats.
#include "base/error.h"
#include "collide/cast.h"
#include "outing/outing.h"
#include "world/check.h"
#include "world/members.h"
#include "world/rebake.h"
#include "world/watch.h"

// The most metres between a seat and the ground from which an NPC gets onto it.
#define SEAT_REACH 1.5

enum {
    SEAT_SIDES = 8
};

wend_seats_def wend_seats_def_default(void) {
    return (wend_seats_def){0};
}

// The ground in front of a seat is worth this many metres more than that behind it.
#define FRONT_BONUS 0.6

bool wend__seat_find_floor(const wend_navgrid* grid, const Seat* seat, uint32_t part, wend_vec3* floor) {
    const Vec point = vec_from(seat->position);
    const Vec2 front = seat->faces ? heading_direction(seat->heading) : (Vec2){0};
    double least = INFINITY;
    for (uint32_t side = 0; side <= 2 * SEAT_SIDES && least > grid->metrics.skin; side++) {
        const Vec2 way = heading_direction((uint16_t)(seat->heading + side * (2 * HALF_TURN / SEAT_SIDES)));
        const double out = side == 0 ? 0 : side <= SEAT_SIDES ? 2 * grid->metrics.radius : SEAT_REACH / 1.5;
        const Vec probe = {point.x + way.x * out, point.y + grid->metrics.step, point.z + way.z * out};
        Location found;
        if (!wend__navgrid_locate_past_doors(grid, side == 0 ? point : probe, SEAT_REACH, &found) ||
            (part != NO_INDEX
                 ? region_merged_part(grid, found.region) != part
                 : navgrid_region(grid, found.region)->part >= grid->first_tiny_part && side < 2 * SEAT_SIDES)) {
            continue;
        }
        const Vec to_floor = vec_sub(found.position, point);
        const double metres = vec_length(to_floor);
        const double cost = metres <= grid->metrics.tolerance
                                ? 0
                                : metres + FRONT_BONUS * (1 - vec2_dot(front, vec2_unit(vec2_xz(to_floor)))) / 2;
        Hit hit;
        if (cost < least && metres <= SEAT_REACH + grid->metrics.radius &&
            !wend__cast_ray(level_shapes(grid->level), vec_raise(found.position, grid->metrics.axis_high),
                            (Vec){point.x,
                                  max_d(point.y + grid->metrics.step, found.position.y + grid->metrics.axis_high),
                                  point.z},
                            &hit)) {
            least = cost;
            *floor = vec_round(wend__location_inward(grid, &found).position);
            *floor = cost == 0 ? vec_round(found.position) : *floor;
        }
    }
    return least < INFINITY;
}

static wend_status seats_check(const wend_world* world, const wend_seats_def* def, const char* label,
                               wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_seats_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (world->navgrids.count == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "%s needs a world with a navgrid", label);
    }
    if (def->place_count > WEND_MAX_SEATS || def->queue_count > WEND_MAX_SEATS ||
        world->seating.groups.count == UINT16_MAX) {
        return FAIL(error, WEND_ERROR_LIMIT,
                    "a world holds at most %d groups of seats, of at most %d places and as many in the queue",
                    UINT16_MAX, WEND_MAX_SEATS);
    }
    if (def->places == NULL || def->place_count == 0 || (def->queue == NULL && def->queue_count > 0)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s has no places, or a null queue", label);
    }
    if (!(def->patience >= 0 && def->patience <= MAX_OUTING_SECONDS)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s has a patience of %g s; it must be from 0 to %g", label,
                    (double)def->patience, (double)MAX_OUTING_SECONDS);
    }
    wend_status status = WEND_OK;
    for (const wend_seat* seat = def->places; seat < def->places + def->place_count && status == WEND_OK; seat++) {
        status = RESERVED_IS_CLEAR(seat, wend_seat, error) ? wend__check_position(seat->position, error)
                                                           : WEND_ERROR_INVALID;
        status = status == WEND_OK ? wend__check_facing(seat->facing, error) : status;
        status = status == WEND_OK ? wend__check_animation(world, seat->animation, 0, error) : status;
    }
    for (uint32_t i = 0; i < def->queue_count && status == WEND_OK; i++) {
        status = wend__check_position(def->queue[i], error);
    }
    return status;
}

// A place in the queue faces the one before it, and the first faces the first seat.
static Seat seats_take_place(const wend_seats_def* def, uint32_t index) {
    if (index < def->place_count) {
        const wend_seat* seat = &def->places[index];
        return (Seat){.position = seat->position,
                      .heading = heading_of(vec2_xz(vec_from(seat->facing))),
                      .animation = (uint16_t)seat->animation.id,
                      .faces = seat->facing.x != 0 || seat->facing.z != 0};
    }
    const wend_vec3* place = &def->queue[index - def->place_count];
    const Vec2 way =
        vec2_xz(vec_sub(vec_from(place > def->queue ? place[-1] : def->places[0].position), vec_from(*place)));
    return (Seat){.position = *place, .heading = heading_of(way), .faces = vec2_length(way) > 0};
}

// Puts a group's places after the world's, and finds its entrance: the front of its queue, or else its first seat's
// floor.
static wend_status seats_lay_out(wend_world* world, const wend_seats_def* def, const char* label, wend_vec3* entrance,
                                 wend_error* error) {
    Seat* places = world->seating.places.items + world->seating.places.count;
    const wend_navgrid* grid = world_navgrid(world, 0);
    for (uint32_t i = 0; i < def->place_count + def->queue_count; i++) {
        places[i] = seats_take_place(def, i);
        wend_vec3 floor = {0};
        if (!world_rebake_at_stop(world, places[i].position)) {
            return FAIL_MEMORY(error);
        }
        if (!wend__seat_find_floor(grid, &places[i], NO_INDEX, &floor)) {
            return FAIL(error, WEND_ERROR_NO_PATH, "%s, %s %u: no walkable ground within %g m of (%g, %g, %g)", label,
                        i < def->place_count ? "place" : "queue place", i < def->place_count ? i : i - def->place_count,
                        SEAT_REACH, XYZ(places[i].position));
        }
        *entrance = i == 0 || i == def->place_count ? floor : *entrance;
    }
    return WEND_OK;
}

wend_status wend_seats_create(wend_world* world, const wend_seats_def* def, wend_seats* seats, wend_error* error) {
    if (seats != NULL) {
        *seats = (wend_seats){0};
    }
    if (world == NULL || def == NULL || seats == NULL) {
        return FAIL_NULL(error);
    }
    const Label label = wend__label_of("group of seats", def->name);
    wend_status status = seats_check(world, def, label.text, error);
    if (status != WEND_OK) {
        return status;
    }
    Seating* seating = &world->seating;
    if (!ARRAY_RESERVE_MORE(&world->allocator, seating->places, def->place_count + def->queue_count) ||
        !ARRAY_RESERVE_MORE(&world->allocator, seating->groups, 1) ||
        !ARRAY_RESERVE_MORE(&world->allocator, seating->entrances, 1) || !wend__world_need_entity_links(world) ||
        !watch_reserve(world)) {
        return FAIL_MEMORY(error);
    }
    status = seats_lay_out(world, def, label.text, &seating->entrances.items[seating->entrances.count], error);
    if (status == WEND_OK) {
        seating->groups.items[seating->groups.count++] = (SeatGroup){.first = seating->places.count,
                                                                     .place_count = def->place_count,
                                                                     .queue_count = def->queue_count,
                                                                     .patience = def->patience};
        seating->places.count += def->place_count + def->queue_count;
        seats->id = ++seating->entrances.count;
    }
    return status;
}

wend_entity wend_seats_get_holder(const wend_world* world, wend_seats seats, uint32_t place) {
    if (world == NULL || seats.id == 0 || seats.id > world->seating.groups.count ||
        place >= world->seating.groups.items[seats.id - 1].place_count) {
        return (wend_entity){0};
    }
    for (uint32_t i = 0; i < world->seating.outings.count; i++) {
        const Outing* outing = &world->seating.outings.items[i];
        if (outing_holds_seat(outing) && outing->place == world->seating.groups.items[seats.id - 1].first + place) {
            return (wend_entity){pool_handle(&world->entity_pool, outing->slot)};
        }
    }
    return (wend_entity){0};
}
