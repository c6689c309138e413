#include "view/render/renderer.h"

#include "view/hud/hud.h"
#include "view/render/layers.h"

// Half the side of the box round the camera's target in which bodies are drawn, in body heights.
static const float BODY_REACH = 24;

enum {
    MAX_BODY_LINES = 200000, // The box shrinks for a crowd that would take more.
    LINES_A_BODY = 56,
};

static const wend_color MARK_COLOR = {255, 255, 255, 255};
static const wend_color START_COLOR = {40, 200, 90, 255};
static const wend_color FAILURE_COLOR = {255, 30, 30, 255};

bool picture_create(Picture* picture) {
    *picture = (Picture){0};
    light_create(&picture->light);
    for (int i = 0; i < SKETCH_COUNT; i++) {
        picture->sketches[i] = sketch_create();
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return scenery_create(&picture->scenery) && people_create(&picture->people) && easel_create(&picture->easel) &&
           overlay_create(&picture->overlay);
}

void picture_release(Picture* picture) {
    easel_release(&picture->easel);
    overlay_release(&picture->overlay);
}

static void sketch_navgrid(wend_debug_draw* draw, const Viewer* viewer) {
    wend_debug_draw_navgrid(draw, stage_navgrid_now(&viewer->stage));
}

static void sketch_changes(wend_debug_draw* draw, const Viewer* viewer) {
    wend_debug_draw_changes(draw, viewer->stage.world);
}

// The shut ones are scenery.
static void sketch_open_doors(wend_debug_draw* draw, const Viewer* viewer) {
    draw->triangles = NULL;
    sketch_changes(draw, viewer);
}

static void sketch_edges(wend_debug_draw* draw, const Viewer* viewer) {
    wend_debug_draw_level(draw, viewer->stage.level);
}

// Where the routes could not be planned, their stops still say what was meant.
static void sketch_routes(wend_debug_draw* draw, const Viewer* viewer) {
    const Stage* stage = &viewer->stage;
    wend_debug_draw_routes(draw, stage->world);
    const wend_scene_route* route = NULL;
    for (uint32_t i = 0; !stage->complete && (route = wend_scene_get_route(stage->scene, i)) != NULL; i++) {
        for (uint32_t stop = 0; stop < route->def.stop_count; stop++) {
            const wend_path alone = {.waypoints = &route->def.stops[stop].position, .waypoint_count = 1};
            wend_debug_draw_path(draw, &alone);
        }
    }
}

static void sketch_faults(wend_debug_draw* draw, const Viewer* viewer) {
    for (uint32_t i = 0; i < viewer->faults.count; i++) {
        wend_debug_draw_faults(draw, &viewer->faults.items[i].body, &viewer->faults.items[i].place, 1);
    }
}

static void sketch_pin(const wend_debug_draw* draw, wend_vec3 point, const wend_body* body, wend_color color) {
    const wend_vec3 head = {point.x, point.y + body->height, point.z};
    draw->lines(&(wend_debug_line){point, head, color}, 1, draw->context);
    draw->spheres(&(wend_debug_sphere){head, 0.8F * body->radius, color}, 1, draw->context);
}

static void sketch_marks(wend_debug_draw* draw, const Viewer* viewer) {
    const Probe* probe = &viewer->probe;
    const bool failed = probe->end_count == 2 && probe->status != WEND_PATH_OK;
    const bool start_failed = failed && probe->status == WEND_PATH_START_OFF_GRID;
    if (probe->end_count > 0) {
        sketch_pin(draw, probe->ends[0], &viewer->stage.body, start_failed ? FAILURE_COLOR : START_COLOR);
    }
    if (probe->end_count > 1) {
        wend_debug_draw_path(draw, &probe->path);
        sketch_pin(draw, probe->ends[1], &viewer->stage.body, failed && !start_failed ? FAILURE_COLOR : MARK_COLOR);
        const wend_fault obstacle = {.position = probe->why.position};
        wend_debug_draw_faults(draw, &viewer->stage.body, &obstacle, probe->why.cause != WEND_CAUSE_NONE);
    }
    wend_entity_state state;
    if (wend_entity_get_state(viewer->stage.world, viewer->selected, &state, NULL) == WEND_OK) {
        wend_debug_draw_route(draw, viewer->stage.world, state.route);
    }
}

static uint32_t count_within(const Crowd* crowd, vec3s center, float reach) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->positions.count; i++) {
        const wend_vec3 feet = crowd->positions.items[i];
        count += fabsf(feet.x - center.x) < reach && fabsf(feet.z - center.z) < reach;
    }
    return count;
}

static void sketch_bodies(wend_debug_draw* draw, const Viewer* viewer) {
    const vec3s center = viewer->camera.target;
    float reach = BODY_REACH * viewer->stage.body.height;
    const uint32_t lines = LINES_A_BODY * count_within(&viewer->crowd, center, reach);
    if (lines > MAX_BODY_LINES) {
        reach *= sqrtf(MAX_BODY_LINES / (float)lines);
    }
    draw->cull = bounds_around(center, reach);
    draw->layers &= viewer->layers;
    wend_debug_draw_entities(draw, viewer->stage.world);
}

static void sketch_selected(wend_debug_draw* draw, const Viewer* viewer) {
    wend_debug_draw_entity(draw, viewer->stage.world, viewer->selected);
}

typedef struct SketchKind {
    void (*draw)(wend_debug_draw* draw, const Viewer* viewer);
    wend_debug_layers layers;
    SketchStyle style;
    bool changes;     // It shows something that the world's changes alter.
    bool always;      // It shows whatever the layers.
    bool over_people; // Otherwise it lies on the ground, and they walk over it.
} SketchKind;

enum {
    NAVGRID_LAYERS = WEND_DEBUG_NAVGRID_EDGES | WEND_DEBUG_NAVGRID_FACES,
    ROUTE_LAYERS = WEND_DEBUG_WAYPOINTS | WEND_DEBUG_LEGS,
    ENTITY_LAYERS = WEND_DEBUG_BODIES | WEND_DEBUG_FACING,
};

static const SketchKind kinds[SKETCH_COUNT] = {
    [SKETCH_AREAS] = {sketch_changes, WEND_DEBUG_AREAS, .style = {1, 0.45F, 0, 0}, .changes = true},
    [SKETCH_NAVGRID] = {sketch_navgrid, NAVGRID_LAYERS, .style = {1.3F, 0.8F, 0, 0}, .changes = true},
    [SKETCH_EDGES] = {sketch_edges, WEND_DEBUG_SHAPE_EDGES, .style = {1, 0.7F, 0, 0}},
    [SKETCH_ROUTES] = {sketch_routes, ROUTE_LAYERS, .style = {1.3F, 0.75F, 0, 1.5F}},
    [SKETCH_LINKS] = {sketch_changes, WEND_DEBUG_LINKS, .style = {2.2F, 1, 0.25F, 2}, .changes = true},
    [SKETCH_OPEN_DOORS] = {sketch_open_doors, WEND_DEBUG_DOORS, .style = {2, 1, 0.2F, 0}, .changes = true,
                           .always = true},
    [SKETCH_FAULTS] = {sketch_faults, WEND_DEBUG_FAULTS, .style = {1.8F, 1, 0.6F, 4}, .over_people = true},
    [SKETCH_MARKS] = {sketch_marks, (uint32_t)ROUTE_LAYERS | WEND_DEBUG_FAULTS, .style = {3.5F, 1, 0.35F, 4},
                      .always = true},
    [SKETCH_BODIES] = {sketch_bodies, ENTITY_LAYERS, .style = {1, 0.9F, 0, 0}, .over_people = true},
    [SKETCH_SELECTED] = {sketch_selected, (uint32_t)ENTITY_LAYERS | ROUTE_LAYERS, .style = {1.6F, 1, 0.4F, 3},
                         .always = true, .over_people = true},
};

static void show_sketches(Picture* picture, const Viewer* viewer, bool over_people) {
    for (int i = 0; i < SKETCH_COUNT; i++) {
        const SketchKind* kind = &kinds[i];
        if (kind->over_people != over_people || !(kind->always || (viewer->layers & kind->layers) != 0)) {
            continue;
        }
        if (!picture->sketches[i].drawn) {
            wend_debug_draw draw = easel_begin(&picture->easel, kind->layers, &viewer->stage.body);
            kind->draw(&draw, viewer);
            easel_finish(&picture->easel, &picture->sketches[i], i < SKETCH_BODIES ? GL_STATIC_DRAW : GL_STREAM_DRAW);
        }
        SketchStyle style = kind->style;
        const float density = fmaxf(1, (float)viewer->height / 900);
        style.line_width *= density;
        style.least_radius *= density;
        easel_show(&picture->easel, &picture->sketches[i], style);
    }
}

static void forget_what_changed(Picture* picture, const Viewer* viewer) {
    if (picture->load_count != viewer->load_count) {
        scenery_load(&picture->scenery, &viewer->stage);
        people_load(&picture->people, &viewer->crowd);
        picture->light.stale = true;
        for (int i = 0; i < SKETCH_COUNT; i++) {
            picture->sketches[i].drawn = false;
        }
    }
    const wend_world_info info = wend_world_get_info(viewer->stage.world);
    const bool same_world =
        picture->load_count == viewer->load_count && picture->restore_count == viewer->restore_count;
    if (!same_world || picture->changes != info.changes_version) {
        // Most changes are of tiles, which leave the shadows as they are.
        picture->light.stale |= scenery_load_props(&picture->scenery, &viewer->stage);
        for (int i = 0; i < SKETCH_COUNT; i++) {
            picture->sketches[i].drawn &= !kinds[i].changes;
        }
    }
    const bool same_routes = same_world && picture->routes == info.routes_version;
    picture->sketches[SKETCH_ROUTES].drawn &= same_routes;
    wend_entity_state selected = {0};
    wend_entity_get_state(viewer->stage.world, viewer->selected, &selected, NULL);
    picture->sketches[SKETCH_MARKS].drawn &=
        same_routes && picture->mark_count == viewer->mark_count && picture->marked_route.id == selected.route.id;
    picture->sketches[SKETCH_BODIES].drawn = false;
    picture->sketches[SKETCH_SELECTED].drawn = false;
    picture->load_count = viewer->load_count;
    picture->mark_count = viewer->mark_count;
    picture->restore_count = viewer->restore_count;
    picture->routes = info.routes_version;
    picture->changes = info.changes_version;
    picture->marked_route = selected.route;
}

bool picture_draw(Picture* picture, Viewer* viewer) {
    const View view = viewer_view(viewer);
    const bool loaded = viewer->stage.world != NULL;
    if (loaded) {
        forget_what_changed(picture, viewer);
        crowd_pose(&viewer->crowd, viewer->stage.world, &view, viewer->cut);
    }
    light_update(&picture->light, &picture->scenery, &viewer->stage, &viewer->camera, &view, viewer->cut);
    if (!canvas_begin(&picture->canvas, viewer->width, viewer->height)) {
        return false;
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    scenery_draw(&picture->scenery, view.eye.y > viewer->cut);
    if (loaded) {
        show_sketches(picture, viewer, false);
        people_draw(&picture->people, &viewer->crowd);
        show_sketches(picture, viewer, true);
    }
    overlay_begin(&picture->overlay, viewer->height);
    hud_lay_out(&picture->overlay, viewer, &view);
    overlay_draw(&picture->overlay);
    return true;
}
