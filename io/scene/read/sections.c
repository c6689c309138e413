// Reading a scene: its sections in order.
#include "scene/authored/authored.h"
#include "text/words.h"

static bool is_scene_file(const char* path) {
    const char* extension = wend__io_extension(path);
    return wend__io_same_word(extension, ".yaml") || wend__io_same_word(extension, ".yml") ||
           wend__io_same_word(extension, ".json");
}

// For `without_npcs`. The NPCs are read first all the same, so that every command accepts or refuses the same scenes.
static void drop_npcs(wend_scene* scene) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (scene->actions[i].npcs.group == WEND_NO_INDEX) {
            scene->actions[kept++] = scene->actions[i];
        }
    }
    scene->action_count = kept;
    scene->behaviour_count = scene->group_count = scene->monster_count = scene->npc_count = 0;
}

// A world and a check each keep a cell for every route and schedule with every walker.
static void check_walker_cells(SceneReader* reader) {
    const wend_scene* scene = reader->scene;
    const uint32_t rows = scene->route_count + scene->schedule_count;
    if ((uint64_t)rows * wend__io_walker_count(scene) > MAX_WALKER_CELLS) {
        wend__io_yaml_limit(&reader->yaml, NOWHERE,
                            "%u routes and schedules, %u bodies and %u filters make more than %d combinations", rows,
                            scene->body_count, scene->filter_count, MAX_WALKER_CELLS);
    }
}

// All that follows the level. `own` is the scene file's part of `root`.
static void read_sections(SceneReader* reader, const YamlNode* root, const YamlNode* own) {
    YamlReader* yaml = &reader->yaml;
    const YamlNode* level = wend__io_yaml_get(root, "level");
    const YamlNode* npcs = wend__io_yaml_get(root, "npcs");
    wend__io_read_bodies(reader, wend__io_yaml_get(root, "bodies"));
    wend__io_read_clock(reader, wend__io_yaml_get(root, "clock"));
    reader->scene->index_entities = wend__io_yaml_bool(&reader->yaml, wend__io_yaml_get(root, "index_entities"), false);
    wend__io_read_animations(reader, wend__io_yaml_get(root, "animations"));
    wend__io_read_obstacles(reader, wend__io_yaml_get(root, "obstacles"));
    wend__io_read_areas(reader, wend__io_yaml_get(root, "areas"));
    wend__io_read_platforms(reader, wend__io_yaml_get(root, "platforms"));
    wend__io_read_doors(reader, wend__io_yaml_get(root, "doors"), level);
    wend__io_settle_platforms(reader);
    wend__io_settle_obstacles(reader, wend__io_yaml_get(root, "obstacles"));
    wend__io_read_filters(reader, wend__io_yaml_get(root, "filters"));
    wend__io_read_openers(reader, wend__io_yaml_get(root, "doors"));
    wend__io_read_gaits(reader, wend__io_yaml_get(root, "gaits"));
    wend__io_read_seats(reader, wend__io_yaml_get(root, "seats"));
    wend__io_read_links(reader, wend__io_yaml_get(root, "links"));
    wend__io_read_interest(reader, wend__io_yaml_get(root, "avoid"));
    wend__io_read_routes(reader, wend__io_yaml_get(root, "routes"));
    wend__io_adopt_routes(reader);
    wend__io_read_schedules(reader, wend__io_yaml_get(root, "schedules"));
    check_walker_cells(reader);
    wend__io_read_npcs(reader, npcs);
    if (wend__io_yaml_bool(yaml, level != NULL ? wend__io_yaml_get(level, "monsters") : NULL,
                           wend__io_yaml_get(own, "npcs") == NULL)) {
        wend__io_adopt_monsters(reader);
    }
    wend__io_read_script(reader, wend__io_yaml_get(root, "script"), npcs);
    wend__io_read_events(reader, npcs);
    if (yaml->status == WEND_OK && reader->scene->leaves_out) {
        wend__io_yaml_memory(yaml, wend__io_keep_npc_places(reader->scene));
    }
    if (reader->scene->def.without_npcs) {
        drop_npcs(reader->scene);
    }
}

// A mesh file that cannot be read is refused when the level is built, unless the scene cannot be read without it. A
// plain level file has an empty root.
static void read_with_level(SceneReader* reader, const YamlNode* own) {
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    wend_error cause = {0};
    const wend_status opened = yaml->status == WEND_OK ? wend__io_open_level(scene, &cause) : WEND_OK;
    const YamlNode* level = wend__io_yaml_get(own, "level");
    const bool has_marks =
        wend__io_yaml_bool(yaml, level != NULL ? wend__io_yaml_get(level, "properties") : NULL, true);
    const YamlNode* root = own;
    if (scene->level_file != NULL && wend__io_index_objects(reader) && has_marks) {
        root = wend__io_author_scene(reader, own);
        wend__io_note_unmarked_copies(reader);
    }
    const bool is_needed = opened == WEND_ERROR_MEMORY || (opened != WEND_OK && wend__io_level_describes(scene));
    if (!is_needed) {
        read_sections(reader, root, own);
    }
    if (opened != WEND_OK && (is_needed || yaml->status != WEND_OK)) {
        yaml->status = FAIL_IN(yaml->error, opened, NULL, "%s", cause.message);
    }
}

static void read_scene_file(SceneReader* reader) {
    const YamlNode* root = wend__io_yaml_load(&reader->yaml);
    if (root != NULL && wend__io_yaml_keys(&reader->yaml, root, "a scene", wend__io_section_keys)) {
        wend__io_read_level(reader, wend__io_yaml_get(root, "level"));
        read_with_level(reader, root);
    }
}

// The caller's strings need not outlive wend_scene_read.
static void keep_definition(SceneReader* reader) {
    wend_scene_def* def = &reader->scene->def;
    def->path = wend__io_scene_keep(reader, def->path);
    const char** names = wend__io_scene_take(reader, def->level.exclude_count, sizeof *names);
    for (uint32_t i = 0; names != NULL && def->level.exclude != NULL && i < def->level.exclude_count; i++) {
        names[i] = wend__io_scene_keep(reader, def->level.exclude[i]);
    }
    def->level.exclude = names;
    for (uint32_t i = 0; i < def->place_count; i++) {
        wend__io_give_place(reader, def->places[i]);
    }
    def->places = NULL;
}

wend_status wend__io_describe_scene(wend_scene* scene, wend_error* error) {
    Arena scratch = {.allocator = scene->def.allocator};
    SceneReader reader = {.yaml = {.path = scene->def.path, .arena = &scratch, .error = error}, .scene = scene};
    const wend_level_options asked = scene->def.level;
    keep_definition(&reader);
    if (reader.yaml.status != WEND_OK) {
        return reader.yaml.status;
    }
    if (is_scene_file(scene->def.path)) {
        read_scene_file(&reader);
    } else {
        scene->level_path = scene->def.path;
        read_with_level(&reader, &(YamlNode){.kind = YAML_NOTHING});
    }
    if (scene->level_path == NULL && wend__io_has_level_options(&asked)) {
        wend__io_yaml_fail(&reader.yaml, NOWHERE,
                           "image, size, scale, up, with and exclude apply to a level file, and this scene has none");
    }
    wend__io_release(&scratch);
    return reader.yaml.status;
}
