// The `bodies` section, with the caller's overrides.
#include "scene/read/reader.h"

#include <math.h>
#include <string.h>

static const char DEFAULT_NAME[] = "default";

// The ranges are left to wend_body_check, which sees the overrides too.
static void read_value(YamlReader* yaml, const YamlNode* body, const char* key, float* value) {
    *value = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(body, key), 0, WEND_MAX_COORDINATE, *value);
}

static void read_body(YamlReader* yaml, const YamlNode* node, wend_scene_body* body) {
    static const char* const keys[] = {"radius",           "height", "step",        "slope",
                                       "ground_tolerance", "cell",   "stair_slope", "drop",
                                       "max_tiles",        "tables", NULL};
    static const char* const tables[] = {"auto", "always", "never", NULL};
    body->source = node->key_source;
    if (node->kind != YAML_NOTHING && wend__io_yaml_keys(yaml, node, "a body", keys)) {
        read_value(yaml, node, "radius", &body->body.radius);
        read_value(yaml, node, "height", &body->body.height);
        read_value(yaml, node, "step", &body->body.step);
        read_value(yaml, node, "slope", &body->body.slope);
        read_value(yaml, node, "ground_tolerance", &body->body.ground_tolerance);
        read_value(yaml, node, "stair_slope", &body->body.stair_slope);
        read_value(yaml, node, "drop", &body->body.drop);
        read_value(yaml, node, "cell", &body->cell);
        body->max_tiles = wend__io_yaml_whole(yaml, wend__io_yaml_get(node, "max_tiles"), UINT32_MAX, 0);
        body->tables =
            (wend_tables)wend__io_yaml_choice(yaml, wend__io_yaml_get(node, "tables"), tables, WEND_TABLES_AUTO);
    }
}

static void replace(float* value, float override) {
    if (!isnan(override)) {
        *value = override;
    }
}

static void finish_body(SceneReader* reader, wend_scene_body* body) {
    const wend_body_overrides* overrides = &reader->scene->def.body;
    replace(&body->body.radius, overrides->radius);
    replace(&body->body.height, overrides->height);
    replace(&body->body.step, overrides->step);
    replace(&body->body.slope, overrides->slope);
    replace(&body->body.stair_slope, overrides->stair_slope != 0 ? overrides->stair_slope : NAN);
    replace(&body->cell, overrides->cell);
    body->max_tiles = overrides->max_tiles != 0 ? overrides->max_tiles : body->max_tiles;
    wend_error cause;
    if (wend_body_check(&body->body, &cause) != WEND_OK) {
        wend__io_yaml_fail(&reader->yaml, body->source, "body '%s': %s", body->name, cause.message);
    }
}

static wend_scene_body* add_body(SceneReader* reader, const char* name) {
    wend_scene_body* body = &reader->scene->bodies[reader->scene->body_count++];
    *body = (wend_scene_body){.name = wend__io_scene_keep(reader, name), .body = wend__io_usual_body(reader->scene)};
    wend__io_yaml_memory(&reader->yaml, wend__io_names_set(reader->yaml.arena, &reader->body_names, name, NULL));
    return body;
}

void wend__io_read_bodies(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    const bool listed = node != NULL && wend__io_yaml_expect(yaml, node, YAML_MAP);
    const size_t most = listed ? node->count + 1U : 1;
    if (listed && node->count > WEND_MAX_BODIES) {
        wend__io_yaml_limit(yaml, node->key_source, "a scene has at most %d bodies", WEND_MAX_BODIES);
    }
    scene->bodies = wend__io_scene_take(reader, most, sizeof *scene->bodies);
    scene->navgrids = wend__io_scene_take(reader, most, sizeof(wend_navgrid*));
    if (yaml->status != WEND_OK) {
        return;
    }
    wend_scene_body* standard = add_body(reader, DEFAULT_NAME);
    // "default" is a keyword, so like the others it may be in any case.
    const YamlNode* given = listed ? wend__io_yaml_get(node, DEFAULT_NAME) : NULL;
    for (const YamlNode* entry = listed ? node->first : NULL; entry != NULL; entry = entry->next) {
        if (entry != given && strcmp(entry->key, DEFAULT_NAME) == 0) {
            wend__io_yaml_fail(yaml, entry->key_source, "the default body is given twice");
        }
        read_body(yaml, entry, entry == given ? standard : add_body(reader, entry->key));
    }
    for (uint32_t i = 0; i < scene->body_count && yaml->status == WEND_OK; i++) {
        finish_body(reader, &scene->bodies[i]);
    }
}
