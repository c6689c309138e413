#include "avoid/orca.h"

// The time in which two NPCs that overlap are to separate.
#define SEPARATION_SECONDS 0.15

// NPCs keep this many times the sum of their radii apart.
#define RADIUS_SCALE 1.05

// Two NPCs on the same point separate along a line that both agree on.
static Vec2 separation_direction(uint32_t self, uint32_t other) {
    const uint32_t mixed = (self ^ other) * 0x9E3779B1U + (self + other) * 0x85EBCA6BU;
    const Vec2 way = vec2_unit((Vec2){(mixed >> 16U) - 32767.5, (mixed & 0xFFFFU) - 32767.5});
    return self < other ? way : vec2_scale(way, -1);
}

HalfPlane wend__orca_constraint(const Neighbour* self, const Neighbour* other, double effort, double horizon) {
    const Vec2 own = {self->velocity_x, self->velocity_z};
    const Vec2 apart = {(double)other->x - self->x, (double)other->z - self->z};
    const Vec2 closing = {own.x - other->velocity_x, own.z - other->velocity_z};
    const double reach = ((double)self->radius + other->radius) * RADIUS_SCALE;
    const double squared = vec2_dot(apart, apart);
    const bool overlaps = squared <= reach * reach;
    const double rate = overlaps ? 1 / SEPARATION_SECONDS : 1 / horizon;

    // The velocity obstacle, the relative velocities that would bring the two together, is a cone with a round tip.
    // `depth` is how far the present relative velocity is inside it, along the normal at the nearest point of its rim.
    const Vec2 from_tip = vec2_add_scaled(closing, apart, -rate);
    const double along = vec2_dot(from_tip, apart);
    Vec2 normal;
    double depth = 0;
    if (overlaps || (along < 0 && along * along > reach * reach * vec2_dot(from_tip, from_tip))) {
        const double length = vec2_length(from_tip);
        normal = length > 1e-6 ? vec2_scale(from_tip, 1 / length) : separation_direction(self->slot, other->slot);
        depth = reach * rate - length;
    } else {
        const double side = vec2_cross(apart, from_tip) >= 0 ? 1 : -1;
        const Vec2 tangent =
            vec2_add_scaled(vec2_scale(apart, sqrt(squared - reach * reach)), vec2_left(apart), side * reach);
        normal = vec2_scale(vec2_left(tangent), side / squared);
        depth = -vec2_dot(closing, normal);
    }
    return (HalfPlane){normal, vec2_dot(own, normal) + effort * depth};
}

HalfPlane wend__orca_contact(const Neighbour* self, const Neighbour* other, double reach, double seconds) {
    const Vec2 away = {(double)self->x - other->x, (double)self->z - other->z};
    const double distance = vec2_length(away);
    const double gap = distance - reach;
    return (HalfPlane){distance > 0 ? vec2_scale(away, 1 / distance) : away, -max_d(gap, 0) / (2 * seconds)};
}

// The best velocity on the edge of the last of some half planes. False if there is none.
static bool solve_on_edge(const HalfPlane* planes, uint32_t last, Vec2 preference, double speed, Vec2* velocity) {
    const Vec2 origin = vec2_scale(planes[last].normal, planes[last].least);
    const Vec2 way = vec2_left(planes[last].normal);
    const double room = speed * speed - planes[last].least * planes[last].least;
    if (room < 0) {
        return false;
    }
    Range span = {-sqrt(room), sqrt(room)};
    for (uint32_t i = 0; i < last; i++) {
        const double rate = vec2_dot(planes[i].normal, way);
        const double lack = planes[i].least - vec2_dot(planes[i].normal, origin);
        if (rate > 1e-9) {
            span.low = max_d(span.low, lack / rate);
        } else if (rate < -1e-9) {
            span.high = min_d(span.high, lack / rate);
        } else if (lack > 0) {
            return false;
        }
    }
    if (span.low > span.high) {
        return false;
    }
    *velocity = vec2_add_scaled(origin, way, clamp_d(vec2_dot(preference, way), span.low, span.high));
    return true;
}

Vec2 wend__orca_solve(HalfPlane* planes, uint32_t count, Vec2 preference, double speed) {
    Vec2 velocity = preference;
    for (uint32_t i = 0; i < count; i++) {
        HalfPlane* plane = &planes[i];
        for (uint32_t tries = 0;
             !half_plane_holds(plane, velocity) && !solve_on_edge(planes, i, preference, speed, &velocity); tries++) {
            const double met = vec2_dot(plane->normal, velocity);
            plane->least = tries < 2 ? (plane->least + met) / 2 : met;
        }
    }
    return velocity;
}
