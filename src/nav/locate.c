// Snapping a point to the navgrid. The region straight under the point is tried first, and then every region in reach.
// A ray against the level's shapes keeps a point from snapping through a wall or a floor.
#include "nav/locate.h"

#include "base/angle.h"
#include "collide/distance.h"
#include "collide/ground.h"

enum {
    SIGHT_DIRECTIONS = 16, // in which a region is searched for a place in sight, if its nearest is hidden
    SIGHT_BISECTIONS = 6,
};

static Vec2 region_nearest_on_rim(const Tile* tile, const Region* region, Vec2 point) {
    Vec2 nearest = {0};
    double least = INFINITY;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        const Vec2 from = grid_point_xz(edge.from);
        const Vec2 to = grid_point_xz(edge.to);
        const Vec2 on_edge = vec2_lerp(from, to, vec2_project(from, to, point));
        const double squared = vec2_dot(vec2_sub(on_edge, point), vec2_sub(on_edge, point));
        if (squared < least) {
            least = squared;
            nearest = on_edge;
        }
    }
    return nearest;
}

Location wend__region_locate(const wend_navgrid* grid, RegionRef ref, Vec2 at) {
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    at = wend__region_holds(tile, region, at) ? at : region_nearest_on_rim(tile, region, at);
    const Vec2 inside = region_inside(region, wend__region_center(tile, region), at);
    const HeightRange range = wend__region_height_range(grid, tile, region, inside);
    return (Location){ref,
                      {tile->x + inside.x, tile->z + inside.z},
                      navgrid_position(grid, (Vec2){tile->x + at.x, tile->z + at.z}, range.surface),
                      range};
}

Location wend__location_inward(const wend_navgrid* grid, const Location* location) {
    const double cells = 0.1;
    const Tile* tile = &grid->tiles.items[location->region.tile];
    const Vec2 at = tile_local(tile, location->at);
    const Vec2 center = wend__region_center(tile, &tile->regions.items[location->region.region]);
    return wend__region_locate(grid, location->region,
                               vec2_lerp(at, center, cells / max_d(vec2_distance(at, center), cells)));
}

static bool point_is_in_solid(const wend_level* level, Vec point, double margin) {
    for (BvhWalk walk = bvh_walk(&level->bvh, bounds_of_segment(point, point, margin)); bvh_next(&walk);) {
        const Shape shape = level_shape(level, walk.item);
        if (shape.face_count > 0 && wend__shape_separation(&shape, &point, 1, margin).gap < margin) {
            return true;
        }
    }
    return false;
}

typedef struct Nearest {
    Vec point;
    double distance;
    Location location;
    bool found;
    bool through_obstacles; // only the baked level hides a place
    bool through_walls;
    bool looks_round; // regions whose nearest place is hidden are searched for another
    double hidden;    // the distance of the nearest place that was hidden
    Rules rules;
    bool ignores_bans;
    uint32_t part;     // the merged part to keep to, or NO_INDEX for any
    uint32_t end_part; // parts from this one on are skipped
} Nearest;

static Nearest nearest_to(Vec point, DoorRule doors) {
    return (Nearest){.point = point, .rules = {.doors = doors}, .part = NO_INDEX, .end_part = NO_INDEX};
}

// Whether a point may snap to a place. The line is drawn to a step above the place, to clear what is stepped on.
static bool point_sees(const wend_navgrid* grid, const Nearest* nearest, Vec place) {
    const Vec point = nearest->point;
    const wend_level* level = nearest->through_obstacles ? &grid->live->overlay->props.bare : grid->level;
    const Shapes shapes = level_shapes(nearest->rules.doors == DOORS_BAR ? navgrid_solid_level(grid) : level);
    const double lift = grid->metrics.step + grid->metrics.skin;
    const Vec target = vec_raise(place, lift);
    Hit hit;
    if (!wend__cast_ray(shapes, point, target, &hit)) {
        return true;
    }
    // A point typed a little too low may rise out of solid ground, or through one face of a mesh. It may not rise from
    // the air through a slab, whether that is a solid or two faces.
    const Vec lifted = vec_raise(point, lift);
    if (wend__cast_ray(shapes, point, lifted, &hit) && hit.point.y > point.y + grid->metrics.skin &&
        !point_is_in_solid(shapes.level, point, grid->metrics.skin) &&
        ((hit.shape & SHAPE_SOLID) != 0 ||
         wend__cast_ray(shapes, vec_raise(hit.point, grid->metrics.skin), lifted, &hit))) {
        return false;
    }
    return !wend__cast_ray(shapes, lifted, target, &hit);
}

static bool nearest_admits(const wend_navgrid* grid, const Nearest* nearest, RegionRef ref) {
    return (nearest->part == NO_INDEX || region_merged_part(grid, ref) == nearest->part) &&
           travel_is_allowed(region_cost(grid, &nearest->rules, ref), (TravelCost){.banned = nearest->ignores_bans});
}

static void nearest_offer(Nearest* nearest, const Location* location) {
    const double distance = vec_distance(location->position, nearest->point);
    if (distance <= nearest->distance) {
        nearest->distance = distance;
        nearest->location = *location;
        nearest->found = true;
    }
}

// Looks for the edge of the shadow in which a region's nearest place lies. In each direction it tries the farthest
// place that could still be the nearest, and bisects towards the hidden place if that is in sight.
static void region_look_round(const wend_navgrid* grid, const Location* hidden, Nearest* nearest) {
    const Region* region = navgrid_region(grid, hidden->region);
    const double rise = nearest->point.y - clamp_d(nearest->point.y, region->low, region->high);
    const double least = vec2_distance(vec2_xz(nearest->point), vec2_xz(hidden->position)) / grid->cell;
    const Vec2 center = vec2_scale(vec2_xz(nearest->point), 1 / grid->cell);
    for (uint32_t i = 0; i < SIGHT_DIRECTIONS; i++) {
        const double most = sqrt(max_d(nearest->distance * nearest->distance - rise * rise, 0)) / grid->cell;
        const Vec2 way = wend__angle_direction(360.0 * i / SIGHT_DIRECTIONS);
        Location seen =
            navgrid_locate_in(grid, hidden->region, vec2_add_scaled(center, way, min_d(most, least + TILE_CELLS)));
        if (!point_sees(grid, nearest, seen.position)) {
            continue;
        }
        Vec2 unseen = hidden->at;
        for (uint32_t k = 0; k < SIGHT_BISECTIONS; k++) {
            const Location middle = navgrid_locate_in(grid, hidden->region, vec2_lerp(unseen, seen.at, 0.5));
            if (point_sees(grid, nearest, middle.position)) {
                seen = middle;
            } else {
                unseen = middle.at;
            }
        }
        nearest_offer(nearest, &seen);
    }
}

// The usual case, and a quick one: feet that are already on the navgrid.
static bool locate_underfoot(const wend_navgrid* grid, const Nearest* nearest, double reach, Location* location) {
    const Vec point = nearest->point;
    const Vec2 at = {point.x / grid->cell, point.z / grid->cell};
    const uint32_t index =
        navgrid_tile_at(grid, floor_i(at.x * (1.0 / TILE_CELLS)), floor_i(at.z * (1.0 / TILE_CELLS)));
    if (index == NO_INDEX) {
        return false;
    }
    const Tile* tile = &grid->tiles.items[index];
    const Vec2 local = tile_local(tile, at);
    const int32_t x = (int32_t)local.x;
    const int32_t z = (int32_t)local.z;
    const double within = min_d(reach, grid->metrics.step);
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        const Region* region = &tile->regions.items[i];
        if (x < region->min.x || x >= region->max.x || z < region->min.z || z >= region->max.z ||
            point.y < region->low - within || point.y > region->high + within ||
            !wend__region_holds(tile, region, local) || !nearest_admits(grid, nearest, (RegionRef){index, i})) {
            continue;
        }
        *location = wend__region_locate(grid, (RegionRef){index, i}, local);
        location->position = (Vec){point.x, location->position.y, point.z};
        const double above = point.y - location->position.y;
        if (fabs(above) <= within && (above >= -grid->metrics.skin || point_sees(grid, nearest, location->position))) {
            return true;
        }
    }
    return false;
}

static void tile_find_nearest(const wend_navgrid* grid, uint32_t index, Vec2 at, Nearest* nearest) {
    const Tile* tile = &grid->tiles.items[index];
    const Vec2 local = tile_local(tile, at);
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        const Region* region = &tile->regions.items[i];
        const Vec outside = {(local.x - clamp_d(local.x, region->min.x, region->max.x)) * grid->cell,
                             nearest->point.y - clamp_d(nearest->point.y, region->low, region->high),
                             (local.z - clamp_d(local.z, region->min.z, region->max.z)) * grid->cell};
        if (vec_dot(outside, outside) > nearest->distance * nearest->distance || region->part >= nearest->end_part ||
            !nearest_admits(grid, nearest, (RegionRef){index, i})) {
            continue;
        }
        const Location location = wend__region_locate(grid, (RegionRef){index, i}, local);
        const double distance = vec_distance(location.position, nearest->point);
        if (distance > nearest->distance) {
            continue;
        }
        if (nearest->through_walls || point_sees(grid, nearest, location.position)) {
            nearest_offer(nearest, &location);
        } else if (nearest->looks_round) {
            region_look_round(grid, &location, nearest);
        } else {
            nearest->hidden = min_d(nearest->hidden, distance);
        }
    }
}

static void tiles_find_nearest(const wend_navgrid* grid, Nearest* nearest) {
    const Vec point = nearest->point;
    const Vec margin = {nearest->distance, nearest->distance, nearest->distance};
    const TileSpan span = navgrid_tiles_within(grid, vec_sub(point, margin), vec_add(point, margin));
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        const uint32_t index = navgrid_span_tile(grid, span, i);
        if (index != NO_INDEX) {
            tile_find_nearest(grid, index, (Vec2){point.x / grid->cell, point.z / grid->cell}, nearest);
        }
    }
}

// Looking round takes many rays, so it waits until the places in plain sight have narrowed the search.
static void tiles_find_nearest_in_sight(const wend_navgrid* grid, Nearest* nearest, double reach) {
    nearest->distance = reach;
    nearest->hidden = INFINITY;
    nearest->looks_round = false;
    tiles_find_nearest(grid, nearest);
    nearest->looks_round = nearest->hidden < nearest->distance - grid->cell;
    if (nearest->looks_round) {
        tiles_find_nearest(grid, nearest);
    }
}

// A point in the air beside a table belongs to the floor, though the table's top may be nearer. Feet that overhang a
// rim are not in the air.
static void nearest_prefer_beneath(const wend_navgrid* grid, Nearest* nearest, double reach) {
    const BodyMetrics* metrics = &grid->metrics;
    const Shapes shapes = level_shapes(grid->level);
    const Vec point = nearest->point;
    const double lower = nearest->location.position.y - metrics->step / 2;
    const Range under = {point.y - min_d(reach, SNAP_REACH), point.y + metrics->tolerance};
    Hit ground;
    Vec rim;
    if (lower < under.low || !wend__ground_beneath(shapes, vec2_xz(point), under, 0, &ground) ||
        ground.point.y > min_d(lower, point.y - metrics->tolerance) ||
        wend__ground_beside(shapes, vec2_xz(point), metrics->radius, (Range){point.y - metrics->tolerance, under.high},
                            metrics->min_normal_y, &rim)) {
        return;
    }
    Nearest beneath = *nearest;
    beneath.point = ground.point;
    beneath.found = false;
    tiles_find_nearest_in_sight(grid, &beneath, min_d(reach, SNAP_REACH));
    const Vec place = beneath.location.position;
    if (beneath.found && place.y <= lower && vec_distance(place, point) <= reach && point_sees(grid, nearest, place)) {
        nearest->location = beneath.location;
    }
}

static bool navgrid_locate(const wend_navgrid* grid, Nearest nearest, double reach, Location* location) {
    const Vec point = nearest.point;
    if (!vec_within(point, 4.0 * WEND_MAX_COORDINATE) || !(reach >= 0)) {
        return false;
    }
    if (locate_underfoot(grid, &nearest, reach, location)) {
        return true;
    }
    tiles_find_nearest_in_sight(grid, &nearest, reach);
    // Rough ground leaves tiny parts of a cell or two that lead nowhere. A point beside one prefers any larger part.
    if (nearest.found && navgrid_region(grid, nearest.location.region)->part >= grid->first_tiny_part &&
        vec2_distance(vec2_xz(point), vec2_xz(nearest.location.position)) > grid->metrics.skin + vec_rounding(point)) {
        nearest.end_part = grid->first_tiny_part;
        tiles_find_nearest_in_sight(grid, &nearest, reach);
    }
    if (nearest.found && navgrid_awaited_near(grid, point, nearest.distance) != NO_INDEX) {
        return false; // nearer ground may be yet to come
    }
    if (nearest.found) {
        nearest_prefer_beneath(grid, &nearest, reach);
    }
    *location = nearest.location;
    return nearest.found;
}

bool wend__navgrid_locate(const wend_navgrid* grid, Vec point, double reach, Location* location) {
    return navgrid_locate(grid, nearest_to(point, DOORS_BAR), reach, location);
}

bool wend__navgrid_locate_as(const wend_navgrid* grid, uint32_t filter, Vec point, double reach, Location* location) {
    Nearest nearest = nearest_to(point, DOORS_BAR);
    nearest.rules.filter = filter;
    nearest.ignores_bans = true;
    return navgrid_locate(grid, nearest, reach, location);
}

bool wend__navgrid_locate_past_doors(const wend_navgrid* grid, Vec point, double reach, Location* location) {
    return navgrid_locate(grid, nearest_to(point, DOORS_IGNORED), reach, location);
}

bool wend__location_is_at(const wend_navgrid* grid, const Location* location, Vec point) {
    const double margin = grid->metrics.tolerance + vec_rounding(point);
    return vec2_distance(vec2_xz(location->position), vec2_xz(point)) <= margin &&
           point.y >= location->range.low - margin && point.y <= location->range.high + margin;
}

bool wend__location_prefer_part(const wend_navgrid* grid, Vec point, double reach, DoorRule doors, uint32_t part,
                                Location* location) {
    if (region_merged_part(grid, location->region) == part) {
        return true;
    }
    Nearest nearest = nearest_to(point, doors);
    nearest.part = part;
    Location other;
    if (wend__location_is_at(grid, location, point) || !navgrid_locate(grid, nearest, reach, &other)) {
        return false;
    }
    *location = other;
    return true;
}

// Whether a body on a straight way comes within a radius of a shape or a shut door. A door that an NPC holds open
// counts too, since it will shut again.
static bool way_is_obstructed(const wend_navgrid* grid, Vec from, Vec to, double radius) {
    const Range axis = {grid->metrics.axis_low, grid->metrics.axis_high};
    const Props* props = grid->live != NULL ? &grid->live->overlay->props : NULL;
    for (uint32_t i = 0; props != NULL && props->opening_count > 0 && i < props->door_slots.count; i++) {
        const Prop* door = props_door(props, i);
        if (door->swing.held && wend__shapes_near_way(level_shapes(door->placed), from, to, axis, radius)) {
            return true;
        }
    }
    return wend__shapes_near_way(level_shapes(navgrid_solid_level(grid)), from, to, axis, radius);
}

bool wend__navgrid_locate_stop(const wend_navgrid* grid, Vec point, double reach, Location* location) {
    if (!wend__navgrid_locate_past_doors(grid, point, reach, location)) {
        return false;
    }
    const BodyMetrics* metrics = &grid->metrics;
    Location open;
    if (region_cost(grid, &(Rules){.doors = DOORS_BAR}, location->region).door != NO_INDEX &&
        wend__navgrid_locate(grid, point, 2 * grid->cell, &open) && wend__location_joins(grid, &open, point) &&
        !way_is_obstructed(grid, open.position, point, metrics_way_radius(metrics))) {
        *location = open;
    }
    return true;
}

bool wend__navgrid_locate_beside(const wend_navgrid* grid, Vec point, double reach, Location* location) {
    Nearest nearest = nearest_to(point, DOORS_IGNORED);
    if (navgrid_locate(grid, nearest, 2 * grid->cell, location)) {
        return true;
    }
    nearest.end_part = grid->first_tiny_part;
    if (navgrid_locate(grid, nearest, reach, location)) {
        return true;
    }
    if (grid->live == NULL) {
        return false;
    }
    // An obstacle that lies just above the point hides every place from it.
    nearest.through_obstacles = true;
    if (navgrid_locate(grid, nearest, reach, location)) {
        return true;
    }
    // A point of the navgrid may lie a little under the level's faces, which then hide every other place from it.
    nearest.point = vec_raise(point, grid->metrics.step);
    return navgrid_locate(grid, nearest, reach, location);
}

// `awaited` gets the sector in which nearer ground may be yet to come, or NO_INDEX.
static bool navgrid_locate_far(const wend_navgrid* grid, Vec point, uint32_t part, uint32_t filter, Location* location,
                               uint32_t* awaited) {
    Nearest nearest = nearest_to(point, DOORS_BAR);
    nearest.rules.filter = filter;
    nearest.through_walls = true;
    nearest.part = part;
    const Vec corner = {WEND_MAX_COORDINATE, WEND_MAX_COORDINATE, WEND_MAX_COORDINATE};
    const double farthest = vec_length(point) + vec_length(corner);
    // Looking ever further afield makes the cost follow the distance, and not the size of the level.
    for (double reach = SNAP_REACH; !nearest.found && reach < 4 * farthest;) {
        nearest.distance = reach;
        tiles_find_nearest(grid, &nearest);
        reach *= 4;
        *awaited = navgrid_awaited_near(grid, point, nearest.distance);
        if (*awaited != NO_INDEX) {
            return false;
        }
    }
    *location = nearest.location;
    return nearest.found;
}

bool wend__navgrid_locate_anywhere(const wend_navgrid* grid, Vec point, uint32_t part, Location* location) {
    uint32_t awaited = NO_INDEX;
    return navgrid_locate_far(grid, point, part, 0, location, &awaited);
}

uint32_t wend__navgrid_sector_before_nearest(const wend_navgrid* grid, Vec point, uint32_t part, uint32_t filter) {
    uint32_t awaited = NO_INDEX;
    Location location;
    if (level_is_streamed(grid->level)) {
        navgrid_locate_far(grid, point, part, filter, &location, &awaited);
    }
    return awaited;
}

bool wend__navgrid_locate_allowed(const wend_navgrid* grid, Vec point, uint32_t part, uint32_t filter,
                                  Location* location) {
    uint32_t awaited = NO_INDEX;
    if (!navgrid_locate_far(grid, point, part, filter, location, &awaited)) {
        return false;
    }
    *location = wend__location_inward(grid, location);
    return true;
}

bool wend__location_joins(const wend_navgrid* grid, const Location* location, Vec point) {
    const BodyMetrics* metrics = &grid->metrics;
    const double margin = metrics->skin + vec_rounding(point);
    const double apart = vec2_distance(vec2_xz(location->position), vec2_xz(point));
    if (apart <= margin) {
        return point.y >= location->range.low - margin && point.y <= location->range.high + margin;
    }
    Hit ground;
    const Range heights = {point.y - metrics->tolerance, point.y + metrics->step};
    return apart <= 1.5 * grid->cell && fabs(point.y - location->position.y) <= metrics->step &&
           wend__ground_beneath(level_shapes(grid->level), vec2_xz(point), heights, metrics->min_normal_y, &ground) &&
           ground.point.y <= point.y + metrics->tolerance &&
           !wend__shapes_near_way(level_shapes(grid->level), location->position, point,
                                  (Range){metrics->axis_low, metrics->axis_high}, metrics_way_radius(metrics));
}

bool wend__location_abuts(const wend_navgrid* grid, const Location* location, Vec point) {
    const BodyMetrics* metrics = &grid->metrics;
    return vec2_distance(vec2_xz(location->position), vec2_xz(point)) <= ABUTTING_RADII * metrics->radius &&
           fabs(point.y - location->position.y) <= metrics->step + metrics->tolerance &&
           !way_is_obstructed(grid, location->position, point, metrics_overlap_radius(metrics));
}

bool wend__navgrid_locate_abutting(const wend_navgrid* grid, Vec point, uint32_t part, Location* location) {
    Nearest nearest = nearest_to(point, DOORS_IGNORED);
    nearest.part = part;
    nearest.through_walls = true;
    nearest.distance = 2 * grid->metrics.tolerance;
    tiles_find_nearest(grid, &nearest);
    if (!nearest.found || !wend__location_abuts(grid, &nearest.location, point)) {
        return false;
    }
    *location = nearest.location;
    return true;
}

bool wend_navgrid_ground(const wend_navgrid* navgrid, wend_vec3 point, float reach, wend_place* place) {
    if (navgrid == NULL || !vec_in_range(point) || !(reach >= 0)) {
        return false;
    }
    const TileSpan span = navgrid_tiles_within(navgrid, vec_from(point), vec_from(point));
    const uint32_t index = span.width * span.depth > 0 ? navgrid_span_tile(navgrid, span, 0) : NO_INDEX;
    if (index == NO_INDEX) {
        return false;
    }
    const Tile* tile = &navgrid->tiles.items[index];
    const Vec2 local = tile_local(tile, (Vec2){point.x / navgrid->cell, point.z / navgrid->cell});
    double least = reach;
    bool found = false;
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        const RegionRef ref = {index, i};
        if (!wend__region_holds(tile, &tile->regions.items[i], local) ||
            region_cost(navgrid, &(Rules){0}, ref).door != NO_INDEX) {
            continue;
        }
        const double height = wend__region_locate(navgrid, ref, local).position.y;
        if (fabs(height - point.y) <= least) {
            least = fabs(height - point.y);
            found = true;
            if (place != NULL) {
                *place = (wend_place){.position = {point.x, (float)height, point.z},
                                      .part = region_merged_part(navgrid, ref)};
            }
        }
    }
    return found;
}

bool wend_navgrid_nearest_filtered(const wend_navgrid* navgrid, wend_vec3 point, float reach, wend_filter filter,
                                   wend_place* place) {
    Nearest nearest = nearest_to(vec_from(point), DOORS_BAR);
    nearest.rules.filter = (uint32_t)filter.id;
    Location location;
    if (navgrid == NULL || !navgrid_has_filter(navgrid, filter) ||
        !navgrid_locate(navgrid, nearest, reach, &location)) {
        return false;
    }
    if (filter.id != 0 && vec2_distance(vec2_xz(location.position), vec2_xz(nearest.point)) > 0) {
        location = wend__location_inward(navgrid, &location);
    }
    if (place != NULL) {
        *place = location_export(navgrid, &location);
    }
    return true;
}

bool wend_navgrid_nearest(const wend_navgrid* navgrid, wend_vec3 point, float reach, wend_place* place) {
    return wend_navgrid_nearest_filtered(navgrid, point, reach, (wend_filter){0}, place);
}
