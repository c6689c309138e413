// The `routes` section.
#include "scene/read/reader.h"

static void read_stops(SceneReader* reader, const YamlNode* list, wend_scene_route* route) {
    if (!wend__io_yaml_expect(&reader->yaml, list, YAML_LIST) || list->count == 0) {
        wend__io_yaml_fail(&reader->yaml, list->key_source, "a route needs at least one stop");
        return;
    }
    wend_stop* stops = wend__io_scene_take(reader, list->count, sizeof *stops);
    wend_source* sources = wend__io_scene_take(reader, list->count, sizeof *sources);
    if (stops == NULL || sources == NULL) {
        return;
    }
    route->def.stops = stops;
    route->stop_sources = sources;
    for (const YamlNode* item = list->first; item != NULL; item = item->next) {
        wend__io_read_stop(reader, item, &stops[route->def.stop_count]);
        sources[route->def.stop_count++] = item->source;
    }
}

// A route's stops are listed, or else marked in the level file with the name that `markers` gives, or with the route's
// own name.
static void find_stops(SceneReader* reader, const YamlNode* node, wend_scene_route* route) {
    YamlReader* yaml = &reader->yaml;
    const YamlNode* stops = wend__io_yaml_get(node, "stops");
    const YamlNode* markers = wend__io_yaml_get(node, "markers");
    if (stops != NULL && markers != NULL) {
        wend__io_yaml_fail(yaml, markers->key_source, "a route has 'stops' or 'markers', not both");
    } else if (stops != NULL) {
        read_stops(reader, stops, route);
    } else if (reader->scene->level_path == NULL) {
        wend__io_yaml_fail(yaml, node->source, "a route needs 'stops'%s",
                           markers != NULL ? " here, since 'markers' are in a level file and this scene has none" : "");
    } else if (markers != NULL) {
        wend__io_read_marked_stops(reader, wend__io_yaml_text(yaml, markers), markers->source, route);
    } else {
        wend__io_read_marked_stops(reader, node->key, node->key_source, route);
    }
}

static void read_lanes(YamlReader* yaml, const YamlNode* node, wend_route_def* def) {
    const YamlNode* lanes = wend__io_yaml_get(node, "lanes");
    const YamlNode* spacing = wend__io_yaml_get(node, "lane_spacing");
    wend__io_yaml_number(yaml, lanes, 1, WEND_MAX_LANES, 1);
    def->lane_count = wend__io_yaml_whole(yaml, lanes, WEND_MAX_LANES, 1);
    def->lane_spacing = (float)wend__io_yaml_number(yaml, spacing, 0.01, 10, def->lane_spacing);
    if (spacing != NULL && lanes == NULL) {
        wend__io_yaml_fail(yaml, spacing->key_source, "'lane_spacing' goes with 'lanes'");
    }
}

static void read_route(SceneReader* reader, const YamlNode* node, wend_scene_route* route) {
    static const char* const keys[] = {"stops", "markers", "mode",         "loop_from", "plan",
                                       "hours", "lanes",   "lane_spacing", NULL};
    static const char* const modes[] = {
        [WEND_ROUTE_LOOP] = "loop", [WEND_ROUTE_PING_PONG] = "ping-pong", [WEND_ROUTE_ONCE] = "once", NULL};
    YamlReader* yaml = &reader->yaml;
    *route = (wend_scene_route){
        .def = wend_route_def_default(), .source = node->key_source, .path = reader->scene->def.path};
    const bool bare = node->kind == YAML_NOTHING && reader->scene->level_path != NULL;
    if (!bare && !wend__io_yaml_keys(yaml, node, "a route", keys)) {
        return;
    }
    wend_route_def* def = &route->def;
    def->name = wend__io_scene_keep(reader, node->key);
    find_stops(reader, node, route);
    def->mode = (wend_route_mode)wend__io_yaml_choice(yaml, wend__io_yaml_get(node, "mode"), modes, WEND_ROUTE_LOOP);
    def->plan = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "plan"), true);
    def->hours = wend__io_read_hours(reader, wend__io_yaml_get(node, "hours"));
    read_lanes(yaml, node, def);
    const YamlNode* loop_from = wend__io_yaml_get(node, "loop_from");
    def->loop_from = wend__io_yaml_whole(yaml, loop_from, def->stop_count - 1, 0);
    if (loop_from != NULL && def->loop_from != 0 && def->mode == WEND_ROUTE_ONCE) {
        wend__io_yaml_fail(yaml, loop_from->key_source, "'loop_from' means nothing on a route that is walked once");
    }
    if (def->plan && !wend__io_has_level(reader->scene)) {
        wend__io_yaml_fail(yaml, route->source,
                           "route '%s' has no level to be planned on; add one, or give the route 'plan: false'",
                           node->key);
    }
}

void wend__io_read_routes(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    if (node == NULL || !wend__io_yaml_expect(yaml, node, YAML_MAP)) {
        return;
    }
    scene->routes = wend__io_scene_take(reader, node->count, sizeof *scene->routes);
    for (const YamlNode* entry = node->first; entry != NULL && yaml->status == WEND_OK; entry = entry->next) {
        read_route(reader, entry, &scene->routes[scene->route_count++]);
        wend__io_yaml_memory(yaml, wend__io_names_set(yaml->arena, &reader->route_names, entry->key, NULL));
    }
}
