// From the marked objects of a level file to the entries of a scene.
#include "scene/authored/authored.h"
#include "text/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Metres over and under a mesh that count as within its area.
static const float AREA_MARGIN = 0.25F;

typedef struct Author {
    YamlReader* yaml;
    const wend_level_file* file;
    YamlNode* root;
    Names things[ROLE_COUNT];  // The entries so far, by name. Stops share those of the routes.
    YamlNode** shape_lists;    // For each object that owns shapes, the list of them.
    wend_bounds* bounds;       // And their bounds.
    const LevelObject* object; // The one in hand.
    wend_source source;
    YamlNode spare; // Stands in for any node once memory has run out, so that nothing need be checked.
} Author;

// A new node, which is a child of `parent` unless that is null. An item of a list needs no key.
static YamlNode* add_node(Author* author, YamlNode* parent, const char* key, YamlKind kind) {
    YamlNode* node = wend__io_take(author->yaml->arena, 1, sizeof *node);
    if (!wend__io_yaml_memory(author->yaml, node != NULL) || node == NULL || parent == &author->spare) {
        return &author->spare;
    }
    *node = (YamlNode){.kind = kind,
                       .text = "",
                       .key = key != NULL ? key : parent->key,
                       .source = author->source,
                       .key_source = author->source};
    if (parent != NULL) {
        wend__io_yaml_append(parent, node);
    }
    return node;
}

static const char* keep_text(const Author* author, const char* text, size_t length) {
    const char* copy = wend__io_copy(author->yaml->arena, text, length);
    return wend__io_yaml_memory(author->yaml, copy != NULL) && copy != NULL ? copy : "";
}

static YamlNode* add_text(Author* author, YamlNode* parent, const char* key, const char* text) {
    YamlNode* node = add_node(author, parent, key, YAML_SCALAR);
    node->text = keep_text(author, text, strlen(text));
    return node;
}

static void add_number(Author* author, YamlNode* parent, const char* key, double value) {
    add_text(author, parent, key, wend__io_format_number(value, 9).text);
}

static void add_point(Author* author, YamlNode* parent, const char* key, wend_vec3 point) {
    YamlNode* list = add_node(author, parent, key, YAML_LIST);
    add_number(author, list, NULL, point.x);
    add_number(author, list, NULL, point.y);
    add_number(author, list, NULL, point.z);
}

// The child with a key, which is added if there is none. The tree is the author's own, so it may be changed.
static YamlNode* need_child(Author* author, YamlNode* parent, const char* key, YamlKind kind) {
    YamlNode* known = (YamlNode*)wend__io_yaml_get(parent, key);
    if (known != NULL && (known->kind != kind || (known->last == NULL && known->count != 0))) {
        wend__io_yaml_fail(author->yaml, author->source, "cannot add to the '%s' that another property gives", key);
        return &author->spare;
    }
    return known != NULL ? known : add_node(author, parent, key, kind);
}

// A property is plain text, unless it looks like a list or a map. Of objects that make one thing, the first has its
// say.
static void add_property(Author* author, YamlNode* parent, const char* key, const char* value) {
    if (parent->kind == YAML_MAP && wend__io_yaml_get(parent, key) != NULL) {
        return;
    }
    value += strspn(value, " ");
    if (value[0] == '\0') {
        return;
    }
    if (strchr("[{", value[0]) == NULL && strchr(value, '\n') == NULL) {
        size_t length = strlen(value);
        while (value[length - 1] == ' ') {
            length--;
        }
        add_text(author, parent, key, keep_text(author, value, length));
        return;
    }
    YamlNode* node =
        author->yaml->status == WEND_OK ? wend__io_yaml_parse(author->yaml, value, key, author->source) : NULL;
    if (node != NULL) {
        wend__io_yaml_append(parent, node);
    }
}

static bool is_listed(const char* key, const char* const* keys) {
    while (*keys != NULL && !wend__io_same_word(key, *keys)) {
        keys++;
    }
    return *keys != NULL;
}

// Gives a map the object's properties as keys, but for those that `skipped` lists. With a `group`, that gets the listed
// ones.
static void add_properties(Author* author, YamlNode* map, const char* const* skipped, YamlNode* group) {
    static const char* const flags[] = {"ignore", "no_ground", "order", NULL};
    const LevelObject* object = author->object;
    const Property* properties = object->properties.data;
    for (uint32_t i = 0; i < COUNT_IN(object->properties, Property); i++) {
        const char* key = properties[i].key;
        bool is_mark = is_listed(key, flags) || (object->role == ROLE_STOP && wend__io_same_word(key, "route"));
        for (Role role = ROLE_SCENE; role <= object->role; role++) {
            is_mark |= wend__io_same_word(key, wend__io_role_keys[role]);
        }
        YamlNode* parent = skipped != NULL && is_listed(key, skipped) ? group : map;
        if (!is_mark && parent != NULL) {
            add_property(author, parent, key, properties[i].value);
        }
    }
}

// What the object's role calls it, or else its own name. Copies that make a group share the name without its number.
static const char* thing_name(const Author* author, bool is_group) {
    const LevelObject* object = author->object;
    const char* given = wend__io_role_name(object);
    given = given == NULL && object->role == ROLE_STOP ? wend__io_property(object, "route") : given;
    return given != NULL ? given
           : is_group    ? keep_text(author, object->name, wend__io_split_number(object->name).stem_length)
                         : object->name;
}

// The entry that all the objects with one name make.
static YamlNode* need_thing(Author* author, Role role, const char* section, const char* name, YamlKind kind) {
    const Name* known = wend__io_names_find(&author->things[role], name);
    if (known != NULL) {
        return (YamlNode*)known->value;
    }
    const bool is_list = role == ROLE_NPC;
    YamlNode* thing = add_node(author, need_child(author, author->root, section, is_list ? YAML_LIST : YAML_MAP),
                               is_list ? NULL : name, kind);
    wend__io_yaml_memory(author->yaml, wend__io_names_set(author->yaml->arena, &author->things[role], name, thing));
    return thing;
}

// A copy of an object has the same properties, but needs a name of its own.
static const char* unique_name(const Author* author) {
    const Names* taken = &author->things[author->object->role];
    const char* name = thing_name(author, false);
    name = wend__io_names_find(taken, name) != NULL ? author->object->name : name;
    char numbered[256];
    (void)snprintf(numbered, sizeof numbered, "%.200s:%u", name, author->source.column);
    return wend__io_names_find(taken, name) != NULL ? keep_text(author, numbered, strlen(numbered)) : name;
}

static void add_position(Author* author, YamlNode* map, const char* key) {
    if (wend__io_yaml_get(map, key) != NULL) {
        return;
    }
    if (!author->object->is_placed) {
        wend__io_yaml_fail(author->yaml, author->source, "it has no position within %d m of the origin",
                           WEND_MAX_COORDINATE);
    }
    add_point(author, map, key, author->object->position);
}

static void add_facing(Author* author, YamlNode* map) {
    if (wend__io_yaml_get(map, "facing") == NULL) {
        add_point(author, map, "facing", author->object->facing);
    }
}

static uint32_t object_index(const Author* author) {
    return author->source.column - 1;
}

// A door, an obstacle or a platform. An object without shapes may give the `size` of a box round it.
static YamlNode* add_solid_thing(Author* author, const char* section, const char* const* skipped) {
    YamlNode* thing = need_thing(author, author->object->role, section, thing_name(author, false), YAML_MAP);
    add_properties(author, thing, skipped, NULL);
    const YamlNode* shapes = author->shape_lists[object_index(author)];
    for (YamlNode *item = shapes != NULL ? (YamlNode*)shapes->first : NULL, *next = NULL; item != NULL; item = next) {
        next = (YamlNode*)item->next;
        wend__io_yaml_append(need_child(author, thing, "shapes", YAML_LIST), item);
    }
    if (wend__io_yaml_get(thing, "size") != NULL && author->object->role != ROLE_PLATFORM) {
        add_position(author, thing, "center");
    }
    return thing;
}

// `to` and `wait` are short for the stops: the first is where the platform is drawn.
static void add_platform(Author* author) {
    YamlNode* thing = add_solid_thing(author, "platforms", (const char* const[]){"to", "wait", NULL});
    const char* to = wend__io_property(author->object, "to");
    const char* wait = wend__io_property(author->object, "wait");
    if (to == NULL || wend__io_yaml_get(thing, "stops") != NULL) {
        return;
    }
    YamlNode* stops = add_node(author, thing, "stops", YAML_LIST);
    for (int i = 0; i < 2; i++) {
        YamlNode* stop = add_node(author, stops, NULL, YAML_MAP);
        if (i == 1) {
            add_property(author, stop, "at", to);
        } else if (author->shape_lists[object_index(author)] != NULL) {
            add_point(author, stop, "at", bounds_center(author->bounds[object_index(author)]));
        } else {
            add_position(author, stop, "at");
        }
        add_property(author, stop, "wait", wait != NULL ? wait : "4");
    }
}

// It leads from the object to `to`, or along its edges, or else to its first child.
static void add_link(Author* author) {
    const LevelObject* object = author->object;
    YamlNode* link = need_thing(author, ROLE_LINK, "links", unique_name(author), YAML_MAP);
    add_properties(author, link, NULL, NULL);
    const LevelObject* child = wend__io_object(author->file, object_index(author) + 1);
    if (wend__io_yaml_get(link, "to") == NULL && object->edges.size != 0) {
        const Polyline line = wend__io_follow_edges(author->yaml, object, author->source);
        if (line.count != 0) {
            add_point(author, link, "from", line.points[0]);
            add_point(author, link, "to", line.points[line.count - 1]);
        }
    } else if (wend__io_yaml_get(link, "to") == NULL && object->has_children && child->is_placed) {
        add_point(author, link, "to", child->position);
    }
    add_position(author, link, "from");
}

// `wander` may be just a radius, and its centre is the NPC's own place.
static void add_npc(Author* author) {
    const char* name = unique_name(author);
    YamlNode* npc = need_thing(author, ROLE_NPC, "npcs", name, YAML_MAP);
    add_properties(author, npc, NULL, NULL);
    if (wend__io_yaml_get(npc, "name") == NULL) {
        add_text(author, npc, "name", name);
    }
    YamlNode* wander = (YamlNode*)wend__io_yaml_get(npc, "wander");
    if (wander != NULL && wander->kind == YAML_SCALAR) {
        wander->kind = YAML_MAP;
        add_text(author, wander, "radius", wander->text);
        wander->text = "";
    }
    if (wander != NULL) {
        add_position(author, need_child(author, npc, "wander", YAML_MAP), "center");
    }
    const YamlNode* count = wend__io_yaml_get(npc, "count");
    if (count == NULL || strcmp(count->text, "1") == 0) {
        add_position(author, npc, "position");
        add_facing(author, npc);
    }
}

static void add_seat(Author* author) {
    YamlNode* group = need_thing(author, ROLE_SEAT, "seats", thing_name(author, true), YAML_MAP);
    YamlNode* seat = add_node(author, need_child(author, group, "places", YAML_LIST), NULL, YAML_MAP);
    add_properties(author, seat, (const char* const[]){"queue", "patience", NULL}, group);
    add_position(author, seat, "at");
    add_facing(author, seat);
}

// A stop that has not been turned leaves the NPC facing the way that it came.
static void add_stop(Author* author) {
    static const char* const route_keys[] = {"mode", "loop_from", "plan", "lanes", "lane_spacing", NULL};
    YamlNode* route = need_thing(author, ROLE_ROUTE, "routes", thing_name(author, true), YAML_MAP);
    YamlNode* stop = add_node(author, need_child(author, route, "stops", YAML_LIST), NULL, YAML_MAP);
    add_properties(author, stop, route_keys, route);
    if (wend__io_yaml_get(stop, "seats") == NULL) {
        add_position(author, stop, "at");
    }
    if (author->object->facing.z != 1) {
        add_facing(author, stop);
    }
}

static void add_line_route(Author* author) {
    YamlNode* route = need_thing(author, ROLE_ROUTE, "routes", unique_name(author), YAML_MAP);
    add_properties(author, route, NULL, NULL);
    if (wend__io_yaml_get(route, "stops") != NULL || wend__io_yaml_get(route, "markers") != NULL) {
        return;
    }
    const Polyline line = wend__io_follow_edges(author->yaml, author->object, author->source);
    YamlNode* stops = add_node(author, route, "stops", YAML_LIST);
    for (uint32_t i = 0; i < line.count; i++) {
        add_point(author, stops, NULL, line.points[i]);
    }
    add_property(author, route, "mode", line.is_closed ? "loop" : "ping-pong");
}

// An area is what its shapes cover, seen from above. An object without any gives the `size` of a box round it.
static void add_area(Author* author) {
    const LevelObject* object = author->object;
    YamlNode* parts = need_thing(author, ROLE_AREA, "areas", thing_name(author, true), YAML_LIST);
    const Footprint* footprints = object->footprints.data;
    for (uint32_t i = 0; i < COUNT_IN(object->footprints, Footprint); i++) {
        YamlNode* part = add_node(author, parts, NULL, YAML_MAP);
        YamlNode* outline = add_node(author, part, "outline", YAML_LIST);
        for (uint32_t k = 0; k < footprints[i].count; k++) {
            add_point(author, outline, NULL, footprints[i].points[k]);
        }
        add_properties(author, part, NULL, NULL);
        add_property(author, part, "min_y",
                     wend__io_format_number(fmaxf(footprints[i].min_y - AREA_MARGIN, -WEND_MAX_COORDINATE), 9).text);
        add_property(author, part, "max_y",
                     wend__io_format_number(fminf(footprints[i].max_y + AREA_MARGIN, WEND_MAX_COORDINATE), 9).text);
    }
    if (footprints == NULL) {
        YamlNode* part = add_node(author, parts, NULL, YAML_MAP);
        add_properties(author, part, NULL, NULL);
        add_position(author, part, "center");
        if (wend__io_yaml_get(part, "rotation") == NULL) {
            const double degrees =
                atan2((double)object->facing.x, (double)object->facing.z) * (180 / 3.14159265358979323846);
            add_point(author, part, "rotation", (wend_vec3){0, (float)(round(degrees * 100) / 100), 0});
        }
    }
}

static void take_object(Author* author, uint32_t index) {
    author->object = wend__io_object(author->file, index);
    author->source = (wend_source){0, index + 1};
}

// Lists the shapes of each door, obstacle and platform.
static void list_shapes(Author* author) {
    for (uint32_t i = 0; i < wend__io_named_shape_count(author->file); i++) {
        const uint32_t owner = wend__io_shape_object(author->file, i)->owner;
        if (owner == WEND_NO_INDEX || wend__io_object(author->file, owner)->role == ROLE_AREA) {
            continue;
        }
        take_object(author, owner);
        const wend_bounds box = wend__io_shape_bounds(author->file, i);
        const bool is_first = author->shape_lists[owner] == NULL;
        author->shape_lists[owner] =
            is_first ? add_node(author, NULL, "shapes", YAML_LIST) : author->shape_lists[owner];
        author->bounds[owner] = is_first ? box : wend__io_bounds_join(author->bounds[owner], box);
        add_text(author, author->shape_lists[owner], NULL, wend_level_file_get_shape_name(author->file, i))->shape =
            i + 1;
    }
}

// Whether any filter of a scene bans an area, or gives it a cost.
static bool is_filtered(const YamlNode* scene, const char* area) {
    const YamlNode* filters = wend__io_yaml_get(scene, "filters");
    bool found = false;
    for (const YamlNode* filter = filters != NULL ? filters->first : NULL; filter != NULL; filter = filter->next) {
        const YamlNode* costs = wend__io_yaml_get(filter, "costs");
        const YamlNode* ban = wend__io_yaml_get(filter, "ban");
        found |= costs != NULL && wend__io_yaml_get(costs, area) != NULL;
        for (const YamlNode* item = wend__io_yaml_first(ban); item != NULL; item = wend__io_yaml_next(ban, item)) {
            found |= strcmp(item->text, area) == 0;
        }
    }
    return found;
}

typedef struct RankedObject {
    double rank;
    uint32_t index;
} RankedObject;

static int compare_ranks(const void* a, const void* b) {
    const RankedObject* first = a;
    const RankedObject* second = b;
    if (first->rank != second->rank) {
        return first->rank < second->rank ? -1 : 1;
    }
    return (first->index > second->index) - (first->index < second->index);
}

// Stops and seats go by their `order`, or else by the numbers in their names. All else keeps the order of the file.
static double object_rank(Author* author) {
    const LevelObject* object = author->object;
    const char* order = wend__io_property(object, "order");
    if (object->role != ROLE_STOP && object->role != ROLE_SEAT) {
        return -INFINITY;
    }
    const YamlNode node = {.kind = YAML_SCALAR, .text = order, .key = "order", .source = author->source};
    return wend__io_yaml_number(author->yaml, order != NULL ? &node : NULL, -1e15, 1e15,
                                (double)wend__io_split_number(object->name).rank - 1);
}

static void add_thing(Author* author) {
    static void (*const adders[ROLE_COUNT])(Author*) = {
        [ROLE_PLATFORM] = add_platform, [ROLE_LINK] = add_link,        [ROLE_NPC] = add_npc,  [ROLE_SEAT] = add_seat,
        [ROLE_STOP] = add_stop,         [ROLE_ROUTE] = add_line_route, [ROLE_AREA] = add_area};
    const Role role = author->object->role;
    if (adders[role] != NULL) {
        adders[role](author);
    } else {
        add_solid_thing(author, role == ROLE_DOOR ? "doors" : "obstacles", NULL);
    }
}

// The sections that objects marked as `scene` give, such as gaits and schedules.
static const YamlNode* author_sections(Author* author) {
    const YamlNode* sections = add_node(author, NULL, "scene", YAML_MAP);
    for (uint32_t i = 0; i < COUNT_IN(author->file->objects, LevelObject); i++) {
        take_object(author, i);
        if (author->object->role == ROLE_SCENE) {
            YamlNode* own = add_node(author, NULL, "scene", YAML_MAP);
            add_properties(author, own, NULL, NULL);
            wend__io_yaml_keys(author->yaml, own, "a scene in a level", wend__io_section_keys + 1);
            sections = wend__io_merge_scenes(author->yaml, sections, own);
        }
    }
    return sections;
}

const YamlNode* wend__io_author_scene(SceneReader* reader, const YamlNode* own) {
    YamlReader* yaml = &reader->yaml;
    const uint32_t count = COUNT_IN(reader->scene->level_file->objects, LevelObject);
    Author author = {.yaml = yaml,
                     .file = reader->scene->level_file,
                     .shape_lists = wend__io_take(yaml->arena, count, sizeof(YamlNode*)),
                     .bounds = wend__io_take(yaml->arena, count, sizeof(wend_bounds)),
                     .spare = {.text = "", .key = ""}};
    RankedObject* order = wend__io_take(yaml->arena, count, sizeof *order);
    if (author.shape_lists == NULL || author.bounds == NULL || order == NULL) {
        wend__io_yaml_memory(yaml, false);
        return own;
    }
    author.root = add_node(&author, NULL, "scene", YAML_MAP);
    const YamlNode* sections = author_sections(&author);
    list_shapes(&author);
    uint32_t marked = 0;
    for (uint32_t i = 0; i < count; i++) {
        take_object(&author, i);
        const LevelObject* object = author.object;
        const bool is_wanted =
            !object->is_optional ||
            (object->footprints.size != 0 && ((reader->scene->def.level.with & WEND_WITH_LIQUIDS) != 0 ||
                                              is_filtered(own, object->name) || is_filtered(sections, object->name)));
        if (object->role > ROLE_SCENE && is_wanted) {
            order[marked++] = (RankedObject){object_rank(&author), i};
        }
    }
    qsort(order, marked, sizeof *order, compare_ranks);
    for (uint32_t i = 0; i < marked && yaml->status == WEND_OK; i++) {
        take_object(&author, order[i].index);
        add_thing(&author);
    }
    if (yaml->status != WEND_OK) {
        return own;
    }
    const YamlNode* scene = wend__io_merge_scenes(yaml, author.root, sections);
    return wend__io_merge_scenes(yaml, scene, own);
}
