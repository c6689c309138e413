// What a walk of a world's view of a level does beyond the nodes of one tree: it passes over removed shapes, and goes
// into the trees of sectors and of props.
#include "level/props.h"

static bool walk_begin_nodes(BvhWalk* walk, const Bvh* bvh, uint32_t tag) {
    walk->nodes = bvh->items;
    walk->count = bvh->count;
    walk->node = 0;
    walk->tag = tag;
    return true;
}

static void walk_enter_prop(BvhWalk* walk, uint32_t slot) {
    const Prop* prop = &walk->bvh->props->items.items[slot];
    walk->resume = walk->node;
    walk_begin_nodes(walk, &prop->placed->bvh, prop_tag(slot));
    if (prop->kind == PROP_DECK) {
        walk->offset = &prop->offset;
        walk->bounds = bounds_move(walk->bounds, vec_scale(prop->offset, -1));
    }
}

static bool walk_leave_prop(BvhWalk* walk) {
    walk->bounds = walk->wanted;
    walk->offset = NULL;
    walk_begin_nodes(walk, walk->bvh, 0);
    walk->node = walk->resume;
    return true;
}

static bool walk_enter_next_sector(BvhWalk* walk) {
    const Props* props = walk->bvh->props;
    const SectorGrid* grid = &props->bare.sectors;
    const SectorSpan span = sectors_holding(grid, walk->bounds);
    while (walk->resume < span.width * span.depth) {
        const uint32_t slot = props_sector_slot(props, sector_in_span(grid, span, walk->resume++));
        if (slot != NO_INDEX) {
            return walk_begin_nodes(walk, &props->sector_levels.items[slot]->bvh, sector_tag(slot));
        }
    }
    return false;
}

// A shape is in every sector that it comes near. A walk takes it from the first of those that it goes through.
static bool walk_has_met_leaf(const BvhWalk* walk) {
    const Props* props = walk->bvh->props;
    const SectorGrid* grid = &props->bare.sectors;
    const SectorSpan shared = sector_spans_meet(sectors_holding(grid, walk->bounds),
                                                sectors_holding(grid, walk->nodes[walk->node - 1].bounds));
    for (uint32_t i = 0; i < shared.width * shared.depth; i++) {
        const uint32_t slot = props_sector_slot(props, sector_in_span(grid, shared, i));
        if (slot != NO_INDEX) {
            return sector_tag(slot) != walk->tag;
        }
    }
    return false;
}

bool wend__walk_take_leaf(BvhWalk* walk) {
    const Props* props = walk->bvh->props;
    walk->item |= walk->tag;
    if (!walk->bvh->holds_props) {
        return (walk->resume <= 1 || !walk_has_met_leaf(walk)) &&
               (props->removed.count > 0 && props_has_removed(props, level_shape(&props->bare, walk->item).id)) ==
                   walk->finds_removed;
    }
    if ((walk->item & SHAPE_PROP) == 0) {
        walk_enter_prop(walk, walk->item >> PROP_SHIFT);
        return false;
    }
    return true;
}

bool wend__walk_go_on(BvhWalk* walk) {
    const Bvh* bvh = walk->bvh;
    if (bvh->holds_props && walk->tag != 0) {
        return walk_leave_prop(walk);
    }
    if (!bvh->holds_props && bvh->props != NULL && level_is_streamed(&bvh->props->bare) &&
        walk_enter_next_sector(walk)) {
        return true;
    }
    if (bvh->next == NULL) {
        return false;
    }
    walk->bvh = bvh->next;
    return walk_begin_nodes(walk, bvh->next, 0);
}
