#include "nav/overlay.h"

bool wend__overlay_has_zones(const Overlay* overlay, wend_bounds box) {
    const Props* props = &overlay->props;
    for (uint32_t i = 0; i < props->items.count; i++) {
        if (props_has_door(props, i) && bounds_overlap(&props->items.items[i].placed->bounds, &box)) {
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
        ARRAY_RELEASE(allocator, overlay->areas.items[i].points);
    }
    ARRAY_RELEASE(allocator, overlay->area_pool.slots);
    ARRAY_RELEASE(allocator, overlay->areas);
    ARRAY_RELEASE(allocator, overlay->link_pool.slots);
    ARRAY_RELEASE(allocator, overlay->links);
    ARRAY_RELEASE(allocator, overlay->filters);
    wend__release(allocator, overlay, sizeof *overlay);
}
