// Putting a mesh's loose edges in order. Exporters write them in any order, and may repeat a vertex for each.
#include "scene/authored/authored.h"

#include <stdlib.h>

typedef struct EdgeEnd {
    wend_vec3 point;
    uint32_t index; // The other end of its edge is `index ^ 1`.
} EdgeEnd;

static int compare_points(wend_vec3 a, wend_vec3 b) {
    const float difference = a.x != b.x ? a.x - b.x : a.y != b.y ? a.y - b.y : a.z - b.z;
    return (difference > 0) - (difference < 0);
}

static int compare_ends(const void* a, const void* b) {
    return compare_points(((const EdgeEnd*)a)->point, ((const EdgeEnd*)b)->point);
}

// For each end, the other end that lies at its point, or WEND_NO_INDEX. Null on failure.
static const uint32_t* pair_ends(YamlReader* yaml, const wend_vec3* points, uint32_t count, wend_source source) {
    EdgeEnd* ends = wend__io_take(yaml->arena, count, sizeof *ends);
    uint32_t* partners = wend__io_take(yaml->arena, count, sizeof *partners);
    if (ends == NULL || partners == NULL) {
        wend__io_yaml_memory(yaml, false);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = (EdgeEnd){points[i], i};
        partners[i] = WEND_NO_INDEX;
    }
    qsort(ends, count, sizeof *ends, compare_ends);
    for (uint32_t i = 1; i < count; i++) {
        if (compare_ends(&ends[i - 1], &ends[i]) != 0) {
            continue;
        }
        if (partners[ends[i - 1].index] != WEND_NO_INDEX) {
            wend__io_yaml_fail(yaml, source, "the edges of '%s' branch at (%.2f, %.2f, %.2f), and must make one line",
                               yaml->origins[source.column - 1].name, ends[i].point.x, ends[i].point.y,
                               ends[i].point.z);
            return NULL;
        }
        partners[ends[i - 1].index] = ends[i].index;
        partners[ends[i].index] = ends[i - 1].index;
    }
    return partners;
}

Polyline wend__io_follow_edges(YamlReader* yaml, const LevelObject* object, wend_source source) {
    const wend_vec3* ends = object->edges.data;
    const uint32_t count = COUNT_IN(object->edges, wend_vec3);
    if (count == 0) {
        wend__io_yaml_fail(yaml, source, "it has no loose edges; export it with Loose Edges ticked");
        return (Polyline){0};
    }
    const uint32_t* partners = pair_ends(yaml, ends, count, source);
    wend_vec3* points = wend__io_take(yaml->arena, count / 2 + 1, sizeof *points);
    if (!wend__io_yaml_memory(yaml, points != NULL) || points == NULL || partners == NULL) {
        return (Polyline){0};
    }
    uint32_t start = 0;
    while (start < count && partners[start] != WEND_NO_INDEX) {
        start++;
    }
    Polyline line = {.points = points, .is_closed = start == count};
    start %= count;
    uint32_t end = start;
    do {
        points[line.count++] = ends[end];
        points[line.count] = ends[end ^ 1U];
        end = partners[end ^ 1U];
    } while (end != WEND_NO_INDEX && end != start);
    if (line.count != count / 2) {
        wend__io_yaml_fail(yaml, source, "its edges make several lines, and must make one");
    }
    line.count += !line.is_closed;
    return line;
}
