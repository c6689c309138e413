// The `links` section.
#include "scene/read/reader.h"

enum {
    MAX_ARC_HEIGHT = 30, // Metres.
    MAX_LINK_COST = 1000000
};

static void read_link(SceneReader* reader, const YamlNode* node, wend_link_def* def) {
    static const char* const keys[] = {"from",     "to",     "kind", "both_ways", "cost",
                                       "duration", "height", "area", "value",     NULL};
    static const char* const kinds[] = {[WEND_LINK_JUMP] = "jump",
                                        [WEND_LINK_DROP] = "drop",
                                        [WEND_LINK_LADDER] = "ladder",
                                        [WEND_LINK_TELEPORT] = "teleport",
                                        NULL};
    YamlReader* yaml = &reader->yaml;
    if (!wend__io_yaml_keys(yaml, node, "a link", keys)) {
        return;
    }
    def->from = wend__io_read_point(reader, wend__io_yaml_require(yaml, node, "a link", "from"));
    def->to = wend__io_read_point(reader, wend__io_yaml_require(yaml, node, "a link", "to"));
    def->kind = (wend_link_kind)wend__io_yaml_choice(yaml, wend__io_yaml_get(node, "kind"), kinds, def->kind);
    def->both_ways = wend__io_yaml_bool(yaml, wend__io_yaml_get(node, "both_ways"), false);
    def->cost = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "cost"), 0, MAX_LINK_COST, 0);
    def->duration = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "duration"), 0, WEND_MAX_LINK_SECONDS, 0);
    const YamlNode* height = wend__io_yaml_get(node, "height");
    def->height = (float)wend__io_yaml_number(yaml, height, 0, MAX_ARC_HEIGHT, 0);
    if (height != NULL && def->kind != WEND_LINK_JUMP) {
        wend__io_yaml_fail(yaml, height->key_source, "'height' is that of a jump's arc, and this link is a %s",
                           kinds[def->kind]);
    }
    def->area_kind = wend__io_read_area_kind(reader, wend__io_yaml_get(node, "area"));
    def->value = wend__io_read_user_value(yaml, wend__io_yaml_get(node, "value"));
}

void wend__io_read_links(SceneReader* reader, const YamlNode* node) {
    wend_scene* scene = reader->scene;
    if (!wend__io_expect_on_level(reader, node)) {
        return;
    }
    scene->links = wend__io_scene_take(reader, node->count, sizeof *scene->links);
    for (const YamlNode* entry = node->first; entry != NULL && reader->yaml.status == WEND_OK; entry = entry->next) {
        wend_scene_link* link = &scene->links[scene->link_count++];
        *link = (wend_scene_link){.name = wend__io_scene_keep(reader, entry->key),
                                  .def = wend_link_def_default(),
                                  .source = entry->key_source};
        read_link(reader, entry, &link->def);
    }
}
