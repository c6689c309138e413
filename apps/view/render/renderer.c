#include "view/render/renderer.h"

#include "view/hud/hud.h"
#include "view/render/layers.h"

#include "wend/edit.h"

// Half the side of the box round the camera's target in which bodies are drawn, in body heights.
static const float BODY_REACH = 24;

enum {
    MAX_BODY_LINES = 200000, // The box shrinks for a crowd that would take more.
    LINES_A_BODY = 56,
};

static const wend_color MARK_COLOR = {255, 255, 255, 255};
static const wend_color START_COLOR = {40, 200, 90, 255};
static const wend_color FAILURE_COLOR = {255, 30, 30, 255};

bool renderer_create(Renderer* renderer) {
    *renderer = (Renderer){0};
    light_create(&renderer->light);
    for (int i = 0; i < MESH_COUNT; i++) {
        renderer->meshes[i] = debug_mesh_create();
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return level_pass_create(&renderer->level_pass) && crowd_pass_create(&renderer->crowd_pass) &&
           debug_renderer_create(&renderer->debug_renderer) && overlay_create(&renderer->overlay);
}

void renderer_release(Renderer* renderer) {
    debug_renderer_release(&renderer->debug_renderer);
    overlay_release(&renderer->overlay);
    leaves_load(&renderer->level_pass.leaves, NULL);
}

static void draw_navgrid(wend_debug_draw* draw, const Viewer* viewer) {
    wend_debug_draw_navgrid(draw, sim_navgrid_now(&viewer->sim));
}

static void draw_changes(wend_debug_draw* draw, const Viewer* viewer) {
    wend_debug_draw_changes(draw, viewer->sim.world);
}

// The level pass draws the shut doors, and those that an NPC holds open.
static void draw_open_doors(wend_debug_draw* draw, const Viewer* viewer) {
    draw->triangles = NULL;
    const Props props = props_list(viewer->sim.world);
    for (uint32_t i = 0; i < props.count; i++) {
        PropInfo info;
        if (prop_get_info(viewer->sim.world, props.items[i], &info) && !info.solid) {
            draw->cull = info.bounds;
            draw_changes(draw, viewer);
        }
    }
    free(props.items);
}

static void draw_edges(wend_debug_draw* draw, const Viewer* viewer) {
    const bool is_edited = wend_world_list_removed_shapes(viewer->sim.world, NULL, 0) > 0;
    wend_debug_draw_level(draw, is_edited ? sim_level_now(&viewer->sim) : viewer->sim.level);
}

// Where the routes could not be planned, their stops still say what was meant.
static void draw_routes(wend_debug_draw* draw, const Viewer* viewer) {
    const Sim* sim = &viewer->sim;
    wend_debug_draw_routes(draw, sim->world);
    const wend_scene_route* route = NULL;
    for (uint32_t i = 0; !sim->complete && (route = wend_scene_get_route(sim->scene, i)) != NULL; i++) {
        for (uint32_t stop = 0; stop < route->def.stop_count; stop++) {
            const wend_path alone = {.waypoints = &route->def.stops[stop].position, .waypoint_count = 1};
            wend_debug_draw_path(draw, &alone);
        }
    }
}

static void draw_faults(wend_debug_draw* draw, const Viewer* viewer) {
    for (uint32_t i = 0; i < viewer->faults.count; i++) {
        wend_debug_draw_faults(draw, &viewer->faults.items[i].body, &viewer->faults.items[i].place, 1);
    }
}

static void draw_pin(const wend_debug_draw* draw, wend_vec3 point, const wend_body* body, wend_color color) {
    const wend_vec3 head = {point.x, point.y + body->height, point.z};
    draw->lines(&(wend_debug_line){point, head, color}, 1, draw->context);
    draw->spheres(&(wend_debug_sphere){head, 0.8F * body->radius, color}, 1, draw->context);
}

static void draw_marks(wend_debug_draw* draw, const Viewer* viewer) {
    const PathQuery* path_query = &viewer->path_query;
    const bool failed = path_query->end_count == 2 && path_query->status != WEND_PATH_OK;
    const bool start_failed = failed && path_query->status == WEND_PATH_START_OFF_GRID;
    if (path_query->end_count > 0) {
        draw_pin(draw, path_query->ends[0], &viewer->sim.body, start_failed ? FAILURE_COLOR : START_COLOR);
    }
    if (path_query->end_count > 1) {
        wend_debug_draw_path(draw, &path_query->path);
        draw_pin(draw, path_query->ends[1], &viewer->sim.body, failed && !start_failed ? FAILURE_COLOR : MARK_COLOR);
        const wend_fault obstacle = {.position = path_query->why.position};
        wend_debug_draw_faults(draw, &viewer->sim.body, &obstacle, path_query->why.cause != WEND_CAUSE_NONE);
    }
    wend_entity_state state;
    if (wend_entity_get_state(viewer->sim.world, viewer->selected, &state, NULL) == WEND_OK) {
        wend_debug_draw_route(draw, viewer->sim.world, state.route);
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

static void draw_bodies(wend_debug_draw* draw, const Viewer* viewer) {
    const vec3s center = viewer->camera.target;
    float reach = BODY_REACH * viewer->sim.body.height;
    const uint32_t lines = LINES_A_BODY * count_within(&viewer->crowd, center, reach);
    if (lines > MAX_BODY_LINES) {
        reach *= sqrtf(MAX_BODY_LINES / (float)lines);
    }
    draw->cull = bounds_around(center, reach);
    draw->layers &= viewer->layers;
    wend_debug_draw_entities(draw, viewer->sim.world);
}

static void draw_selected(wend_debug_draw* draw, const Viewer* viewer) {
    wend_debug_draw_entity(draw, viewer->sim.world, viewer->selected);
}

typedef struct DebugMeshKind {
    void (*draw)(wend_debug_draw* draw, const Viewer* viewer);
    wend_debug_layers layers;
    DebugStyle style;
    bool changes;    // It shows something that the world's changes alter.
    bool always;     // It shows whatever the layers.
    bool over_crowd; // Otherwise the mesh lies on the ground, and NPCs walk over it.
} DebugMeshKind;

enum {
    NAVGRID_LAYERS = WEND_DEBUG_NAVGRID_EDGES | WEND_DEBUG_NAVGRID_FACES,
    ROUTE_LAYERS = WEND_DEBUG_WAYPOINTS | WEND_DEBUG_LEGS,
    ENTITY_LAYERS = WEND_DEBUG_BODIES | WEND_DEBUG_FACING,
};

static const DebugMeshKind kinds[MESH_COUNT] = {
    [MESH_AREAS] = {draw_changes, WEND_DEBUG_AREAS, .style = {1, 0.45F, 0, 0}, .changes = true},
    [MESH_NAVGRID] = {draw_navgrid, NAVGRID_LAYERS, .style = {1.3F, 0.8F, 0, 0}, .changes = true},
    [MESH_EDGES] = {draw_edges, WEND_DEBUG_SHAPE_EDGES, .style = {1, 0.7F, 0, 0}},
    [MESH_ROUTES] = {draw_routes, ROUTE_LAYERS, .style = {1.3F, 0.75F, 0, 1.5F}},
    [MESH_LINKS] = {draw_changes, WEND_DEBUG_LINKS, .style = {2.2F, 1, 0.25F, 2}, .changes = true},
    [MESH_OPEN_DOORS] = {draw_open_doors, WEND_DEBUG_DOORS, .style = {2, 1, 0.2F, 0}, .changes = true, .always = true},
    [MESH_FAULTS] = {draw_faults, WEND_DEBUG_FAULTS, .style = {1.8F, 1, 0.6F, 4}, .over_crowd = true},
    [MESH_MARKS] = {draw_marks, (uint32_t)ROUTE_LAYERS | WEND_DEBUG_FAULTS, .style = {3.5F, 1, 0.35F, 4},
                    .always = true},
    [MESH_BODIES] = {draw_bodies, ENTITY_LAYERS, .style = {1, 0.9F, 0, 0}, .over_crowd = true},
    [MESH_SELECTED] = {draw_selected, (uint32_t)ENTITY_LAYERS | ROUTE_LAYERS, .style = {1.6F, 1, 0.4F, 3},
                       .always = true, .over_crowd = true},
};

static void show_debug_meshes(Renderer* renderer, const Viewer* viewer, bool over_crowd) {
    for (int i = 0; i < MESH_COUNT; i++) {
        const DebugMeshKind* kind = &kinds[i];
        if (kind->over_crowd != over_crowd || !(kind->always || (viewer->layers & kind->layers) != 0)) {
            continue;
        }
        if (!renderer->meshes[i].drawn) {
            wend_debug_draw draw = debug_renderer_begin(&renderer->debug_renderer, kind->layers, &viewer->sim.body);
            kind->draw(&draw, viewer);
            debug_renderer_finish(&renderer->debug_renderer, &renderer->meshes[i],
                                  i < MESH_BODIES ? GL_STATIC_DRAW : GL_STREAM_DRAW);
        }
        DebugStyle style = kind->style;
        const float density = fmaxf(1, (float)viewer->height / 900);
        style.line_width *= density;
        style.least_radius *= density;
        debug_renderer_show(&renderer->debug_renderer, &renderer->meshes[i], style);
    }
}

static void forget_what_changed(Renderer* renderer, const Viewer* viewer) {
    if (renderer->load_count != viewer->load_count) {
        level_pass_load(&renderer->level_pass, &viewer->sim);
        crowd_pass_load(&renderer->crowd_pass, &viewer->crowd);
        renderer->light.stale = true;
        for (int i = 0; i < MESH_COUNT; i++) {
            renderer->meshes[i].drawn = false;
        }
    }
    const wend_world_info info = wend_world_get_info(viewer->sim.world);
    const bool same_world =
        renderer->load_count == viewer->load_count && renderer->restore_count == viewer->restore_count;
    const bool has_changed = !same_world || renderer->changes != info.changes_version;
    if (has_changed && level_pass_follow_edits(&renderer->level_pass, &viewer->sim)) {
        renderer->light.stale = true;
        renderer->meshes[MESH_EDGES].drawn = false;
    }
    if (leaves_update(&renderer->level_pass.leaves, &viewer->sim) || has_changed ||
        wend_world_list_platforms(viewer->sim.world, NULL, 0) > 0) {
        // Most changes are of tiles, which leave the shadows as they are.
        renderer->light.stale |= level_pass_load_props(&renderer->level_pass, &viewer->sim);
    }
    for (int i = 0; i < MESH_COUNT && has_changed; i++) {
        renderer->meshes[i].drawn &= !kinds[i].changes;
    }
    const bool same_routes = same_world && renderer->routes == info.routes_version;
    renderer->meshes[MESH_ROUTES].drawn &= same_routes;
    wend_entity_state selected = {0};
    wend_entity_get_state(viewer->sim.world, viewer->selected, &selected, NULL);
    renderer->meshes[MESH_MARKS].drawn &=
        same_routes && renderer->mark_count == viewer->mark_count && renderer->marked_route.id == selected.route.id;
    renderer->meshes[MESH_BODIES].drawn = false;
    renderer->meshes[MESH_SELECTED].drawn = false;
    renderer->load_count = viewer->load_count;
    renderer->mark_count = viewer->mark_count;
    renderer->restore_count = viewer->restore_count;
    renderer->routes = info.routes_version;
    renderer->changes = info.changes_version;
    renderer->marked_route = selected.route;
}

bool renderer_draw(Renderer* renderer, Viewer* viewer) {
    const View view = viewer_view(viewer);
    const bool loaded = viewer->sim.world != NULL;
    if (loaded) {
        forget_what_changed(renderer, viewer);
        crowd_pose(&viewer->crowd, viewer->sim.world, &view, viewer->cut);
    }
    const Camera camera = viewer_camera(viewer);
    light_update(&renderer->light, &renderer->level_pass, &viewer->sim, &camera, &view, viewer->cut);
    if (!canvas_begin(&renderer->canvas, viewer->width, viewer->height)) {
        return false;
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    level_pass_draw(&renderer->level_pass, view.eye.y > viewer->cut);
    if (loaded) {
        show_debug_meshes(renderer, viewer, false);
        crowd_pass_draw(&renderer->crowd_pass, &viewer->crowd, viewer->sim.world);
        show_debug_meshes(renderer, viewer, true);
    }
    overlay_begin(&renderer->overlay, viewer->height);
    hud_lay_out(&renderer->overlay, viewer, &view);
    overlay_draw(&renderer->overlay);
    return true;
}
