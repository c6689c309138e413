// The layout of a snapshot's platforms, of its edits to the level, and of what it knows of sectors.
#include "base/sort.h"
#include "change/change.h"
#include "nav/sector.h"
#include "snapshot/fields.h"
#include "world/members.h"

void wend__archive_platform(Archive* archive, Platform* platform, Props* props) {
    INDEX(platform->deck);
    INDEX(platform->shaft);
    FLOAT(platform->speed, WEND_MAX_SPEED);
    TICKS(platform->began);
    BYTE(platform->stop_count, uint32_t, WEND_MAX_PLATFORM_STOPS);
    for (PlatformStop* stop = platform->stops; stop < platform->stops + platform->stop_count; stop++) {
        TICKS(stop->wait);
        VEC3(stop->position, WEND_MAX_COORDINATE);
        VEC3(stop->landing, WEND_MAX_COORDINATE);
        FLAG(stop->has_landing);
    }
    if (archive->reader == NULL) {
        return;
    }
    Prop* deck = platform->deck < props->items.count ? &props->items.items[platform->deck] : NULL;
    const Prop* shaft = platform->shaft < props->items.count ? &props->items.items[platform->shaft] : NULL;
    // While a snapshot is read, a deck `waits` for its platform, so that no two platforms share one.
    const bool sound = deck != NULL && shaft != NULL && deck->kind == PROP_DECK && deck->waits &&
                       shaft->kind == PROP_SHAFT && shaft->waits && platform->stop_count >= 2 && platform->began >= 0 &&
                       wend__platform_complete(platform, deck->placed);
    if (archive_require(archive, sound, "a platform is malformed") && sound) {
        deck->waits = props->items.items[platform->shaft].waits = false;
        wend__prop_set_bounds(deck, shaft->bounds);
    }
}

// With the bounds of the removed shapes, a restore on a changed level finds them again, though their ids have changed.
// A streamed level's are known by their ids alone.
static void archive_removed_bounds(Archive* archive, wend_world* world) {
    const wend_level* level = world->base_level;
    const bool is_whole = level != NULL && !level_is_streamed(level);
    Indices* removed = &world->overlay->props.removed;
    bool has_bounds = is_whole;
    FLAG(has_bounds);
    if (has_bounds && archive_only_hashes(archive)) { // the level's own fingerprint stands for them
        archive->writer->size += (size_t)removed->count * 6 * sizeof(float);
        return;
    }
    const bool seeks = has_bounds && is_whole && archive->adapting != NULL && !archive->adapting->same_level;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < removed->count && has_bounds && archive_goes_on(archive); i++) {
        uint32_t id = removed->items[i];
        wend_bounds bounds = archive->writer != NULL ? wend__level_id_bounds(level, id) : (wend_bounds){0};
        VEC3(bounds.min, REACH_LIMIT);
        VEC3(bounds.max, REACH_LIMIT);
        if (seeks && wend__level_find_id_again(level, bounds, &id)) {
            removed->items[kept++] = id;
        } else if (seeks) {
            const wend_adaptation lost = {.kind = WEND_ADAPT_LOST_EDIT, .from = bounds.min, .to = bounds.max};
            archive_allocated(archive, ARRAY_PUSH(archive->allocator, world->adaptations, lost));
        }
    }
    if (seeks) {
        removed->count = wend__sort_unique(removed->items, kept);
    }
}

void wend__archive_edits(Archive* archive, wend_world* world) {
    Overlay* overlay = world->overlay;
    FLAG(overlay->is_edited);
    Indices* removed = &overlay->props.removed;
    EACH(*removed, sizeof(uint32_t)) {
        INDEX(removed->items[i]);
        archive_require(archive, overlay->is_edited && (i == 0 || removed->items[i - 1] < removed->items[i]),
                        "the removed shapes are out of order");
    }
    archive_removed_bounds(archive, world);
    FLAG(overlay->is_extended);
    if (overlay->is_extended) {
        VEC3(overlay->extent.min, WEND_MAX_COORDINATE);
        VEC3(overlay->extent.max, WEND_MAX_COORDINATE);
        archive_require(
            archive, overlay->extent.min.x <= overlay->extent.max.x && overlay->extent.min.z <= overlay->extent.max.z,
            "the extent is malformed");
    }
}

// With these, a restore on a changed level knows which legs need no new proof, though their sectors are absent.
static void archive_fingerprints(Archive* archive, const wend_directory* directory, bool same_settings) {
    const uint32_t own = directory != NULL ? directory->entries.count : 0;
    const uint32_t count = pass_count(archive, own, sizeof(uint64_t), WEND_MAX_SECTORS);
    if (archive_only_hashes(archive)) { // the level's own fingerprint stands for them
        archive->writer->size += (size_t)count * sizeof(uint64_t);
        return;
    }
    Adapting* adapting = archive->adapting;
    const bool compares = adapting != NULL && same_settings && count == own &&
                          archive_allocated(archive, ARRAY_RESIZE(archive->allocator, adapting->same_sectors, count));
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t fingerprint = i < own ? directory->entries.items[i].fingerprint : 0;
        const bool same = pass_bits(archive, fingerprint) == fingerprint;
        if (compares) {
            adapting->same_sectors.items[adapting->same_sectors.count++] = same;
        }
    }
}

// The list says which tiles a snapshot knows of. A world takes up those sectors of it that the one before it held.
void wend__archive_sectors(Archive* archive, wend_world* world, Indices* saved) {
    const wend_directory* directory = world->base_level != NULL ? world->base_level->directory : NULL;
    const uint64_t own = directory != NULL ? directory->settings | 1U : 0;
    const uint64_t settings = pass_bits(archive, own);
    archive_require(archive, settings == own || archive->adapting != NULL, OTHER_SECTORS);
    if (settings == 0) {
        return;
    }
    archive_fingerprints(archive, directory, settings == own);
    const Props* props = &world->overlay->props;
    if (archive->writer != NULL) {
        pass_unsigned(archive, wend_world_list_sectors(world, NULL, 0), 4, UINT32_MAX);
        for (uint32_t i = 0; i < props->sector_slots.count; i++) {
            if (props->sector_slots.items[i] != 0) {
                pass_unsigned(archive, i, 4, UINT32_MAX);
            }
        }
        return;
    }
    EACH(*saved, sizeof(uint32_t)) {
        INDEX(saved->items[i]);
        archive_require(archive, i == 0 || saved->items[i - 1] < saved->items[i], "the sectors are out of order");
    }
    const Overlay* previous = archive->previous->overlay;
    for (uint32_t i = 0; i < saved->count && archive->adapting == NULL && archive_goes_on(archive); i++) {
        if (wend_world_has_sector(archive->previous, saved->items[i])) {
            wend_sector* sector = previous->sectors.items[props_sector_slot(&previous->props, saved->items[i])];
            archive_allocated(archive, wend__overlay_hold_sector(world->overlay, sector, archive->allocator));
        }
    }
}

static void archive_places(Archive* archive, wend_world* world) {
    if (archive->reader != NULL && !archive_allocated(archive, wend__members_reserve(world))) {
        return;
    }
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        Traits* traits = &world->traits.items[slot];
        FLAG(traits->has_place);
        if (traits->has_place) {
            PASS(traits->place.x, int8_t,
                 (int32_t)pass_unsigned(archive, (uint32_t)(traits->place.x + 127), 1, 254) - 127);
            PASS(traits->place.z, int8_t,
                 (int32_t)pass_unsigned(archive, (uint32_t)(traits->place.z + 127), 1, 254) - 127);
        }
    }
}

// A world that adapts asks anew.
static uint32_t pass_wanted_sector(Archive* archive, const wend_world* world, uint32_t wanted) {
    const bool adapts = archive->adapting != NULL;
    wanted = pass_unsigned(archive, wanted, 4, adapts ? WEND_MAX_SECTORS : world->overlay->props.sector_slots.count);
    return adapts ? 0 : wanted;
}

void wend__archive_riders_and_wants(Archive* archive, wend_world* world) {
    if (world->overlay->platforms.count > 0) {
        archive_require(archive, world->has_routines, "a platform's riders have no routines");
        archive_places(archive, world);
    }
    bool is_streamed = world->overlay->props.sector_slots.count > 0;
    FLAG(is_streamed);
    for (uint32_t i = 0; i < world->tracks.count && is_streamed; i++) {
        Track* track = world_track(world, i);
        if (track_exists(world, i) && track->unmendable) {
            PASS(track->sector, uint32_t, pass_wanted_sector(archive, world, track->sector));
        }
    }
    for (Group group = GROUP_WALKERS; group < GROUP_FAST && is_streamed; group++) {
        for (uint32_t row = 0; row < world->agents[group].count; row++) {
            Blockage* blockage = &world->agents[group].items[row].blockage;
            PASS(blockage->sector, uint32_t, pass_wanted_sector(archive, world, blockage->sector));
        }
    }
}
