#include "record.h"

#include "common/format.h"
#include "common/report.h"
#include "wend/wend.h"

#include <stdlib.h>

static bool are_apart(const char* path, const char* other) {
    if (path != NULL && other != NULL &&
        (output_would_replace(path, other) || (output_is_standard(path) && output_is_standard(other)))) {
        return REFUSE("two results cannot both go to %s", path);
    }
    return true;
}

// A save may replace the snapshot that the run began with, as a game's does.
static bool paths_are_safe(const wend_scene* scene, RunFiles files) {
    if (files.load != NULL && ((files.trace != NULL && output_would_replace(files.trace, files.load)) ||
                               (files.events != NULL && output_would_replace(files.events, files.load)))) {
        return REFUSE("will not write over %s, which the snapshot is read from", files.load);
    }
    return output_spares_scene(scene, files.trace) && output_spares_scene(scene, files.events) &&
           output_spares_scene(scene, files.save) && are_apart(files.trace, files.events) &&
           are_apart(files.trace, files.save) && are_apart(files.events, files.save);
}

static bool open_result(const char* path, const char* header, Output** out) {
    if (path == NULL) {
        return true;
    }
    *out = output_open(path);
    if (*out != NULL) {
        write_text(*out, header);
    }
    return *out != NULL;
}

bool recorder_open(Recorder* record, wend_scene* scene, RunFiles files) {
    *record = (Recorder){.scene = scene};
    if (files.trace != NULL) {
        const size_t count = wend_scene_get_info(scene).npc_count;
        record->users = calloc(count + 1, sizeof *record->users);
        record->slots = calloc(count + 1, sizeof *record->slots);
        if (record->users == NULL || record->slots == NULL) {
            return REFUSE("out of memory");
        }
    }
    return paths_are_safe(scene, files) && open_result(files.trace, "time,npc,x,y,z\n", &record->trace) &&
           open_result(files.events, "time,npc,event\n", &record->events) && open_result(files.save, "", &record->save);
}

static void write_npc(Output* out, const wend_scene_group* group, uint64_t npc) {
    char suffix[MAX_NUMBER_BYTES] = "";
    if (group->numbered) {
        suffix[0] = '.';
        *format_whole(suffix + 1, npc - group->first) = '\0';
    }
    write_csv_text(out, group->name, suffix);
}

static void write_position(Output* out, wend_vec3 position) {
    const float values[] = {position.x, position.y, position.z};
    char text[3 * (MAX_NUMBER_BYTES + 1) + 1];
    char* end = text;
    for (int i = 0; i < 3; i++) {
        *end++ = ',';
        end = format_fixed(end, values[i], METRE_DECIMALS);
    }
    *end++ = '\n';
    output_bytes(out, text, (size_t)(end - text));
}

static void follow_order(Recorder* record, const wend_world* world) {
    const wend_world_info info = wend_world_get_info(world);
    if (record->has_order && record->order == info.order_version) {
        return;
    }
    for (uint32_t npc = 0; npc < wend_scene_get_info(record->scene).npc_count; npc++) {
        record->slots[npc] = WEND_NO_INDEX;
    }
    const uint32_t count = wend_world_read_users(world, 0, info.entity_count, record->users);
    for (uint32_t slot = 0; slot < count; slot++) {
        record->slots[record->users[slot]] = slot;
    }
    record->order = info.order_version;
    record->has_order = true;
}

void record_positions(Recorder* record, const wend_vec3* positions) {
    const wend_world* world = wend_scene_get_world(record->scene);
    follow_order(record, world);
    char time[MAX_NUMBER_BYTES + 1];
    char* time_end = format_fixed(time, wend_ticks_to_seconds(wend_world_get_time(world)), SECOND_DECIMALS);
    *time_end++ = ',';
    const wend_scene_group* group = NULL;
    for (uint32_t i = 0; (group = wend_scene_get_group(record->scene, i)) != NULL; i++) {
        for (uint32_t npc = group->first; npc < group->first + group->count; npc++) {
            if (record->slots[npc] == WEND_NO_INDEX) {
                continue;
            }
            output_bytes(record->trace, time, (size_t)(time_end - time));
            write_npc(record->trace, group, npc);
            write_position(record->trace, positions[record->slots[npc]]);
        }
    }
}

void record_events(const Recorder* record) {
    const wend_events events = wend_scene_get_events(record->scene);
    for (uint32_t i = 0; record->events != NULL && i < events.count; i++) {
        const wend_event* event = &events.items[i];
        const uint32_t npc = wend_scene_find_npc(record->scene, event->entity);
        write_fixed(record->events, wend_ticks_to_seconds(event->time), SECOND_DECIMALS);
        write_text(record->events, ",");
        write_npc(record->events, wend_scene_find_group(record->scene, npc), npc);
        write_text(record->events, ",");
        write_csv_text(record->events, event->name, "");
        write_text(record->events, "\n");
    }
}

bool recorder_failed(const Recorder* record) {
    return output_failed(record->trace) || output_failed(record->events);
}

bool recorder_close(Recorder* record, bool keep) {
    free(record->users);
    free(record->slots);
    // All the outputs are complete before any replaces an old file, so that they stay a set.
    const bool complete =
        keep && output_finish(record->trace) && output_finish(record->events) && output_finish(record->save);
    return output_close(record->save, output_close(record->events, output_close(record->trace, complete)));
}
