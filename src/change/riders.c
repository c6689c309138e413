// Giving each NPC that boards a platform a place of its own.
//
// The places are a lattice over the deck's floor. A rider takes the first that is clear of the other riders and that it
// can ride at. On a full deck it takes the one with the most room. No time depends on a place, so the clock needs none.
#include "change/decks.h"
#include "entity/mode.h"
#include "live/live.h"
#include "move/fast.h"
#include "observe/observe.h"

enum {
    MAX_PLACES_A_SIDE = 16
};

// In radii: how far apart two places are.
#define PLACE_PITCH 2.1

// The ride that an entity is on. False if it is on none. `transit` gets its link.
static bool entity_find_ride(const wend_world* world, uint32_t slot, Transit* transit, Ride* ride) {
    const Progress* progress = entity_progress(world, slot);
    if (entity_group(world, slot) == GROUP_FAST) {
        const Leg* leg = progress_leg(world, progress);
        if (leg->kind != LEG_RIDE || leg_is_invalid(leg)) {
            return false;
        }
        *transit =
            leg_transit(leg, entity_routine(world, slot), wend__clock_get_state(world, progress, world->time).wait_end);
    } else {
        const Leg* leg = agent_link_leg(world, entity_agent(world, slot));
        *transit = leg != NULL ? leg_transit(leg, entity_routine(world, slot), progress->wait_end)
                               : entity_agent(world, slot)->interrupts.transit;
    }
    return transit_arc(world, slot, transit, ride).ride != NULL;
}

// Makes the world's `found` the slots of all the riders, in order.
static void world_list_riders(wend_world* world) {
    Indices* riders = &world->found;
    Transit transit;
    Ride ride;
    riders->count = 0;
    for (uint32_t i = 0; i < world->watched.count; i++) {
        const uint32_t slot = world->watched.items[i];
        if (entity_group(world, slot) == GROUP_FAST && entity_find_ride(world, slot, &transit, &ride)) {
            riders->items[riders->count++] = slot;
        }
    }
    const Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = 0; (row = group_next_awake(world, GROUP_WALKERS, row, walkers->count)) < walkers->count;
         row++) {
        if (entity_find_ride(world, walkers->items[row].progress.slot, &transit, &ride)) {
            riders->items[riders->count++] = walkers->items[row].progress.slot;
        }
    }
    WEND_ASSERT(riders->count <= riders->capacity);
    riders->count = wend__sort_unique(riders->items, riders->count);
}

// Makes the world's `members` the riders that have a place on a platform.
static void platform_list_placed(wend_world* world, const Platform* platform) {
    world->members.count = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const uint32_t slot = world->found.items[i];
        Transit transit;
        Ride ride;
        if (world->traits.items[slot].has_place && entity_find_ride(world, slot, &transit, &ride) &&
            ride.platform == platform) {
            world->members.items[world->members.count++] = slot;
        }
    }
}

// The metres from a ride's place to the nearest body of the `members`. It stops looking below `least`.
static double ride_room(const wend_world* world, const Ride* ride, double least) {
    const Vec place = platform_place(ride->platform, ride->place);
    double room = INFINITY;
    for (uint32_t i = 0; i < world->members.count && room > least; i++) {
        const uint32_t slot = world->members.items[i];
        room = min_d(room, vec_distance(place, platform_place(ride->platform, world->traits.items[slot].place)) -
                               progress_metrics(world, entity_progress(world, slot))->radius);
    }
    return room;
}

static uint32_t lattice_count(double half, double radius) {
    return (uint32_t)clamp_d(2 * (half - radius) / (PLACE_PITCH * radius) + 1, 1, MAX_PLACES_A_SIDE);
}

static int8_t lattice_share(uint32_t index, uint32_t count, double half, double radius) {
    const double pitch = count > 1 ? min_d(2 * (half - radius) / (count - 1), 2 * PLACE_PITCH * radius) : 0;
    return (int8_t)(count > 1 ? floor_i((index - (count - 1) / 2.0) * pitch / half * INT8_MAX + 0.5) : 0);
}

static bool ride_meets_door(const Ride* ride, const Prop* door, const BodyMetrics* metrics) {
    const LinkArc arc = {.kind = WEND_LINK_RIDE, .ride = ride};
    return wend__link_arc_is_near(&arc, 0, level_shapes(door->placed), metrics_door_axis(metrics),
                                  metrics_way_radius(metrics));
}

// A ride's link edge knows only the doors that a rider in the deck's middle meets. So a place must keep clear of every
// other door, even an open one, which may shut during the ride.
static bool ride_keeps_clear_of_doors(const Ride* ride, const Props* props, const BodyMetrics* metrics) {
    wend_bounds room = bounds_grow(props->items.items[ride->platform->shaft].bounds, 4 * metrics->radius);
    room.max.y += (float)metrics->headroom;
    Ride in_middle = *ride;
    in_middle.place = (DeckPlace){0};
    for (uint32_t i = 0; i < props->door_slots.count; i++) {
        const Prop* door = props_door(props, i);
        if (bounds_overlap(&door->placed->bounds, &room) && ride_meets_door(ride, door, metrics) &&
            !ride_meets_door(&in_middle, door, metrics)) {
            return false;
        }
    }
    return true;
}

static DeckPlace ride_choose_place(const wend_world* world, Ride ride, const BodyMetrics* metrics) {
    const Vec2 half = ride.platform->half;
    const uint32_t columns = max_u(lattice_count(half.x, metrics->radius), 1);
    const uint32_t rows = lattice_count(half.z, metrics->radius);
    DeckPlace best = {0};
    double most = -INFINITY;
    for (uint32_t i = 0; i < columns * rows && most < metrics->radius; i++) {
        // From the middle outward, by turns to either side.
        const uint32_t column = (columns - 1) / 2 + (i % columns % 2 != 0 ? i % columns / 2 + 1 : 0 - i % columns / 2);
        const uint32_t row = (rows - 1) / 2 + (i / columns % 2 != 0 ? i / columns / 2 + 1 : 0 - i / columns / 2);
        ride.place = (DeckPlace){lattice_share(column, columns, half.x, metrics->radius),
                                 lattice_share(row, rows, half.z, metrics->radius)};
        const double room = ride_room(world, &ride, most);
        if (room > most && wend__ride_is_sound(&ride, &world->overlay->props, metrics) &&
            ride_keeps_clear_of_doors(&ride, &world->overlay->props, metrics)) {
            best = ride.place;
            most = room;
        }
    }
    return best;
}

bool wend__rider_will_meet(const wend_world* world, uint32_t slot, Shapes shapes) {
    Transit transit;
    Ride ride;
    return entity_find_ride(world, slot, &transit, &ride) &&
           transit_is_near(world, entity_progress(world, slot), &transit, shapes);
}

void wend__riders_take_places(wend_world* world) {
    world_list_riders(world);
    for (uint32_t i = 0; i < world->found.count; i++) {
        const uint32_t slot = world->found.items[i];
        Traits* traits = &world->traits.items[slot];
        Transit transit;
        Ride ride;
        if (traits->has_place || !entity_find_ride(world, slot, &transit, &ride)) {
            continue;
        }
        platform_list_placed(world, ride.platform);
        traits->place = ride_choose_place(world, ride, progress_metrics(world, entity_progress(world, slot)));
        traits->has_place = true;
        if (entity_group(world, slot) == GROUP_FAST) {
            wend__fast_refresh(world, entity_row(world, slot));
        } else {
            agent_place_on_link(world, entity_agent(world, slot), &transit, world->time);
            observe_entity(world, slot);
        }
    }
}
