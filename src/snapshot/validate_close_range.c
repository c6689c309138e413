// Checking a snapshot's manners, seats and outings, and rebuilding the lists that are derived from them.
#include "snapshot/archive.h"
#include "world/watch.h"

static bool seats_are_sound(wend_world* world) {
    Seating* seating = &world->seating;
    uint64_t first = 0;
    bool sound = seating->entrances.count == seating->groups.count && seating->groups.count <= UINT16_MAX &&
                 (seating->groups.count == 0 || world->navgrids.count > 0);
    for (SeatGroup* group = seating->groups.items;
         sound && group != NULL && group < seating->groups.items + seating->groups.count; group++) {
        group->first = (uint32_t)first;
        first += (uint64_t)group->place_count + group->queue_count;
        sound = group->place_count > 0 && first <= seating->places.count && group->patience >= 0;
    }
    for (uint32_t i = 0; i < seating->places.count && sound; i++) {
        sound = seating->places.items[i].animation <= world->animations.count;
    }
    return sound && first == seating->places.count;
}

// Notes each seat that is held in its `taken`, so that none is held twice.
static bool outing_is_sound(wend_world* world, const Outing* outing) {
    Seating* seating = &world->seating;
    const SeatGroup* group =
        outing->seats - 1 < seating->groups.count ? &seating->groups.items[outing->seats - 1] : NULL;
    const uint32_t place = group != NULL ? outing->place - group->first : NO_INDEX;
    if (outing->slot >= world->entities.count || !pool_in_use(&world->entity_pool, outing->slot) ||
        outing->kind == OUTING_NEW || outing->sat < 0 || outing->since < 0 || outing->since > world->time ||
        outing->until < 0 || outing->radius < 0 || outing->wait < 0 || outing->duration < 0 ||
        (group == NULL && (outing->seats != 0 || outing_is_for_seats(outing))) ||
        (outing->sat > 0 && outing->kind > OUTING_SEAT) ||
        (outing->seats != 0 && outing->place >= seating->places.count)) {
        return false;
    }
    if (!outing_holds_seat(outing)) {
        return outing->kind != OUTING_QUEUE || place - group->place_count < group->queue_count;
    }
    if (group == NULL || place >= group->place_count || seating->places.items[outing->place].taken) {
        return false;
    }
    seating->places.items[outing->place].taken = true;
    return true;
}

// Gives the entities that need one their manners.
static bool world_need_manners(wend_world* world) {
    bool ok = true;
    for (uint32_t slot = world->entities.count; slot-- > world->manners.count && ok;) {
        ok = !entity_has_flag(world, slot, WEND_ODOMETER) || wend__entity_need_manner(world, slot);
    }
    for (uint32_t i = 0; i < world->seating.outings.count && ok; i++) {
        ok = wend__entity_need_manner(world, world->seating.outings.items[i].slot);
    }
    return ok;
}

bool wend__manners_validate(wend_world* world, Reader* reader) {
    bool sound = seats_are_sound(world);
    for (uint32_t i = 0; i < world->seating.outings.count && sound; i++) {
        sound = outing_is_sound(world, &world->seating.outings.items[i]);
    }
    if (!wend__read_require(reader, sound, "a seat or an outing is malformed")) {
        return true;
    }
    if (!world_need_manners(world)) {
        return false;
    }
    for (uint32_t i = 0; i < world->seating.outings.count; i++) {
        Manner* manner = entity_manner(world, world->seating.outings.items[i].slot);
        sound &= manner->outing == 0;
        manner->outing = i + 1;
    }
    for (uint32_t slot = 0; slot < world->manners.count; slot++) {
        const Manner* manner = &world->manners.items[slot];
        sound &= pool_in_use(&world->entity_pool, slot) || manner->look == LOOK_NONE;
        if (manner->look != LOOK_NONE && !ARRAY_PUSH(&world->allocator, world->lookers, slot)) {
            return false;
        }
    }
    uint32_t eased = 0;
    while (eased < world->fast.count && world->fast.progress[eased].slot < world->entities.count &&
           entity_is_eased(world, world->fast.progress[eased].slot)) {
        eased++;
    }
    wend__read_require(reader, sound, "a look or an outing is malformed");
    if (!ARRAY_RESERVE(&world->allocator, world->eased, eased)) {
        return false;
    }
    world->eased.count = eased;
    return true;
}

// An outing with a goal needs a planned route to return to, and rules out a pursuit.
static bool outing_fits_entity(const wend_world* world, const Outing* outing) {
    const Progress* progress = entity_progress(world, outing->slot);
    const bool is_seated =
        entity_group(world, outing->slot) == GROUP_WALKERS && entity_agent(world, outing->slot)->mode == MODE_SEATED;
    return (is_seated || (!outing_is_seated(outing) && outing->kind != OUTING_NONE)) &&
           (outing->kind == OUTING_NONE ||
            (progress_navgrid(world, progress) != NULL && entity_pursuit(world, outing->slot) == NULL));
}

bool wend__outings_validate(wend_world* world, Reader* reader) {
    bool sound = true;
    for (uint32_t i = 0; i < world->seating.outings.count && sound; i++) {
        sound = outing_fits_entity(world, &world->seating.outings.items[i]);
    }
    if (!wend__read_require(reader, sound, "an outing does not fit its entity") || !world_watches(world)) {
        return true;
    }
    if (!watch_reserve(world)) {
        return false;
    }
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        if (pool_in_use(&world->entity_pool, slot)) {
            watch_entity(world, slot);
        }
    }
    return true;
}
