// Drawing doors, obstacles, links and areas.
#include "debug/draw.h"
#include "world/state.h"

static const Paint shut_door_paint = {.has_faces = true, .faces = {125, 80, 45, 255}};
static const Paint open_door_paint = {.has_edges = true, .edges = {60, 200, 90, 255}};
static const Paint obstacle_paint = {.has_faces = true, .faces = {205, 165, 105, 255}};
static const Paint deck_paint = {.has_faces = true, .faces = {95, 140, 205, 255}};
static const wend_color link_color = {0, 225, 235, 255};
static const wend_color useless_link_color = {255, 30, 30, 255};

// Metres.
#define ARROW_LENGTH 0.3

static void draw_props(Pen* pen, const Props* props) {
    for (uint32_t i = 0; i < props->items.count; i++) {
        const Prop* prop = &props->items.items[i];
        const bool is_door = prop->kind == PROP_DOOR;
        if (pool_in_use(&props->pool, i) && prop->kind < PROP_DECK &&
            pen_draws(pen, is_door ? WEND_DEBUG_DOORS : WEND_DEBUG_OBSTACLES)) {
            Paint paint = prop_is_solid(prop) ? shut_door_paint : open_door_paint;
            paint.has_edges &= pen->draw->lines != NULL;
            paint.has_faces &= pen->draw->triangles != NULL;
            wend__draw_shapes(pen, is_door ? &paint : &obstacle_paint, prop->placed);
        }
    }
    wend_level decks = props->solid;
    decks.bvh = props->trees[PROP_DECK];
    decks.bvh.next = NULL;
    if (pen_draws(pen, WEND_DEBUG_OBSTACLES)) {
        wend__draw_shapes(pen, &deck_paint, &decks);
    }
}

static void draw_arrow_head(Pen* pen, Vec from, Vec to, wend_color color) {
    const Vec2 way = vec2_scale(vec2_unit(vec2_xz(vec_sub(to, from))), ARROW_LENGTH);
    const Vec tip = vec_raise(to, pen->draw->lift);
    wend__pen_line(pen, tip, vec_sub(tip, (Vec){way.x + way.z / 2, 0, way.z - way.x / 2}), color);
    wend__pen_line(pen, tip, vec_sub(tip, (Vec){way.x - way.z / 2, 0, way.z + way.x / 2}), color);
}

// Draws the arc that the first body able to use the link takes, or a default arc in red if no body can.
static void draw_link(Pen* pen, const wend_world* world, uint32_t slot) {
    const wend_link_def* link = &world->overlay->links.items[slot];
    LinkArc arc = {link->from, link->to, link->kind, ARC_UNITS / 2, NULL};
    Ride ride;
    wend_color color = useless_link_color;
    for (uint32_t i = world->navgrids.count; i > 0; i--) {
        const LinkEdge* edge = &world->navgrids.items[i - 1].live->link_edges.items[2 * slot];
        if (edge->usable) {
            arc = wend__link_arc_complete(edge->arc, edge->link, world->overlay, &ride);
            color = link_color;
        }
    }
    draw_link_arc(pen, &arc, color);
    draw_arrow_head(pen, vec_from(arc.from), vec_from(arc.to), color);
    if (link->both_ways) {
        draw_arrow_head(pen, vec_from(arc.to), vec_from(arc.from), color);
    }
}

static void draw_ledges(Pen* pen, const wend_navgrid* grid) {
    const TileSpan span = navgrid_tiles_within(grid, vec_from(pen->draw->cull.min), vec_from(pen->draw->cull.max));
    for (uint32_t place = 0; place < span.width * span.depth && navgrid_has_ledges(grid); place++) {
        const uint32_t index = navgrid_span_tile(grid, span, place);
        for (uint32_t i = 0; index != NO_INDEX && i < grid->tiles.items[index].ledges.count; i++) {
            draw_link_arc(pen, &grid->tiles.items[index].ledges.items[i].arc, link_color);
        }
    }
}

void wend_debug_draw_changes(const wend_debug_draw* draw, const wend_world* world) {
    Pen pen;
    if (world == NULL ||
        !wend__pen_begin(&pen, draw, WEND_DEBUG_DOORS | WEND_DEBUG_OBSTACLES | WEND_DEBUG_LINKS | WEND_DEBUG_AREAS)) {
        return;
    }
    draw_props(&pen, &world->overlay->props);
    for (uint32_t i = 0; i < world->overlay->links.count && pen_draws(&pen, WEND_DEBUG_LINKS); i++) {
        if (pool_in_use(&world->overlay->link_pool, i)) {
            draw_link(&pen, world, i);
        }
    }
    if (pen_draws(&pen, WEND_DEBUG_LINKS) && world->navgrids.count > 0) {
        draw_ledges(&pen, world_navgrid(world, 0));
    }
    if (pen_draws(&pen, WEND_DEBUG_AREAS) && world->navgrids.count > 0) {
        wend__draw_areas(&pen, world_navgrid(world, 0));
    }
    wend__pen_end(&pen);
}
