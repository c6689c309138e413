// A roster is a list of texts, each ended by a zero: a heading, and then a key and its handles by turns. A key is a
// letter for the kind, how many earlier things have the same name, and the name. Handles come in runs, as "FIRST+COUNT"
// in hexadecimal, since a crowd's follow one another.
#include "scene/roster.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/description.h"
#include "wend/snapshot.h"

static const char HEADING[] = "wend roster 1";

uint32_t wend__io_listed_count(const wend_scene* scene, Listed kind) {
    const uint32_t counts[LISTED_KINDS] = {
        [LISTED_NPC] = scene->npc_count,
        [LISTED_WALK] = COUNT_IN(scene->compiled.walks, wend_scene_walk),
        [LISTED_TIMETABLE] = COUNT_IN(scene->compiled.timetables, wend_scene_timetable),
        [LISTED_AREA] = scene->area_count,
        [LISTED_FILTER] = scene->filter_count,
        [LISTED_GAIT] = scene->gait_count,
        [LISTED_ANIMATION] = scene->animation_count,
        [LISTED_SEATS] = scene->seats_count,
        [LISTED_DOOR] = scene->door_count,
        [LISTED_PLATFORM] = scene->platform_count,
        [LISTED_OBSTACLE] = scene->obstacle_count,
        [LISTED_LINK] = scene->link_count,
    };
    return counts[kind];
}

typedef struct Thing {
    const char* name; // May be null.
    uint64_t handle;
    Walker walker; // Of a walk or a timetable.
} Thing;

static Thing find_thing(const wend_scene* scene, Listed kind, uint32_t index) {
    const Compiled* compiled = &scene->compiled;
    const wend_scene_walk* walk = wend_scene_get_walk(scene, index);
    const wend_scene_timetable* table = wend_scene_get_timetable(scene, index);
    switch (kind) {
    case LISTED_NPC:
        return (Thing){wend_scene_find_group(scene, index)->name, .handle = scene->entities[index].id};
    case LISTED_WALK:
        return (Thing){scene->routes[walk->route].def.name, walk->handle.id, {walk->body, walk->filter}};
    case LISTED_TIMETABLE:
        return (Thing){scene->schedules[table->schedule].name, table->handle.id, {table->body, table->filter}};
    case LISTED_AREA:
        return (Thing){scene->areas[index].name, .handle = index + 1};
    case LISTED_FILTER:
        return (Thing){scene->filters[index].name, .handle = compiled->filters[index].id};
    case LISTED_GAIT:
        return (Thing){scene->gaits[index].name, .handle = compiled->gaits[index].id};
    case LISTED_ANIMATION:
        return (Thing){scene->animations[index].name, .handle = compiled->animations[index].id};
    case LISTED_SEATS:
        return (Thing){scene->seats[index].def.name, .handle = compiled->seats[index].id};
    case LISTED_DOOR:
        return (Thing){scene->doors[index].def.name, .handle = index + 1};
    case LISTED_PLATFORM:
        return (Thing){scene->platforms[index].def.name, .handle = index + 1};
    case LISTED_OBSTACLE:
        return (Thing){scene->obstacles[index].def.name, .handle = index + 1};
    default:
        return (Thing){scene->links[index].name, .handle = compiled->links[index].id};
    }
}

const char* wend__io_listed_name(const wend_scene* scene, Listed kind, uint32_t index) {
    const char* name = find_thing(scene, kind, index).name;
    return name != NULL ? name : "";
}

// The things under one key: a group of NPCs, or else a single thing.
typedef struct Entry {
    Listed kind;
    uint32_t first, count;
    const char* key;
} Entry;

// `seen` counts how often each name has come. Null if memory has run out.
static const char* make_key(const wend_scene* scene, Entry entry, Arena* arena, Names* seen) {
    const Walker walker = find_thing(scene, entry.kind, entry.first).walker;
    const bool is_walked = entry.kind == LISTED_WALK || entry.kind == LISTED_TIMETABLE;
    const char* name = wend__io_listed_name(scene, entry.kind, entry.first);
    const char* body = is_walked ? scene->bodies[walker.body].name : "";
    const char* filter = is_walked && walker.filter != WEND_NO_INDEX ? scene->filters[walker.filter].name : "";
    const size_t size = strlen(name) + strlen(body) + strlen(filter) + 16;
    char* plain = wend__io_take(arena, 2, size);
    uint32_t* times = wend__io_take(arena, 1, sizeof *times);
    if (plain == NULL || times == NULL) {
        return NULL;
    }
    (void)snprintf(plain, size, "%c%s\t%s\t%s", 'a' + (int)entry.kind, name, body, filter);
    const Name* earlier = wend__io_names_find(seen, plain);
    *times = earlier != NULL ? *(const uint32_t*)earlier->value + 1 : 0;
    (void)snprintf(plain + size, size, "%c%u %s\t%s\t%s", plain[0], *times, name, body, filter);
    return wend__io_names_set(arena, seen, plain, times) ? plain + size : NULL;
}

// False if memory has run out.
static bool list_entries(const wend_scene* scene, Arena* arena, Buffer* entries) {
    Names seen = {0};
    for (Listed kind = LISTED_NPC; kind < LISTED_KINDS; kind++) {
        for (Entry entry = {.kind = kind}; entry.first < wend__io_listed_count(scene, kind);
             entry.first += entry.count) {
            entry.count = kind == LISTED_NPC ? wend_scene_find_group(scene, entry.first)->count : 1;
            entry.key = make_key(scene, entry, arena, &seen);
            if (entry.key == NULL || !wend__io_append(arena, entries, &entry, sizeof entry)) {
                return false;
            }
        }
    }
    return true;
}

static bool write_entry(const wend_scene* scene, Entry entry, Arena* arena, Buffer* bytes) {
    bool has_room = wend__io_append(arena, bytes, entry.key, strlen(entry.key) + 1);
    for (uint32_t i = 0, count = 0; i < entry.count && has_room; i += count) {
        const uint64_t first = find_thing(scene, entry.kind, entry.first + i).handle;
        count = 1;
        while (i + count < entry.count && scene->entities[entry.first + i + count].id == first + count) {
            count++;
        }
        char run[32];
        has_room =
            wend__io_append(arena, bytes, run, (size_t)snprintf(run, sizeof run, "%" PRIx64 "+%x ", first, count));
    }
    return has_room && wend__io_append(arena, bytes, "", 1);
}

wend_status wend__io_write_roster(const wend_scene* scene, wend_error* error) {
    Arena arena = {.allocator = scene->def.allocator};
    Buffer entries = {0};
    Buffer bytes = {0};
    bool has_room = list_entries(scene, &arena, &entries) && wend__io_append(&arena, &bytes, HEADING, sizeof HEADING);
    for (uint32_t i = 0; i < COUNT_IN(entries, Entry) && has_room; i++) {
        has_room = write_entry(scene, ((const Entry*)entries.data)[i], &arena, &bytes);
    }
    const wend_status status =
        has_room ? wend_world_set_user_bytes(scene->compiled.world, bytes.data, bytes.size, error) : FAIL_MEMORY(error);
    wend__io_release(&arena);
    return status;
}

// Gives an entry's things the handles of some runs. The NPCs beyond those are dropped. False if memory has run out.
static bool read_runs(Roster* roster, Entry entry, const char* runs) {
    uint32_t taken = 0;
    for (char* end = NULL; *runs != '\0'; runs = end) {
        wend_entity next = {strtoull(runs, &end, 16)};
        if (*end != '+') {
            break;
        }
        for (uint64_t left = strtoull(end + 1, &end, 16); left > 0; left--, next.id++) {
            if (taken < entry.count) {
                roster->handles[entry.kind][entry.first + taken++] = next.id;
            } else if (entry.kind != LISTED_NPC || COUNT_IN(roster->dropped, wend_entity) == MAX_NPCS) {
                return true;
            } else if (!wend__io_append(&roster->arena, &roster->dropped, &next, sizeof next)) {
                return false;
            }
        }
    }
    return true;
}

// `saved` has each key's runs. False if memory has run out.
static bool match_entries(const wend_scene* scene, Roster* roster, Names* saved) {
    Buffer entries = {0};
    bool has_room = list_entries(scene, &roster->arena, &entries);
    for (Listed kind = LISTED_NPC; kind < LISTED_KINDS && has_room; kind++) {
        roster->handles[kind] = wend__io_take(&roster->arena, wend__io_listed_count(scene, kind), sizeof(uint64_t));
        has_room = roster->handles[kind] != NULL;
    }
    for (uint32_t i = 0; i < COUNT_IN(entries, Entry) && has_room; i++) {
        const Entry entry = ((const Entry*)entries.data)[i];
        const Name* found = wend__io_names_find(saved, entry.key);
        has_room = found == NULL ||
                   (read_runs(roster, entry, found->value) && wend__io_names_set(&roster->arena, saved, entry.key, ""));
    }
    for (uint32_t i = 0; i < saved->count && has_room; i++) {
        const Name* unmatched = &saved->items[i];
        roster->area_count += unmatched->text[0] == 'a' + LISTED_AREA;
        has_room = unmatched->text[0] != 'a' + LISTED_NPC || read_runs(roster, (Entry){0}, unmatched->value);
    }
    return has_room;
}

bool wend__io_read_roster(const wend_scene* scene, const wend_world* world, Roster* roster) {
    *roster = (Roster){.arena = {.allocator = scene->def.allocator}};
    const size_t size = wend_world_get_user_bytes(world, NULL, 0);
    char* bytes = wend__io_take(&roster->arena, size + 2, 1); // A key and its runs end, wherever they were cut off.
    if (bytes == NULL) {
        return false;
    }
    wend_world_get_user_bytes(world, bytes, size);
    roster->exists = strcmp(bytes, HEADING) == 0;
    Names saved = {0};
    for (size_t at = sizeof HEADING; roster->exists && at < size;) {
        const char* key = bytes + at;
        const char* runs = key + strlen(key) + 1;
        at = (size_t)(runs - bytes) + strlen(runs) + 1;
        if (!wend__io_names_set(&roster->arena, &saved, key, runs)) {
            return false;
        }
    }
    return !roster->exists || match_entries(scene, roster, &saved);
}
