// The trees over the props.
//
// A prop's key is its place along a Z-order curve, and then its slot. Each inner node parts the keys below it by the
// highest bit in which they differ, and keeps that bit as its item. So there is one tree for any set of props, and a
// prop comes or goes with two nodes. A leaf's item is the prop's shape if it has only one, and otherwise its slot.
#include "base/bits.h"
#include "level/props.h"

enum {
    KEY_BITS = 64
};

// The half-metre in which a coordinate lies, with a zero between each two of its 16 bits.
static uint32_t coordinate_spread(float metres) {
    uint32_t bits = min_u((uint32_t)(2 * (metres + WEND_MAX_COORDINATE)), UINT16_MAX);
    bits = (bits | bits << 8U) & 0x00FF00FFU;
    bits = (bits | bits << 4U) & 0x0F0F0F0FU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

void wend__prop_set_bounds(Prop* prop, wend_bounds bounds) {
    prop->bounds = bounds;
    prop->z_order = coordinate_spread((bounds.min.x + bounds.max.x) / 2) << 1U |
                    coordinate_spread((bounds.min.z + bounds.max.z) / 2);
}

static Keyed props_key(const Props* props, uint32_t slot) {
    return keyed(props->items.items[slot].z_order, slot);
}

static uint32_t highest_differing_bit(Keyed a, Keyed b) {
    WEND_ASSERT(a != b);
    return bit_width(a ^ b) - 1;
}

// The first of some trees that has a node, or null.
static const Bvh* tree_unless_empty(const Bvh* tree) {
    return tree->count > 0 ? tree : tree->next;
}

void wend__props_link_views(Props* props) {
    Bvh* trees = props->trees;
    for (PropKind kind = PROP_OBSTACLE; kind < PROP_KINDS; kind++) {
        trees[kind].props = props;
        trees[kind].holds_props = true;
    }
    trees[PROP_OBSTACLE].next = NULL;
    trees[PROP_DOOR].next = trees[PROP_SHAFT].next = tree_unless_empty(&trees[PROP_OBSTACLE]);
    trees[PROP_DECK].next = tree_unless_empty(&trees[PROP_DOOR]);
    props->ground.bvh.next = tree_unless_empty(&trees[PROP_SHAFT]);
    props->solid.bvh.next = tree_unless_empty(&trees[PROP_DECK]);
    props->bare.bvh.props = props->ground.bvh.props = props->solid.bvh.props =
        props->removed.count > 0 || level_is_streamed(&props->bare) ? props : NULL;
}

const wend_level* wend__props_without_doors(const Props* props, DoorlessView* room) {
    *room = (DoorlessView){props->solid, props->trees[PROP_DECK]};
    room->decks.next = tree_unless_empty(&props->trees[PROP_OBSTACLE]);
    room->level.bvh.next = tree_unless_empty(&room->decks);
    return &room->level;
}

static bool tree_node_is_leaf(const Bvh* tree, uint32_t node) {
    return tree->items[node].end == node + 1;
}

static uint32_t tree_child(const Bvh* tree, uint32_t node, Keyed key) {
    return (key >> tree->items[node].item & 1U) != 0 ? tree->items[node + 1].end : node + 1;
}

// The inner nodes from the root down to some node.
typedef struct TreePath {
    uint32_t nodes[KEY_BITS];
    uint32_t count;
} TreePath;

// Follows a key down to a leaf, or to the first node that parts its keys by a lower bit than `least_bit`.
static uint32_t tree_descend(const Bvh* tree, Keyed key, uint32_t least_bit, TreePath* path) {
    uint32_t node = 0;
    for (path->count = 0; !tree_node_is_leaf(tree, node) && tree->items[node].item >= least_bit;) {
        path->nodes[path->count++] = node;
        node = tree_child(tree, node, key);
    }
    return node;
}

// A leaf's own box is empty while its prop is hidden.
static wend_bounds tree_node_bounds(const Props* props, const Bvh* tree, uint32_t node) {
    return tree_node_is_leaf(tree, node) ? props->items.items[shape_prop_slot(tree->items[node].item)].bounds
                                         : tree->items[node].bounds;
}

// Completes the nodes of a path, each of which has gained some nodes below it.
static void tree_refit(const Props* props, Bvh* tree, const TreePath* path, int32_t gained) {
    for (uint32_t i = path->count; i-- > 0;) {
        const uint32_t node = path->nodes[i];
        tree->items[node].end += (uint32_t)gained;
        tree->items[node].bounds = bounds_join(tree_node_bounds(props, tree, node + 1),
                                               tree_node_bounds(props, tree, tree->items[node + 1].end));
    }
}

static void tree_shift(Bvh* tree, uint32_t first, uint32_t end, int32_t by) {
    memmove(tree->items + first + by, tree->items + first, (end - first) * sizeof *tree->items);
    for (BvhNode* node = tree->items + first + by; node < tree->items + end + by; node++) {
        node->end += (uint32_t)by;
    }
}

static void tree_set_leaf(const Props* props, Bvh* tree, uint32_t node, uint32_t slot) {
    const Prop* prop = &props->items.items[slot];
    const bool is_one_shape = prop->placed->bvh.count == 1 && prop->kind != PROP_DECK;
    tree->items[node] =
        (BvhNode){prop->bounds, node + 1,
                  is_one_shape ? prop->placed->bvh.items[0].item | prop_tag(slot) : slot << (uint32_t)PROP_SHIFT};
    tree->items[node].bounds.min.y = prop_is_solid(prop) ? prop->bounds.min.y : INFINITY;
}

static void tree_insert(const Props* props, Bvh* tree, uint32_t slot) {
    WEND_ASSERT(tree->count + (tree->count > 0) < tree->capacity);
    if (tree->count == 0) {
        tree_set_leaf(props, tree, tree->count++, slot);
        return;
    }
    const Keyed key = props_key(props, slot);
    TreePath path;
    const uint32_t nearest = shape_prop_slot(tree->items[tree_descend(tree, key, 0, &path)].item);
    const uint32_t bit = highest_differing_bit(key, props_key(props, nearest));
    const uint32_t sibling = tree_descend(tree, key, bit, &path);
    const uint32_t end = tree->items[sibling].end;
    const bool comes_second = (key >> bit & 1U) != 0;
    tree_shift(tree, end, tree->count, 2);
    tree_shift(tree, sibling, end, comes_second ? 1 : 2);
    tree->count += 2;
    tree_set_leaf(props, tree, comes_second ? end + 1 : sibling + 1, slot);
    tree->items[sibling] = (BvhNode){.end = end, .item = bit};
    path.nodes[path.count++] = sibling;
    tree_refit(props, tree, &path, 2);
}

static void tree_remove(const Props* props, Bvh* tree, uint32_t slot) {
    TreePath path;
    const uint32_t leaf = tree_descend(tree, props_key(props, slot), 0, &path);
    WEND_ASSERT(shape_prop_slot(tree->items[leaf].item) == slot);
    if (path.count == 0) {
        tree->count = 0;
        return;
    }
    const uint32_t parent = path.nodes[--path.count];
    tree_shift(tree, parent + 1, leaf, -1);
    tree_shift(tree, leaf + 1, tree->count, -2);
    tree->count -= 2;
    tree_refit(props, tree, &path, -2);
}

bool wend__props_reserve(Props* props, PropKind kind, uint32_t count, const wend_allocator* allocator) {
    return ARRAY_RESERVE_MORE(allocator, props->pool.slots, count) &&
           ARRAY_RESERVE_MORE(allocator, props->items, count) &&
           ARRAY_RESERVE_MORE(allocator, props->door_slots, kind == PROP_DOOR ? count : 0) &&
           ARRAY_RESERVE_MORE(allocator, props->trees[kind], 2 * (uint64_t)count);
}

void wend__props_enter(Props* props, uint32_t slot) {
    const Prop* prop = &props->items.items[slot];
    tree_insert(props, &props->trees[prop->kind], slot);
    if (prop->kind == PROP_DOOR) {
        indices_insert(&props->door_slots, slot);
        props->opening_count += prop_has_openers(prop);
    }
    wend__props_link_views(props);
}

uint32_t wend__props_add(Props* props, const Prop* prop) {
    const uint32_t slot = pool_take(&props->pool, pool_peek(&props->pool));
    props->items.count = props->pool.slots.count;
    props->items.items[slot] = *prop;
    wend__props_enter(props, slot);
    return slot;
}

void wend__props_withdraw(Props* props, uint32_t slot) {
    const Prop* prop = &props->items.items[slot];
    tree_remove(props, &props->trees[prop->kind], slot);
    if (prop->kind == PROP_DOOR) {
        indices_remove(&props->door_slots, slot);
        props->opening_count -= prop_has_openers(prop);
    }
    wend__props_link_views(props);
}

// In the order of their keys, each prop goes at the end of its tree, so few nodes move.
bool wend__props_enter_all(Props* props, const wend_allocator* allocator) {
    ARRAY(Keyed) keys = {0};
    bool ok = ARRAY_RESIZE(allocator, keys, 2 * (uint64_t)props->pool.used);
    for (uint32_t slot = 0; slot < props->items.count && ok; slot++) {
        if (pool_in_use(&props->pool, slot)) {
            keys.items[keys.count++] = props_key(props, slot);
        }
    }
    if (keys.count > 0) {
        wend__sort_keyed(keys.items, keys.count, 32, keys.items + keys.count, keys.count);
    }
    for (uint32_t i = 0; i < keys.count && ok; i++) {
        const PropKind kind = props->items.items[keyed_value(keys.items[i])].kind;
        ok = ARRAY_RESERVE_MORE(allocator, props->door_slots, kind == PROP_DOOR) &&
             ARRAY_RESERVE_MORE(allocator, props->trees[kind], 2);
        if (ok) {
            wend__props_enter(props, keyed_value(keys.items[i]));
        }
    }
    ARRAY_RELEASE(allocator, keys);
    return ok;
}

void wend__props_show(Props* props, uint32_t slot, bool shows) {
    const Prop* prop = &props->items.items[slot];
    Bvh* tree = &props->trees[prop->kind];
    TreePath path;
    tree->items[tree_descend(tree, props_key(props, slot), 0, &path)].bounds.min.y =
        shows ? prop->bounds.min.y : INFINITY;
}
