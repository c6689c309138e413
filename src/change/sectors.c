// The public calls that take sectors in and out of a world.
#include "base/error.h"
#include "change/change.h"
#include "entity/eject.h"
#include "live/live.h"
#include "move/agents.h"
#include "nav/sector.h"
#include "request/queue.h"
#include "world/members.h"

// Metres from a body that is on the move within which it wants the ground.
#define WANTED_REACH 1.0

static wend_status world_need_directory(const wend_world* world, wend_error* error) {
    return world->base_level != NULL && world->base_level->directory != NULL
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "the world is not on a navgrid of a directory");
}

// Makes the world's `members` the agents in a sector, which may have been put into its shapes while it was absent.
static bool world_list_agents_in(wend_world* world, wend_bounds box) {
    world->members.count = 0;
    for (uint32_t i = world->fast.count; i < world->entity_pool.used; i++) {
        const Agent* agent = stored_agent(world, i);
        const bool is_unsure = agent->mover.footing != FOOTING_GROUND || agent->interrupts.trapped;
        if (is_unsure && bounds_hold(&box, vec_round(agent->mover.feet)) &&
            !ARRAY_PUSH(&world->allocator, world->members, agent->progress.slot)) {
            return false;
        }
    }
    return wend__world_reserve_stores(world, 2 * world->members.count);
}

bool wend__overlay_hold_sector(Overlay* overlay, wend_sector* sector, const wend_allocator* allocator) {
    Props* props = &overlay->props;
    uint32_t slot = 0;
    while (slot < overlay->sectors.count && overlay->sectors.items[slot] != NULL) {
        slot++;
    }
    if (!ARRAY_RESERVE(allocator, overlay->sectors, slot + 1) ||
        !ARRAY_RESERVE(allocator, props->sector_levels, slot + 1)) {
        return false;
    }
    overlay->sectors.count = props->sector_levels.count = max_u(overlay->sectors.count, slot + 1);
    references_add(&sector->references);
    overlay->sectors.items[slot] = sector;
    overlay->is_loaded |= sector->is_loaded; // for good: a rebake nearby may use its shapes, and outlast it
    props->sector_levels.items[slot] = sector->level;
    props->sector_slots.items[sector->index] = (uint16_t)(slot + 1);
    return true;
}

bool wend__world_take_sector(wend_world* world, wend_sector* sector) {
    bool ok = wend__world_need_entity_links(world) &&
              world_list_agents_in(world, sector_bounds(&world->base_level->sectors, sector->index)) &&
              ARRAY_RESERVE_MORE(&world->allocator, world->repairs.mending, world->repairs.unmendable.count);
    for (uint32_t i = 0; i < world->navgrids.count && ok; i++) {
        ok = wend__live_reserve_sector(world->navgrids.items[i].live, sector);
    }
    if (!ok || !wend__overlay_hold_sector(world->overlay, sector, &world->allocator)) {
        return false;
    }
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        wend__live_take_sector(world->navgrids.items[i].live, sector);
    }
    for (uint32_t i = 0; i < world->members.count; i++) {
        wend__entity_try_escape(world, world->members.items[i]);
        if (entity_group(world, world->members.items[i]) != GROUP_FAST) {
            wend__agent_free(world, world->members.items[i]);
        }
    }
    wend__world_retry_mending(world);
    queue_drop_search(&world->queue);
    world->repairs.change_count++;
    return true;
}

wend_status wend_world_add_sector(wend_world* world, wend_sector* sector, wend_error* error) {
    wend_status status = world != NULL && sector != NULL ? world_need_directory(world, error) : FAIL_NULL(error);
    status = status == WEND_OK ? wend__sector_check_origin(world->base_level->directory, sector->settings,
                                                           sector->index, sector->level->fingerprint, error)
                               : status;
    if (status != WEND_OK || wend_world_has_sector(world, sector->index)) {
        return status;
    }
    if (world->overlay->sectors.count == WEND_MAX_HELD_SECTORS &&
        wend_world_list_sectors(world, NULL, 0) == WEND_MAX_HELD_SECTORS) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d sectors at once", WEND_MAX_HELD_SECTORS);
    }
    return wend__world_take_sector(world, sector) ? WEND_OK : FAIL_MEMORY(error);
}

static void world_leave_sector(wend_world* world, uint32_t index) {
    Overlay* overlay = world->overlay;
    const uint32_t slot = props_sector_slot(&overlay->props, index);
    wend_sector_destroy(overlay->sectors.items[slot]);
    overlay->sectors.items[slot] = NULL;
    overlay->props.sector_levels.items[slot] = NULL;
    overlay->props.sector_slots.items[index] = 0;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        wend__live_refresh_link_edges(world->navgrids.items[i].live, sector_bounds(&world->base_level->sectors, index));
    }
    queue_drop_search(&world->queue);
    hordes_note_change(&world->hordes);
    world->repairs.change_count++;
}

wend_status wend_world_remove_sector(wend_world* world, uint32_t index, wend_error* error) {
    const wend_status status = world != NULL ? world_need_directory(world, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    if (index >= world->overlay->props.sector_slots.count) {
        return FAIL(error, WEND_ERROR_INVALID, "there is no sector %u; the directory has %u", index,
                    world->overlay->props.sector_slots.count);
    }
    if (!wend_world_has_sector(world, index)) {
        return WEND_OK;
    }
    TileDrop* drops[WEND_MAX_SECTOR_BODIES];
    const TileSpan span = directory_sector_tiles(world->base_level->directory, index);
    uint32_t begun = 0;
    WEND_ASSERT(world->navgrids.count <= WEND_MAX_SECTOR_BODIES);
    while (begun < world->navgrids.count &&
           (drops[begun] = wend__live_begin_drop(world->navgrids.items[begun].live, span)) != NULL) {
        begun++;
    }
    const bool ok = begun == world->navgrids.count;
    for (uint32_t i = 0; i < begun; i++) {
        wend__live_end_drop(drops[i], ok);
    }
    if (!ok) {
        return FAIL_MEMORY(error);
    }
    world_leave_sector(world, index);
    return WEND_OK;
}

bool wend_world_has_sector(const wend_world* world, uint32_t index) {
    return world != NULL && index < world->overlay->props.sector_slots.count && !world_lacks_sector(world, index + 1);
}

// Gives the sectors that something lists, each once and in rising order, without memory of its own: one pass over the
// list finds the next SELECTED of them.
enum {
    SELECTED = 64
};

typedef struct Selection {
    uint32_t least; // that is wanted in this pass
    uint32_t items[SELECTED + 1];
    Indices found; // in `items`
} Selection;

static void selection_offer(Selection* selection, uint32_t sector) {
    const uint32_t place = indices_place(&selection->found, sector);
    if (sector != NO_INDEX && sector >= selection->least &&
        (place == selection->found.count || selection->items[place] != sector)) {
        indices_insert(&selection->found, sector);
        selection->found.count = min_u(selection->found.count, SELECTED);
    }
}

typedef void OfferSectors(const wend_world* world, Selection* selection);

static uint32_t world_select_sectors(const wend_world* world, OfferSectors* offer, uint32_t* out, uint32_t capacity) {
    uint32_t count = 0;
    Selection selection = {0};
    for (bool goes_on = world != NULL && world->overlay->props.sector_slots.count > 0; goes_on;) {
        selection.found = (Indices){selection.items, 0, SELECTED + 1};
        offer(world, &selection);
        for (uint32_t i = 0; i < selection.found.count; i++, count++) {
            if (out != NULL && count < capacity) {
                out[count] = selection.items[i];
            }
            selection.least = selection.items[i] + 1;
        }
        goes_on = selection.found.count == SELECTED;
    }
    return count;
}

static void world_offer_held(const wend_world* world, Selection* selection) {
    for (uint32_t i = 0; i < world->overlay->sectors.count; i++) {
        const wend_sector* sector = world->overlay->sectors.items[i];
        selection_offer(selection, sector != NULL ? sector->index : NO_INDEX);
    }
}

// Whether an agent moves with collision, or would if it could.
static bool agent_needs_shapes(const wend_world* world, const Agent* agent) {
    const Group group = entity_group(world, agent->progress.slot);
    if (group != GROUP_WALKERS) {
        return group == GROUP_SLIDERS &&
               (agent->mover.footing != FOOTING_GROUND || agent->wanted.x != 0 || agent->wanted.z != 0);
    }
    return agent->mode == MODE_PUSHED || agent->mode == MODE_LANDING || agent->mode == MODE_TRAPPED ||
           (agent_is_on_its_way(world, agent) && agent->mode == MODE_ON_LEGS && !walker_has_proven_leg(world, agent));
}

static void world_offer_wanted(const wend_world* world, Selection* selection) {
    for (uint32_t i = world->fast.count; i < world->entity_pool.used; i++) {
        const Agent* agent = stored_agent(world, i);
        if (agent_awaits_sector(world, agent) && world_lacks_sector(world, agent->blockage.sector)) {
            selection_offer(selection, agent->blockage.sector - 1);
        } else if (agent_needs_shapes(world, agent)) {
            const uint32_t own = agent_absent_sector(world, agent, 0);
            selection_offer(selection, own != NO_INDEX ? own : agent_absent_sector(world, agent, WANTED_REACH));
        }
    }
    for (uint32_t i = 0; i < world->repairs.unmendable.count; i++) {
        const uint32_t root = world->repairs.unmendable.items[i];
        if (track_exists(world, root) && world_track(world, root)->unmendable &&
            world_lacks_sector(world, world_track(world, root)->sector)) {
            selection_offer(selection, world_track(world, root)->sector - 1);
        }
    }
}

uint32_t wend_world_list_sectors(const wend_world* world, uint32_t* out, uint32_t capacity) {
    return world_select_sectors(world, world_offer_held, out, capacity);
}

uint32_t wend_world_list_wanted_sectors(const wend_world* world, uint32_t* out, uint32_t capacity) {
    return world_select_sectors(world, world_offer_wanted, out, capacity);
}
