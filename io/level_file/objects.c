#include "level_file/import.h"

#include "text/words.h"
#include "wend/text.h"

#include <math.h>
#include <string.h>

const char* const wend__io_role_keys[] = {[ROLE_NONE] = "",
                                          [ROLE_SCENE] = "scene",
                                          [ROLE_DOOR] = "door",
                                          [ROLE_OBSTACLE] = "obstacle",
                                          [ROLE_PLATFORM] = "platform",
                                          [ROLE_LINK] = "link",
                                          [ROLE_NPC] = "npc",
                                          [ROLE_SEAT] = "seat",
                                          [ROLE_STOP] = "stop",
                                          [ROLE_ROUTE] = "route",
                                          [ROLE_AREA] = "area",
                                          NULL};

LevelObject* wend__io_object(const wend_level_file* file, uint32_t index) {
    return file != NULL && index < COUNT_IN(file->objects, LevelObject) ? (LevelObject*)file->objects.data + index
                                                                        : NULL;
}

const LevelObject* wend__io_shape_object(const wend_level_file* file, uint32_t shape) {
    const uint32_t solids = COUNT_IN(file->solid_objects, uint32_t);
    const Buffer* list = shape < solids ? &file->solid_objects : &file->mesh_objects;
    const uint32_t index = shape < solids ? shape : shape - solids;
    return index < COUNT_IN(*list, uint32_t) ? wend__io_object(file, ((const uint32_t*)list->data)[index]) : NULL;
}

LevelObject* wend__io_add_object(LevelImport* import, const char* name, uint32_t parent, const Transform* local) {
    wend_level_file* file = import->file;
    LevelObject* above = wend__io_object(file, parent);
    const LevelObject object = {.name = wend__io_copy(&file->arena, name, strlen(name)),
                                .parent = parent,
                                .to_file = above != NULL ? transform_combine(&above->to_file, local) : *local};
    if (above != NULL) {
        above->has_children = true;
    }
    if (object.name == NULL || !wend__io_append(&file->arena, &file->objects, &object, sizeof object)) {
        return NULL;
    }
    return wend__io_object(file, COUNT_IN(file->objects, LevelObject) - 1);
}

static Property* find_property(const LevelObject* object, const char* key) {
    Property* properties = object->properties.data;
    for (uint32_t i = 0; i < COUNT_IN(object->properties, Property); i++) {
        if (wend__io_same_word(properties[i].key, key)) {
            return &properties[i];
        }
    }
    return NULL;
}

const char* wend__io_property(const LevelObject* object, const char* key) {
    const Property* property = find_property(object, key);
    return property != NULL ? property->value : NULL;
}

void wend__io_set_property(LevelImport* import, LevelObject* object, const char* key, const char* value) {
    Arena* arena = &import->file->arena;
    const Property property = {wend__io_copy(arena, key, strlen(key)), wend__io_copy(arena, value, strlen(value))};
    Property* known = find_property(object, key);
    if (property.key == NULL || property.value == NULL) {
        import->out_of_memory = true;
    } else if (known != NULL) {
        *known = property;
    } else if (COUNT_IN(object->properties, Property) < MAX_PROPERTIES) {
        import->out_of_memory |= !wend__io_append(arena, &object->properties, &property, sizeof property);
    } else {
        wend__io_note(import, object->source, "'%s' has more than %d properties for wend, and the rest are skipped",
                      object->name, MAX_PROPERTIES);
    }
}

bool wend__io_is_for_wend(const char* key) {
    return wend__io_starts_with(key, "wend") && strchr("_-.: ", key[strlen("wend")]) != NULL;
}

void wend__io_offer_property(LevelImport* import, LevelObject* object, const char* key, const char* value) {
    if (!wend__io_is_for_wend(key) || value[0] == '\0') {
        return;
    }
    if (strlen(key) > strlen(PROPERTY_PREFIX)) {
        wend__io_set_property(import, object, key + strlen(PROPERTY_PREFIX), value);
    } else {
        wend__io_note(import, object->source,
                      "the property '%s' of '%s' is skipped; give each key a property of its own, such as wend_door",
                      key, object->name);
    }
}

// Blender has numbers where other editors have true and false.
static bool says(const char* value, bool yes) {
    static const char* const words[2][3] = {{"false", "no", "off"}, {"true", "yes", "on"}};
    double number = 0;
    bool is_said = wend_text_to_number(value, strlen(value), &number) && number == yes;
    for (int i = 0; i < 3; i++) {
        is_said |= wend__io_same_word(value, words[yes][i]);
    }
    return is_said;
}

static bool is_marked(const LevelObject* object, const char* key) {
    const char* value = wend__io_property(object, key);
    return value != NULL && !says(value, false);
}

const char* wend__io_role_name(const LevelObject* object) {
    const char* value = wend__io_property(object, wend__io_role_keys[object->role]);
    return says(value, true) ? NULL : value;
}

static Role find_role(const LevelObject* object) {
    for (Role role = ROLE_SCENE; role < ROLE_COUNT; role++) {
        if (is_marked(object, wend__io_role_keys[role])) {
            return role;
        }
    }
    return ROLE_NONE;
}

static void note_stray_properties(LevelImport* import, const LevelObject* object) {
    const Property* properties = object->properties.data;
    for (uint32_t i = 0; i < COUNT_IN(object->properties, Property); i++) {
        const char* key = properties[i].key;
        if (!says(properties[i].value, false) && !wend__io_same_word(key, "ignore") &&
            !wend__io_same_word(key, "no_ground")) {
            static const char* const marks[] = {"ignore", "no_ground", "door", "obstacle", "platform", "area", "link",
                                                "seat",   "npc",       "stop", "route",    "scene",    NULL};
            wend__io_note(import, object->source,
                          "wend_%s of '%s' is skipped, since no wend_ property says what the object is; %s", key,
                          object->name, wend__io_hint_words(key, marks).text);
            return;
        }
    }
}

// An object's front is its +Z where its Y is up, as in glTF, and its -Y where its Z is up, as in Blender's FBX.
static wend_vec3 object_facing(const LevelImport* import, const Transform* to_file) {
    const int up = import->options.up == WEND_UP_Z ? 2 : 1;
    const int axis = fabs(to_file->rows[up][2]) > fabs(to_file->rows[up][1]) ? 1 : 2;
    const double sign = axis == 1 ? -1 : 1;
    const double x = sign * to_file->rows[0][axis];
    const double z = sign * (up == 2 ? -to_file->rows[1][axis] : to_file->rows[2][axis]);
    const double length = sqrt(x * x + z * z);
    if (!(length > 0 && isfinite(length))) {
        return (wend_vec3){0, 0, 1};
    }
    // To five places, so that the last bits of a sine or of an exporter do not reach a world's hash.
    return (wend_vec3){(float)(round(x / length * 1e5) / 1e5), 0, (float)(round(z / length * 1e5) / 1e5)};
}

// An object that no level could hold is no reason to refuse a file, since most go unused: a distant sun, say.
static void place_object(const LevelImport* import, LevelObject* object) {
    const Transform* to_file = &object->to_file;
    const double point[3] = {to_file->rows[0][3], to_file->rows[1][3], to_file->rows[2][3]};
    object->is_placed = wend__io_try_point(import, point, &object->position);
    object->facing = object_facing(import, to_file);
}

void wend__io_settle_object(LevelImport* import, uint32_t index) {
    LevelObject* object = wend__io_object(import->file, index);
    const LevelObject* parent = wend__io_object(import->file, object->parent);
    object->is_excluded |= parent != NULL && parent->is_excluded;
    const Role role = object->role = object->is_excluded ? ROLE_NONE : find_role(object);
    if (role == ROLE_NONE && !object->is_excluded) {
        note_stray_properties(import, object);
    }
    // The mesh of an NPC or a stop is only there to be seen in the editor.
    object->is_ignored |=
        is_marked(object, "ignore") || role == ROLE_NPC || role == ROLE_STOP || (parent != NULL && parent->is_ignored);
    object->no_ground = is_marked(object, "no_ground") || (parent != NULL && parent->no_ground);
    const bool owns = role == ROLE_DOOR || role == ROLE_OBSTACLE || role == ROLE_PLATFORM || role == ROLE_AREA;
    object->owner = owns ? index : parent != NULL ? parent->owner : WEND_NO_INDEX;
    place_object(import, object);
}

bool wend__io_is_marker(const LevelObject* object) {
    return object->is_placed && !object->is_excluded && !object->has_mesh && object->name[0] != '\0' &&
           (!object->has_children || wend__io_split_number(object->name).numbering != NUMBERING_NONE);
}

void wend__io_settle_tree(LevelImport* import) {
    wend_level_file* file = import->file;
    for (uint32_t i = 0; i < COUNT_IN(file->objects, LevelObject); i++) {
        wend__io_settle_object(import, i);
        const LevelObject* object = wend__io_object(file, i);
        const wend_marker marker = {.name = object->name, .position = object->position, .facing = object->facing};
        import->out_of_memory |=
            wend__io_is_marker(object) && !wend__io_append(&file->arena, &file->markers, &marker, sizeof marker);
    }
}

LevelObject* wend__io_area_of(const wend_level_file* file, const LevelObject* object) {
    LevelObject* owner = wend__io_object(file, object->owner);
    return owner != NULL && owner->role == ROLE_AREA ? owner : NULL;
}

bool wend__io_wants_shapes(const wend_level_file* file, const LevelObject* object) {
    return !object->is_excluded && !object->is_drawn_only &&
           (!object->is_ignored || wend__io_area_of(file, object) != NULL);
}

void wend__io_add_footprint(LevelImport* import, LevelObject* area, Footprint footprint) {
    const wend_vec3* points = footprint.points;
    double twice_area = 0;
    for (uint32_t i = 2; i < footprint.count; i++) {
        twice_area += ((double)points[i - 1].x - points[0].x) * (points[i].z - points[0].z) -
                      ((double)points[i - 1].z - points[0].z) * (points[i].x - points[0].x);
    }
    if (fabs(twice_area) > 1e-4) {
        Arena* arena = &import->file->arena;
        Buffer copy = {0};
        import->out_of_memory |= !wend__io_append(arena, &copy, points, footprint.count * sizeof *points);
        footprint.points = copy.data;
        import->out_of_memory |= !wend__io_append(arena, &area->footprints, &footprint, sizeof footprint);
    }
}

// The arithmetic is in floats, and in this order, because a level's fingerprint depends on its last bits.
Transform wend__io_transform_compose(const float translation[3], const float rotation[4], const float scale[3]) {
    const float x = rotation[0];
    const float y = rotation[1];
    const float z = rotation[2];
    const float w = rotation[3];
    const float turn[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                              {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                              {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}};
    Transform transform;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            transform.rows[i][j] = (float)(turn[i][j] * scale[j]);
        }
        transform.rows[i][3] = translation[i];
    }
    return transform;
}
