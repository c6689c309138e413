// Getting past bodies that will not move, such as a player in a doorway.
//
// An NPC that such bodies hold up surveys their outline. If there is a way round, it follows the outline. If they reach
// from wall to wall, or stand on an end of its link, the world notes a plug. The NPC then searches for a path that
// keeps clear of the plugs, and is blocked if there is none. Each plug is surveyed again now and then, until it opens.
//
// A survey may find a way round that the NPC cannot follow. Its watchdog then runs out, and the world notes a plug all
// the same, which holds until one of the bodies moves.
#include "avoid/outline.h"
#include "avoid/pass.h"
#include "base/sort.h"
#include "entity/send.h"

// An NPC follows an outline at this many times the sum of the radii. After this many seconds without
// headway, or as soon as it is brought to a stand, it surveys the outline again.
#define OUTLINE_SHARE 1.03
#define OUTLINE_SECONDS 15.0

// The seconds on its watchdog after which an NPC gives up a way that fixed bodies are in.
#define GIVE_UP_SECONDS 14.0F

// In radii of the NPC: how near those bodies are, how far the plug reaches to each side, and how far into a wall.
#define GIVE_UP_RADII 8.0
#define ACROSS_RADII 12.0
#define INTO_WALL_RADII 0.4

// Metres that such a body may move without opening the plug.
#define BODY_DRIFT 0.05

// Follows the outline of the fixed bodies. False once none is between the NPC and its aim.
static bool decision_follow_outline(Decision* decision) {
    Preference* preference = &decision->preference;
    const Vec2 from = neighbour_xz(decision->self);
    const Neighbour* nearest = NULL;
    double least = INFINITY;
    bool is_in_way = false;
    const double sign = decision->agent->avoid.side == SIDE_LEFT ? 1 : -1;
    const Vec2 heading = {decision->agent->avoid.push_x, decision->agent->avoid.push_z};
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        if (!neighbour_is_fixed(other, decision->self->priority) || decision->intent->quarry == other->slot + 1) {
            continue;
        }
        const double reach = decision_reach(decision, other);
        const Vec2 centre = neighbour_xz(other);
        is_in_way |= !vec2_equal(from, preference->aim) &&
                     vec2_distance(
                         centre, vec2_lerp(from, preference->aim, vec2_project(from, preference->aim, centre))) < reach;
        // Between two bodies, it follows the one that it is coming to.
        const Vec2 offset = decision_offset(decision, other);
        const double gap = vec2_length(offset) / reach - 0.1 * vec2_dot(vec2_unit(offset), vec2_unit(heading));
        if (gap < least) {
            least = gap;
            nearest = other;
        }
    }
    if (!is_in_way || nearest == NULL) {
        return false;
    }
    const Vec2 offset = decision_offset(decision, nearest);
    const double closing =
        clamp_d(4 * (vec2_length(offset) / decision_reach(decision, nearest) - OUTLINE_SHARE), -0.3, 2);
    const Vec2 inward = vec2_unit(offset);
    preference->velocity =
        vec2_scale(vec2_unit(vec2_add_scaled(vec2_scale(vec2_left(inward), sign), inward, closing)), preference->speed);
    return true;
}

void wend__get_past_fixed(Decision* decision) {
    wend_world* world = decision->pass->world;
    AvoidState* avoid = &decision->agent->avoid;
    if (avoid->side != SIDE_NONE && !decision_follow_outline(decision)) {
        avoid->side = SIDE_NONE;
    }
    // The side was chosen from another place, and perhaps for another leg.
    const double speed = vec2_length((Vec2){decision->self->velocity_x, decision->self->velocity_z});
    const bool trusts_side =
        avoid->side != SIDE_NONE && avoid->strain_seconds < OUTLINE_SECONDS && speed > 0.1 * decision->preference.speed;
    const bool is_due =
        avoid->watchdog.seconds > GIVE_UP_SECONDS || (!trusts_side && avoid->strain_seconds >= STALL_SECONDS);
    // An NPC that asks for a new path whenever its strain is due would never come here then.
    const double seconds = decision->pass->seconds;
    const bool is_time = agent_check_is_due(decision->agent, seconds) ||
                         (avoid->watchdog.seconds > GIVE_UP_SECONDS && count_is_due(avoid->watchdog.seconds, seconds));
    if (!is_due || decision->grid == NULL || !is_time) {
        return;
    }
    bool may_be_plugged =
        avoid->side != SIDE_NONE || world->avoidance.plugs.count > 0 || decision_claim(decision) != NULL;
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        may_be_plugged |= neighbour_is_fixed(decision->nearby.items[i], decision->self->priority);
    }
    if (may_be_plugged) {
        const Destination destination = decision_destination(decision);
        const Stall stall = {decision->self->slot, decision->navgrid, decision->intent->quarry, destination.kind,
                             destination.landing};
        decision->pass->ok &= ARRAY_PUSH(&world->allocator, decision->pass->notes->stalled, stall);
    }
}

// A search that keeps clear of the plugs must start again when they change.
static void plugs_changed(wend_world* world) {
    if (world->queue.request.plug_tag != 0) {
        queue_drop_search(&world->queue);
    }
}

static bool plug_add(wend_world* world, const Fence* plug, const Way* way) {
    Avoidance* avoidance = &world->avoidance;
    for (uint32_t i = 0; i < avoidance->plugs.count; i++) {
        const Fence* known = &avoidance->plugs.items[i];
        if (known->tag == plug->tag && known->count == plug->count &&
            vec_distance(vec_from(known->points[0]), vec_from(plug->points[0])) < AT_POINT) {
            return true;
        }
    }
    plugs_changed(world);
    return ARRAY_RESERVE_MORE(&world->allocator, avoidance->plugged_ways, 1) &&
           ARRAY_PUSH(&world->allocator, avoidance->plugs, *plug) &&
           ARRAY_PUSH(&world->allocator, avoidance->plugged_ways, *way);
}

// Lists the fixed bodies round a point, other than the NPC's quarry.
static Way bodies_list(const Pass* pass, const Stall* stall, uint8_t priority, Vec feet) {
    const double range = GIVE_UP_RADII * world_navgrid(pass->world, stall->navgrid)->metrics.radius;
    const Neighbourhood* around = &pass->neighbourhood;
    Way bodies = {.lists_bodies = true};
    for (const Neighbour* other = around->all; other < around->all + around->count && bodies.count < WAY_POINTS;
         other++) {
        const wend_vec3 at = {other->x, other->y, other->z};
        if (neighbour_is_fixed(other, priority) && other->stands && other->slot + 1 != stall->quarry &&
            vec_distance(vec_from(at), feet) < range + other->radius) {
            bodies.points[bodies.count++] = at;
        }
    }
    return bodies;
}

static bool bodies_stay(const Pass* pass, const Way* bodies, uint8_t priority) {
    const Neighbourhood* around = &pass->neighbourhood;
    bool stays = true;
    for (uint32_t i = 0; i < bodies->count && stays; i++) {
        stays = false;
        for (const Neighbour* other = around->all; other < around->all + around->count && !stays; other++) {
            stays = neighbour_is_fixed(other, priority) &&
                    vec_distance((Vec){other->x, other->y, other->z}, vec_from(bodies->points[i])) < BODY_DRIFT;
        }
    }
    return stays;
}

// A line across a way, just ahead of its start.
static Fence plug_across(const wend_navgrid* grid, const Location* here, const Way* way, uint32_t tag) {
    const double radius = grid->metrics.radius;
    const Rules rules = {0};
    const Vec2 ahead = vec2_xz(vec_sub(vec_from(way->points[1]), here->position));
    const Vec2 left = vec2_left(vec2_unit(ahead));
    const Location middle = wend__nav_raycast(
        grid, &rules, here,
        vec2_add_scaled(vec2_xz(here->position), vec2_unit(ahead), min_d(vec2_length(ahead), radius) / 2));
    Fence plug = {.points = {[1] = vec_round(middle.position)}, .count = 3, .tag = tag};
    for (uint32_t end = 0; end < plug.count; end += 2) {
        const double reach = end == 0 ? radius : -radius;
        const Location wall = wend__nav_raycast(grid, &rules, &middle,
                                                vec2_add_scaled(vec2_xz(middle.position), left, ACROSS_RADII * reach));
        plug.points[end] = vec_round(vec_add_scaled(wall.position, (Vec){left.x, 0, left.z}, INTO_WALL_RADII * reach));
    }
    return plug;
}

// A square round a point, which leaves an NPC that is there no way at all.
static Fence plug_round(Vec centre, double half, uint32_t tag) {
    static const Vec corners[] = {{1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}};
    Fence plug = {.count = sizeof corners / sizeof *corners, .tag = tag};
    for (uint32_t i = 0; i < plug.count; i++) {
        plug.points[i] = vec_round(vec_add_scaled(centre, corners[i], half));
    }
    return plug;
}

// Has an NPC give up its way, for which a plug is put across it. If that has been tried here, the plug goes round the
// NPC. False if memory ran out.
static bool stall_give_up(const Pass* pass, const Stall* stall, const Way* way, uint32_t tag) {
    wend_world* world = pass->world;
    Avoidance* avoidance = &world->avoidance;
    Agent* agent = entity_agent(world, stall->slot);
    const wend_navgrid* grid = world_navgrid(world, stall->navgrid);
    const Way bodies = bodies_list(pass, stall, (uint8_t)tag, agent->mover.feet);
    Location here;
    if (bodies.count == 0 || way->count < 2 ||
        !agent_locate_on_grid(grid, wend__entity_choose_filter(world, agent->progress.slot), agent, &here)) {
        return true;
    }
    bool has_tried = false;
    for (uint32_t i = 0; i < avoidance->plugs.count; i++) {
        has_tried |= avoidance->plugged_ways.items[i].lists_bodies && avoidance->plugs.items[i].tag == tag &&
                     vec_distance(vec_from(avoidance->plugs.items[i].points[1]), here.position) <
                         GIVE_UP_RADII * grid->metrics.radius;
    }
    const Fence plug =
        has_tried ? plug_round(here.position, grid->metrics.radius / 2, tag) : plug_across(grid, &here, way, tag);
    agent->avoid.watchdog.seconds = GIVE_UP_SECONDS / 2;
    agent->avoid.dodging = true;
    return plug_add(world, &plug, &bodies) && ARRAY_PUSH(&world->allocator, avoidance->detours, stall->slot);
}

// False if memory ran out.
static bool stall_resolve(const Pass* pass, const Stall* stall) {
    wend_world* world = pass->world;
    Agent* agent = entity_agent(world, stall->slot);
    const uint32_t tag = plug_tag(stall->navgrid, entity_priority(world, stall->slot));
    const Way way = wend__agent_way(world, agent);
    WaySurvey survey = {.passage = PASSAGE_PLUGGED};
    if (!wend__fences_cut_polyline(avoidance_fences(&world->avoidance, tag), world_navgrid(world, stall->navgrid),
                                   way.points, way.count)) {
        survey = wend__way_survey(world, &pass->neighbourhood, tag, &way, stall->quarry);
    }
    if (survey.passage != PASSAGE_PLUGGED && stall->destination == DESTINATION_LINK) {
        const wend_vec3 end = survey.passage == PASSAGE_COVERED ? way.points[way.count - 1] : stall->landing;
        if (wend__point_is_covered(world, &pass->neighbourhood, tag, end)) {
            survey = (WaySurvey){.passage = PASSAGE_PLUGGED, .plug = {{end}, 1, tag}};
        }
    } else if (survey.passage == PASSAGE_COVERED && stall->destination != DESTINATION_FAR) {
        agent->avoid.queues = true; // it is as near as it can get
    }
    if (agent->avoid.watchdog.seconds > GIVE_UP_SECONDS && !agent->avoid.queues && survey.passage != PASSAGE_CLEAR) {
        return stall_give_up(pass, stall, &way, tag);
    }
    agent->avoid.side = (uint8_t)survey.side;
    if (survey.passage != PASSAGE_PLUGGED) {
        return true;
    }
    agent->avoid.dodging = true; // so that it does not return to its legs meanwhile
    return (survey.plug.count == 0 || plug_add(world, &survey.plug, &way)) &&
           ARRAY_PUSH(&world->allocator, world->avoidance.detours, stall->slot);
}

static bool stall_goes_before(const Stall* a, const Stall* b) {
    return a->slot < b->slot;
}

DEFINE_SORT(stalls_sort, Stall, stall_goes_before)

bool wend__plugs_find(const Pass* pass) {
    Avoidance* avoidance = &pass->world->avoidance;
    stalls_sort(avoidance->stalled.items, avoidance->stalled.count);
    bool ok = true;
    for (uint32_t i = 0; i < avoidance->stalled.count && ok; i++) {
        ok = stall_resolve(pass, &avoidance->stalled.items[i]);
    }
    return ok;
}

// Surveys a plug again, and moves it with its bodies. False if it has opened.
static bool plug_review(const Pass* pass, Fence* plug, const Way* way) {
    if (way->lists_bodies) {
        return bodies_stay(pass, way, (uint8_t)plug->tag);
    }
    if (plug->count == 1) {
        return wend__point_is_covered(pass->world, &pass->neighbourhood, plug->tag, plug->points[0]);
    }
    const WaySurvey survey = wend__way_survey(pass->world, &pass->neighbourhood, plug->tag, way, 0);
    bool moved = survey.plug.count != plug->count;
    for (uint32_t i = 0; i < plug->count && !moved; i++) {
        moved = !vec3_equal(survey.plug.points[i], plug->points[i]);
    }
    if (moved) {
        plugs_changed(pass->world);
        *plug = survey.plug;
    }
    return survey.passage == PASSAGE_PLUGGED;
}

void wend__plugs_review(const Pass* pass) {
    wend_world* world = pass->world;
    Avoidance* avoidance = &world->avoidance;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < avoidance->plugs.count; i++) {
        if (plug_review(pass, &avoidance->plugs.items[i], &avoidance->plugged_ways.items[i])) {
            avoidance->plugs.items[kept] = avoidance->plugs.items[i];
            avoidance->plugged_ways.items[kept++] = avoidance->plugged_ways.items[i];
        }
    }
    if (kept == avoidance->plugs.count) {
        return;
    }
    avoidance->plugs.count = avoidance->plugged_ways.count = kept;
    plugs_changed(world);
    world->repairs.opened = true;
    for (uint32_t row = 0; kept == 0 && row < world->agents[GROUP_WALKERS].count; row++) {
        world->agents[GROUP_WALKERS].items[row].blockage.plugged = false;
    }
}
