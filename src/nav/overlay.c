#include "nav/overlay.h"

static const Member area_members[] = {MEMBER(STATE, Area, points), {0}};

static const Member overlay_members[] = {
    MEMBER(STATE, Overlay, area_pool.slots), MEMBER(NESTED, Overlay, areas),  MEMBER(STATE, Overlay, link_pool.slots),
    MEMBER(STATE, Overlay, links),           MEMBER(STATE, Overlay, filters), {0},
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

void wend__overlay_destroy(Overlay* overlay, const wend_allocator* allocator) {
    if (overlay == NULL) {
        return;
    }
    wend__props_release(&overlay->props, allocator);
    for (uint32_t i = 0; i < overlay->areas.count; i++) {
        wend__release_members(&overlay->areas.items[i], area_members, allocator);
    }
    wend__release_members(overlay, overlay_members, allocator);
    wend__release(allocator, overlay, sizeof *overlay);
}

static void area_copy(Copier* copier, void* target, const void* source) {
    Area merged = *(const Area*)source;
    wend__copy_members(copier, &merged, target, area_members);
    COPY_COMMIT(copier, (Area*)target, merged);
}

void wend__overlay_copy(Copier* copier, Overlay* to, const Overlay* from) {
    Area blank = {0};
    wend__props_copy(copier, &to->props, &from->props);
    wend__copy_items(copier, &to->areas, &from->areas, &(ItemType){sizeof blank, &blank, area_copy});
    Overlay merged = *from;
    wend__copy_members(copier, &merged, to, overlay_members);
    merged.props = to->props;
    COPY_COMMIT(copier, to, merged);
}
