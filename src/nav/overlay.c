#include "nav/overlay.h"

#include "nav/sector.h"

static const Member area_members[] = {MEMBER(STATE, Area, points), {0}};

static const Member overlay_members[] = {
    MEMBER(STATE, Overlay, area_pool.slots),
    MEMBER(NESTED, Overlay, areas),
    MEMBER(STATE, Overlay, link_pool.slots),
    MEMBER(STATE, Overlay, links),
    MEMBER(STATE, Overlay, filters),
    MEMBER(STATE, Overlay, platform_pool.slots),
    MEMBER(STATE, Overlay, platforms),
    MEMBER(NESTED, Overlay, sectors), // NOLINT(bugprone-sizeof-expression): the items are pointers
    {0},
};

bool wend__overlay_has_zones(const Overlay* overlay, wend_bounds box) {
    const Props* props = &overlay->props;
    for (uint32_t i = 0; i < props->door_slots.count; i++) {
        if (bounds_overlap(&props_door(props, i)->placed->bounds, &box)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < overlay->areas.count; i++) {
        if (pool_in_use(&overlay->area_pool, i) && bounds_overlap(&overlay->areas.items[i].bounds, &box)) {
            return true;
        }
    }
    return false;
}

void wend_sector_destroy(wend_sector* sector) {
    if (sector != NULL && references_drop(&sector->references)) {
        const wend_allocator allocator = sector->allocator;
        for (uint32_t i = 0; i < sector->body_count; i++) {
            wend_navgrid_destroy(sector->navgrids[i]);
        }
        wend_level_destroy(sector->level);
        wend__release(&allocator, sector, sizeof *sector);
    }
}

void wend__overlay_destroy(Overlay* overlay, const wend_allocator* allocator) {
    if (overlay == NULL) {
        return;
    }
    wend__props_release(&overlay->props, allocator);
    for (uint32_t i = 0; i < overlay->areas.count; i++) {
        wend__release_members(&overlay->areas.items[i], area_members, allocator);
    }
    for (uint32_t i = 0; i < overlay->sectors.count; i++) {
        wend_sector_destroy(overlay->sectors.items[i]);
    }
    wend__release_members(overlay, overlay_members, allocator);
    wend__release(allocator, overlay, sizeof *overlay);
}

static void area_copy(Copier* copier, void* target, const void* source) {
    Area merged = *(const Area*)source;
    wend__copy_members(copier, &merged, target, area_members);
    COPY_COMMIT(copier, (Area*)target, merged);
}

// A sector has its directory's allocator, so any world may share it.
static void sector_copy(Copier* copier, void* target, const void* source) {
    wend_sector** to = target;
    wend_sector* from = *(wend_sector* const*)source;
    if (copier->commits && *to != from) {
        if (from != NULL) {
            references_add(&from->references);
        }
        wend_sector_destroy(*to);
        *to = from;
    }
}

void wend__overlay_copy(Copier* copier, Overlay* to, const Overlay* from) {
    Area blank = {0};
    wend__props_copy(copier, &to->props, &from->props);
    wend__copy_items(copier, &to->areas, &from->areas, &(ItemType){sizeof blank, &blank, area_copy});
    wend__copy_items(copier, &to->sectors, &from->sectors,
                     &(ItemType){sizeof(wend_sector*), &(wend_sector*){NULL}, sector_copy});
    Overlay merged = *from;
    wend__copy_members(copier, &merged, to, overlay_members);
    merged.props = to->props;
    COPY_COMMIT(copier, to, merged);
}
