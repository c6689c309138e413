// Legs and shut doors. A door that opens for a course's filter gets a halt before it, and the legs from there until the
// door is passed hold it open. Any other shut door makes the legs that touch it invalid.
#include "route/refine.h"

// In radii: how far before it would touch a door an NPC halts.
#define STAND_OFF 1.0

// In radii: how far after a halt the door may come.
#define DOOR_REACH 20.0

enum {
    CONTACT_BISECTIONS = 12
};

// The next of the doors, from `*index` on, that is shut and opens for a filter. Null after the last.
static const Prop* navgrid_next_opening_door(const wend_navgrid* grid, uint32_t filter, uint32_t* index) {
    const Props* props = &grid->live->overlay->props;
    while (*index < props->door_slots.count) {
        const Prop* prop = props_door(props, (*index)++);
        if (prop_is_shut_door(prop) && prop_opens_for(prop, filter)) {
            return prop;
        }
    }
    return NULL;
}

static bool way_meets_door(const BodyMetrics* metrics, const Prop* door, Vec from, Vec to) {
    return wend__shapes_near_way(level_shapes(door->placed), from, to, metrics_door_axis(metrics),
                                 metrics_way_radius(metrics));
}

// Where a body first touches a door.
typedef struct Contact {
    double distance; // from the course's start; infinite for none
    const Prop* door;
} Contact;

// The first contact on a plain leg that lies beyond some distance from the course's start.
static Contact leg_find_contact(const Layout* layout, const Leg* leg, double beyond) {
    const BodyMetrics* metrics = &layout->grid->metrics;
    Contact first = {INFINITY, NULL};
    const Prop* door = NULL;
    for (uint32_t index = 0; (door = navgrid_next_opening_door(layout->grid, layout->rules.filter, &index)) != NULL;) {
        if (!leg_may_touch(leg, &door->placed->bounds, (float)metrics->radius)) {
            continue;
        }
        Range left = {0, min_d(leg->distance - beyond, leg_length(leg))};
        const Vec from = leg_point(leg, left.high);
        if (!way_meets_door(metrics, door, from, vec_from(leg->end)) || way_meets_door(metrics, door, from, from)) {
            continue;
        }
        for (uint32_t i = 0; i < CONTACT_BISECTIONS || left.high - left.low > metrics->radius / 16; i++) {
            const double middle = (left.low + left.high) / 2;
            *(way_meets_door(metrics, door, from, leg_point(leg, middle)) ? &left.low : &left.high) = middle;
        }
        first = leg->distance - left.low < first.distance ? (Contact){leg->distance - left.low, door} : first;
    }
    return first;
}

static bool leg_may_halt(const Leg* leg) {
    return leg->kind == LEG_MOVE && !leg_is_invalid(leg) && leg_length(leg) > 0;
}

// The first contact beyond a distance, on a leg or on those that follow it without a stop, up to `end`.
static Contact legs_find_contact(const Layout* layout, const Leg* leg, const Leg* end, double beyond) {
    Contact contact = {INFINITY, NULL};
    for (; leg < end && leg_may_halt(leg) && contact.door == NULL; leg++) {
        contact = leg->distance > beyond ? leg_find_contact(layout, leg, beyond) : contact;
        end = leg->arrives ? leg : end;
    }
    return contact;
}

// Appends a plain leg as far as some metres before its end, unless nothing of it is left.
static bool course_add_part(Course* course, const Layout* layout, const Leg* leg, double remaining) {
    const uint32_t count = course->legs.count;
    const wend_vec3 end = remaining > 0 ? vec_round(leg_point(leg, remaining)) : leg->end;
    if (!wend__course_move_to(course, layout->allocator, LEG_MOVE, end, leg->stop)) {
        return false;
    }
    Leg* last = course_last_leg(course);
    if (course->legs.count > count) {
        last->flags = leg->flags;
        last->arrives = leg->arrives && remaining == 0;
        last->animates = leg->animates && remaining == 0;
    }
    return true;
}

static bool course_add_door_halt(Course* course, const Layout* layout, const Leg* leg, const Prop* door) {
    Leg halt = wend__course_next_still_leg(course, LEG_HALT, leg->stop);
    const wend_bounds box = door->placed->bounds;
    const Vec2 middle = vec2_xz(vec_lerp(vec_from(box.min), vec_from(box.max), 0.5));
    halt.waited += wend_ticks_from_seconds(door->openers.seconds) + 1;
    halt.heading = heading_of(vec2_sub(middle, vec2_xz(vec_from(halt.end))));
    halt.turns = halt.doorway = true;
    halt.flags = leg->flags;
    return ARRAY_PUSH(layout->allocator, course->legs, halt);
}

// The leaves of a double door are met one just after the other, and share a halt.
bool wend__course_add_door_halts(Course* course, const Layout* layout) {
    const Leg* legs = layout->memory->legs.items;
    const Leg* end = legs + layout->memory->legs.count;
    const double stand_off = STAND_OFF * layout->grid->metrics.radius;
    Contact next = {0};
    bool ok = true;
    for (const Leg* leg = legs + 1; leg < end && ok; leg++) {
        if (!leg_may_halt(leg)) {
            ok = wend__course_copy_leg(course, layout->allocator, leg);
            continue;
        }
        if (leg == legs + 1 || leg[-1].arrives || !leg_may_halt(leg - 1)) {
            next = legs_find_contact(layout, leg, end, leg[-1].distance);
        }
        while (ok && next.door != NULL && next.distance - stand_off < leg->distance - stand_off / 8) {
            const double remaining = leg->distance - (next.distance - stand_off);
            ok = (remaining > leg_length(leg) - stand_off / 8 || course_add_part(course, layout, leg, remaining)) &&
                 course_add_door_halt(course, layout, leg, next.door);
            next = legs_find_contact(layout, leg, end, next.distance + 2 * stand_off);
        }
        ok = ok && course_add_part(course, layout, leg, 0);
    }
    return ok;
}

void wend__course_flag_doorways(Course* course, const wend_navgrid* grid, uint32_t filter, uint32_t first) {
    Leg* legs = course->legs.items;
    course_touch(course);
    const Prop* door = NULL;
    for (uint32_t index = 0; (door = navgrid_next_opening_door(grid, filter, &index)) != NULL;) {
        for (uint32_t i = first; i < course->legs.count; i++) {
            if (leg_is_invalid(&legs[i]) || !leg_meets_door(&legs[i], door, grid)) {
                continue;
            }
            uint32_t halt = i;
            while (halt > first && !legs[halt].doorway && leg_moves(&legs[halt]) &&
                   legs[i - 1].distance - legs[halt - 1].distance < DOOR_REACH * grid->metrics.radius) {
                halt--;
            }
            for (uint32_t k = legs[halt].doorway && legs[halt].kind == LEG_HALT ? halt : i; k <= i; k++) {
                legs[k].doorway = true;
            }
        }
    }
}

Vec2 wend__door_front(const wend_navgrid* grid, uint32_t filter, Vec feet) {
    const double radius = grid->metrics.radius;
    Vec2 front = vec2_xz(feet);
    double least = DOOR_REACH * radius / 4;
    const Prop* door = NULL;
    for (uint32_t index = 0; (door = navgrid_next_opening_door(grid, filter, &index)) != NULL;) {
        const Vec middle = vec_lerp(vec_from(door->placed->bounds.min), vec_from(door->placed->bounds.max), 0.5);
        const double metres = vec2_distance(vec2_xz(middle), vec2_xz(feet));
        Hit hit;
        if (metres < least && fabs(middle.y - feet.y) < 2 * grid->metrics.headroom &&
            wend__cast_ray(level_shapes(door->placed), (Vec){feet.x, middle.y, feet.z}, middle, &hit)) {
            const Vec2 normal = vec2_unit(vec2_xz(hit.normal));
            const double depth = vec2_dot(vec2_xz(vec_sub(hit.point, middle)), normal);
            least = metres;
            front = vec2_add_scaled(vec2_xz(middle), normal, depth + (1 + STAND_OFF) * radius);
        }
    }
    return front;
}

// A leg that only stands, or takes a link, needs no halt before a door that opens for it.
bool wend__course_invalidate_at_doors(Course* course, const wend_navgrid* grid, uint32_t filter) {
    const Props* props = &grid->live->overlay->props;
    const wend_bounds bounds = bounds_column(bounds_grow(course->bounds, grid->metrics.radius));
    bool barred = false;
    for (uint32_t index = 0; index < props->door_slots.count; index++) {
        const Prop* door = props_door(props, index);
        if (!prop_is_shut_door(door) || !(course->has_rides || bounds_overlap(&door->placed->bounds, &bounds))) {
            continue;
        }
        const bool opens = prop_opens_for(door, filter);
        for (uint32_t i = 0; i < course->legs.count; i++) {
            Leg* leg = &course->legs.items[i];
            if ((opens && leg->doorway) || !leg_meets_door(leg, door, grid)) {
                continue;
            }
            if (opens && !leg_moves(leg)) {
                course_touch(course);
                leg->doorway = true;
                continue;
            }
            for (uint32_t k = wend__course_braking_leg(course, i); k <= i; k++) {
                course_invalidate_leg(course, k);
            }
            barred = true;
        }
    }
    return barred;
}
