// The stage from a level to its navgrids.
#include "scene/description.h"

#include "level_file/units.h"

#include <math.h>

// Whether the navgrid of a .wnav is what a body would bake. A cell that is not asked for may be any.
static bool fits(const wend_navgrid* loaded, const wend_scene_body* wanted) {
    const wend_navgrid_info has = wend_navgrid_get_info(loaded);
    const wend_body* body = &wanted->body;
    return has.body.radius == body->radius && has.body.height == body->height && has.body.step == body->step &&
           has.body.slope == body->slope && has.body.stair_slope == body->stair_slope && has.body.drop == body->drop &&
           has.body.ground_tolerance == body->ground_tolerance &&
           (wanted->cell == 0 || has.cell == fminf(wanted->cell, body->radius / 2));
}

static bool note_rebake(wend_scene* scene, const wend_scene_body* body) {
    const wend_navgrid_info has = wend_navgrid_get_info(scene->loaded);
    return wend__io_scene_note(scene, scene->level_path, NOWHERE,
                               "was baked for radius %g, height %g, step %g, slope %g and cell %g; body '%s' differs, "
                               "so its level is baked again",
                               has.body.radius, has.body.height, has.body.step, has.body.slope, has.cell, body->name);
}

static bool note_coarse_cell(wend_scene* scene, const wend_scene_body* body, const wend_navgrid* navgrid) {
    return body->cell <= body->body.radius / 2 ||
           wend__io_scene_note(scene, NULL, NOWHERE,
                               "a cell of %g m is more than half the radius of body '%s', so %g m is used", body->cell,
                               body->name, wend_navgrid_get_info(navgrid).cell);
}

static bool note_little_ground(wend_scene* scene, const wend_scene_body* body, const wend_navgrid* navgrid) {
    const UnitAdvice advice = wend__io_advise_after_bake(scene->level_file, &scene->def.level, navgrid);
    return scene->leaves_out || advice.text[0] == '\0' ||
           wend__io_scene_note(scene, scene->level_file != NULL ? scene->level_path : scene->def.path, NOWHERE,
                               "for body '%s', %s", body->name, advice.text);
}

static bool note_lost_places(wend_scene* scene, const wend_scene_body* body, const wend_navgrid* navgrid) {
    const wend_vec3* places = scene->places.data;
    bool noted = true;
    for (uint32_t i = 0; noted && i < scene->given_place_count; i++) {
        noted = wend_navgrid_nearest(navgrid, places[i], wend_path_options_default().reach, NULL) ||
                wend__io_scene_note(
                    scene, NULL, NOWHERE,
                    "for body '%s', no walkable ground is within 1 m of (%g, %g, %g), so that place keeps none",
                    body->name, places[i].x, places[i].y, places[i].z);
    }
    return noted;
}

static wend_status bake_afresh(wend_scene* scene, uint32_t index, wend_error* error) {
    const wend_scene_body* body = &scene->bodies[index];
    if (scene->bake_refusal != NULL) {
        return FAIL_IN(error, WEND_ERROR_INVALID, scene->level_path, "%s", scene->bake_refusal);
    }
    if (scene->loaded != NULL && !fits(scene->loaded, body) && !note_rebake(scene, body)) {
        return FAIL_MEMORY(error);
    }
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body = body->body;
    def.cell = body->cell;
    def.max_tiles = body->max_tiles;
    def.tables = body->tables;
    def.allocator = scene->def.allocator;
    def.jobs = scene->def.jobs;
    def.progress = scene->def.progress;
    def.progress_context = scene->def.progress_context;
    Arena scratch = {.allocator = scene->def.allocator};
    Buffer places = {0};
    if (scene->leaves_out && !wend__io_list_places(scene, &scratch, &places)) {
        wend__io_release(&scratch);
        return FAIL_MEMORY(error);
    }
    def.places = places.data;
    def.place_count = COUNT_IN(places, wend_vec3);
    wend_error cause;
    const wend_status status = wend_navgrid_bake(scene->level, &def, &scene->navgrids[index], &cause);
    wend__io_release(&scratch);
    if (status != WEND_OK) {
        return FAIL_AT(error, cause.status, scene->def.path, body->source, "body '%s': %s", body->name, cause.message);
    }
    return WEND_OK;
}

static wend_status bake_body(wend_scene* scene, uint32_t index, wend_error* error) {
    wend_scene_body* body = &scene->bodies[index];
    const bool reused = scene->loaded != NULL && !scene->leaves_out && fits(scene->loaded, body);
    const wend_status status = reused || scene->navgrids[index] != NULL ? WEND_OK : bake_afresh(scene, index, error);
    if (status != WEND_OK) {
        return status;
    }
    const wend_navgrid* navgrid = reused ? scene->loaded : scene->navgrids[index];
    // Monsters have the default body.
    if (!note_coarse_cell(scene, body, navgrid) || !note_little_ground(scene, body, navgrid) ||
        !note_lost_places(scene, body, navgrid) || (index == 0 && !wend__io_settle_monsters(scene, navgrid))) {
        return FAIL_MEMORY(error);
    }
    body->navgrid = navgrid;
    return WEND_OK;
}

wend_status wend_scene_bake(wend_scene* scene, uint32_t body, wend_error* error) {
    const wend_status status = wend_scene_build_level(scene, error);
    if (status != WEND_OK) {
        return status;
    }
    if (body >= scene->body_count) {
        return FAIL_IN(error, WEND_ERROR_INVALID, scene->def.path, "has no body %u", body);
    }
    if (scene->level == NULL) {
        return FAIL_IN(error, WEND_ERROR_INVALID, scene->def.path, "has no level");
    }
    return scene->bodies[body].navgrid != NULL ? WEND_OK : bake_body(scene, body, error);
}

wend_status wend_scene_bake_used(wend_scene* scene, wend_error* error) {
    wend_status status = wend_scene_build_level(scene, error);
    for (uint32_t i = 0; status == WEND_OK && scene->level != NULL && i < scene->group_count; i++) {
        const wend_scene_group* group = &scene->groups[i];
        const bool plain = group->route != WEND_NO_INDEX && !scene->routes[group->route].def.plan;
        if (group->count != 0 &&
            (!plain || group->join || (group->flags & WEND_AVOID) != 0 || wend__io_is_scripted(scene, i))) {
            status = wend_scene_bake(scene, group->body, error);
        }
    }
    bool has_navgrid = false;
    for (uint32_t i = 0; status == WEND_OK && i < scene->body_count; i++) {
        has_navgrid = has_navgrid || scene->bodies[i].navgrid != NULL;
    }
    return status == WEND_OK && scene->link_count + scene->platform_count != 0 && !has_navgrid
               ? wend_scene_bake(scene, 0, error)
               : status;
}
