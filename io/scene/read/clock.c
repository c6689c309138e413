// The `clock` section, and times of day wherever they stand.
#include "scene/read/reader.h"

#include "wend/text.h"

#include <string.h>

double wend__io_parse_hour(YamlReader* yaml, const char* text, wend_source source) {
    double hour = 0;
    double number = 0;
    if (wend_text_to_hour(text, &hour)) {
        return hour;
    }
    const char* point = strchr(text, '.');
    if (point != NULL && strlen(point) == 3 && wend_text_to_number(text, strlen(text), &number) && number > 0 &&
        number < 24) {
        wend__io_yaml_fail(yaml, source, "the time %s may have minutes or hundredths; write %.*s:%s or %.3f", text,
                           (int)(point - text), text, point + 1, number);
    } else {
        wend__io_yaml_fail(yaml, source, "'%s' is not a time of day from 0:00 to 24:00, such as 6, 6.5 or 18:30", text);
    }
    return 0;
}

static double read_hour(YamlReader* yaml, const YamlNode* node) {
    if (node->kind != YAML_SCALAR) {
        wend__io_yaml_fail(yaml, node->kind == YAML_NOTHING ? node->key_source : node->source,
                           "'%s' needs a time of day, such as 6, 6.5 or 18:30", node->key);
    }
    return wend__io_parse_hour(yaml, node->text, node->source);
}

wend_hours wend__io_read_hours(SceneReader* reader, const YamlNode* node) {
    YamlReader* yaml = &reader->yaml;
    if (node == NULL) {
        return (wend_hours){0};
    }
    if (node->kind != YAML_LIST || node->count != 2) {
        wend__io_yaml_fail(yaml, node->key_source, "'hours' needs two times of day, [from, to], such as [22, 6:30]");
        return (wend_hours){0};
    }
    reader->scene->has_clock = true;
    const double from = read_hour(yaml, node->first);
    const double to = read_hour(yaml, node->first->next);
    return (wend_hours){(float)from, (float)to};
}

void wend__io_read_clock(SceneReader* reader, const YamlNode* node) {
    static const char* const keys[] = {"day", "start", NULL};
    YamlReader* yaml = &reader->yaml;
    wend_scene* scene = reader->scene;
    scene->day_length = wend_world_def_default().day_length;
    scene->has_clock = node != NULL;
    if (node == NULL || node->kind == YAML_NOTHING || !wend__io_yaml_keys(yaml, node, "the clock", keys)) {
        return;
    }
    scene->day_length = wend__io_yaml_number(yaml, wend__io_yaml_get(node, "day"), 1, 1e7, scene->day_length);
    const YamlNode* start = wend__io_yaml_get(node, "start");
    const double hour = start != NULL ? read_hour(yaml, start) : 0;
    scene->start_hour = hour < 24 ? hour : 0;
}
