// Somewhere to be: a route's stop, a place to stand, or the ground to wander on or to avoid others on.
#include "scene/read/reader.h"

#include "wend/avoid.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

wend_vec3 wend__io_read_point(SceneReader* reader, const YamlNode* node) {
    return node != NULL && node->kind == YAML_SCALAR
               ? wend__io_read_marker(reader, node).position
               : wend__io_yaml_vec3(&reader->yaml, node, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE);
}

// Not through a double, which would round away the low bits.
uint64_t wend__io_read_user_value(YamlReader* yaml, const YamlNode* node) {
    if (node == NULL) {
        return 0;
    }
    errno = 0;
    const uint64_t value = strtoull(node->text, NULL, 10);
    if (errno != 0 || node->text[0] == '\0' || node->text[strspn(node->text, "0123456789")] != '\0') {
        wend__io_yaml_fail(yaml, node->key_source, "'value' needs a whole number from 0 that fits in 64 bits");
    }
    return value;
}

// Sines differ in their last bits from one platform to another, and a world's hash must not.
static float to_millionths(double value) {
    return (float)((double)lround(value * 1e6) / 1e6);
}

wend_vec3 wend__io_direction(double degrees) {
    const double angle = degrees * (3.14159265358979323846 / 180);
    return (wend_vec3){to_millionths(sin(angle)), 0, to_millionths(cos(angle))};
}

// A direction, or degrees about Y as in a box's rotation: 0 is +Z and 90 is +X.
wend_vec3 wend__io_read_facing(YamlReader* yaml, const YamlNode* node) {
    if (node == NULL) {
        return (wend_vec3){0};
    }
    if (node->kind != YAML_LIST) {
        return wend__io_direction(wend__io_yaml_number(yaml, node, -360, 360, 0));
    }
    const wend_vec3 direction = wend__io_yaml_vec3(yaml, node, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE);
    if (direction.x == 0 && direction.z == 0) {
        wend__io_yaml_fail(yaml, node->source, "'%s' needs a direction whose x or z is not 0", node->key);
    }
    return direction;
}

wend_vec3 wend__io_read_spot_facing(SceneReader* reader, const YamlNode* spot) {
    const YamlNode* facing = wend__io_yaml_get(spot, "facing");
    const YamlNode* at = spot->kind == YAML_MAP ? wend__io_yaml_get(spot, "at") : spot;
    if (facing != NULL || !wend__io_names_marker(reader, at)) {
        return wend__io_read_facing(&reader->yaml, facing);
    }
    const wend_vec3 front = wend__io_read_marker(reader, at).facing;
    return front.z != 1 ? front : (wend_vec3){0};
}

// The core ignores the position of a stop that has seats. For the check and for messages, it is the front of their
// queue or else the first seat.
static void read_whereabouts(SceneReader* reader, const YamlNode* node, const char* what, wend_stop* stop) {
    YamlReader* yaml = &reader->yaml;
    const YamlNode* name = wend__io_yaml_get(node, "seats");
    const YamlNode* spread = wend__io_yaml_get(node, "spread");
    if (name == NULL) {
        stop->position = wend__io_read_point(reader, wend__io_yaml_require(yaml, node, what, "at"));
        stop->spread = (float)wend__io_yaml_number(yaml, spread, 0, MAX_SPREAD, 0);
        return;
    }
    if (spread != NULL || wend__io_yaml_get(node, "at") != NULL) {
        wend__io_yaml_fail(yaml, name->key_source, "%s with 'seats' has no 'at' and no 'spread'", what);
    }
    const uint32_t index = wend__io_read_handle(reader, name, REFERENCE_SEATS, &stop->seats.id);
    if (yaml->status == WEND_OK) {
        const wend_seats_def* seats = &reader->scene->seats[index].def;
        stop->position = seats->queue_count > 0 ? seats->queue[0] : seats->places[0].position;
    }
}

// [x, y, z], or a map with `at` or `seats`.
static void read_spot(SceneReader* reader, const YamlNode* node, const char* what, const char* const* keys,
                      wend_stop* stop) {
    YamlReader* yaml = &reader->yaml;
    if (node->kind != YAML_MAP) {
        stop->position = wend__io_read_point(reader, node);
        stop->facing = wend__io_read_spot_facing(reader, node);
        return;
    }
    if (!wend__io_yaml_keys(yaml, node, what, keys)) {
        return;
    }
    read_whereabouts(reader, node, what, stop);
    stop->wait = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "wait"), 0, MAX_SECONDS, 0);
    stop->event = wend__io_scene_keep(reader, wend__io_yaml_text(yaml, wend__io_yaml_get(node, "event")));
    stop->value = wend__io_read_user_value(yaml, wend__io_yaml_get(node, "value"));
    stop->facing = wend__io_read_spot_facing(reader, node);
    stop->hours = wend__io_read_hours(reader, wend__io_yaml_get(node, "hours"));
    if (stop->value != 0 && stop->event == NULL) {
        wend__io_yaml_fail(yaml, node->source, "%s with a 'value' needs an 'event' to carry it", what);
    }
    wend__io_read_handle(reader, wend__io_yaml_get(node, "animation"), REFERENCE_ANIMATION, &stop->animation.id);
}

void wend__io_read_stop(SceneReader* reader, const YamlNode* node, wend_stop* stop) {
    static const char* const keys[] = {"at",        "wait",  "event",  "value", "facing",
                                       "animation", "hours", "spread", "seats", NULL};
    read_spot(reader, node, "a stop", keys, stop);
}

void wend__io_read_place(SceneReader* reader, const YamlNode* node, wend_stop* place) {
    static const char* const keys[] = {"at", "event", "value", "facing", "animation", "spread", "seats", NULL};
    read_spot(reader, node, "a place", keys, place);
}

// Seconds, or [least, most].
static void read_wander_wait(YamlReader* yaml, const YamlNode* node, wend_wander_def* wander) {
    const bool is_range = node->kind == YAML_LIST && node->count == 2;
    wander->min_wait = (float)wend__io_yaml_number(yaml, is_range ? node->first : node, 0, MAX_SECONDS, 0);
    wander->max_wait = (float)wend__io_yaml_number(yaml, is_range ? node->first->next : node, 0, MAX_SECONDS, 0);
    if (wander->min_wait > wander->max_wait) {
        wend__io_yaml_fail(yaml, node->source, "'wait' needs the shorter time first");
    }
}

wend_wander_def wend__io_read_wander(SceneReader* reader, const YamlNode* node) {
    static const char* const keys[] = {"center", "radius", "wait", NULL};
    YamlReader* yaml = &reader->yaml;
    wend_wander_def wander = wend_wander_def_default();
    if (wend__io_yaml_keys(yaml, node, "a wander", keys)) {
        wander.center = wend__io_read_point(reader, wend__io_yaml_require(yaml, node, "a wander", "center"));
        wander.radius = (float)wend__io_yaml_number(yaml, wend__io_yaml_get(node, "radius"), 0.1, WEND_MAX_COORDINATE,
                                                    wander.radius);
        const YamlNode* wait = wend__io_yaml_get(node, "wait");
        if (wait != NULL) {
            read_wander_wait(yaml, wait, &wander);
        }
    }
    return wander;
}

void wend__io_read_interest(SceneReader* reader, const YamlNode* node) {
    static const char* const keys[] = {"distance", "points", NULL};
    YamlReader* yaml = &reader->yaml;
    if (node == NULL || node->kind == YAML_NOTHING || !wend__io_yaml_keys(yaml, node, "'avoid'", keys)) {
        return;
    }
    Interest* interest = &reader->scene->interest;
    const YamlNode* distance = wend__io_yaml_require(yaml, node, "'avoid'", "distance");
    interest->distance = (float)wend__io_yaml_number(yaml, distance, 0.1, WEND_MAX_COORDINATE, 0);
    const YamlNode* points = wend__io_yaml_require(yaml, node, "'avoid'", "points");
    if (points == NULL || !wend__io_yaml_expect(yaml, points, YAML_LIST)) {
        return;
    }
    if (points->count > WEND_MAX_INTERESTS) {
        wend__io_yaml_limit(yaml, points->key_source, "'avoid' has at most %d points", WEND_MAX_INTERESTS);
    }
    interest->points = wend__io_scene_take(reader, points->count, sizeof *interest->points);
    for (const YamlNode* item = points->first; item != NULL && yaml->status == WEND_OK; item = item->next) {
        interest->points[interest->count++] = wend__io_read_point(reader, item);
    }
}
