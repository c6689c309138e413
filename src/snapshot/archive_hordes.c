// The layout of a snapshot's leashes, of the far chasers' legs, and of the hordes. A horde's tree is stored, since it
// may have been grown over tiles that are gone. Its exits need no check here, as each is checked when it is followed.
#include "snapshot/fields.h"

#define ANY_FLOAT 0x1p100F

enum {
    HORDE_BYTES = 64, // at least
    TREE_PAIR_BYTES = 8,
    TREE_LABEL_BYTES = 60,
};

static void archive_chaser(Archive* archive, wend_world* world, Pursuit* pursuit) {
    FLOAT(pursuit->leash, WEND_MAX_COORDINATE);
    if (pursuit->leash != 0) {
        VEC3(pursuit->home, WEND_MAX_COORDINATE);
    }
    TICKS(pursuit->thinks_at);
    VEC3(pursuit->thought_of, REACH_LIMIT);
    VEC3(pursuit->leg_end, REACH_LIMIT);
    archive_require(archive, pursuit->leash >= 0 && pursuit->navgrid < world->navgrids.count, "a chase is malformed");
}

static void archive_tree_point(Archive* archive, TreePoint* point) {
    FLOAT(point->x, ANY_FLOAT);
    FLOAT(point->z, ANY_FLOAT);
}

static void archive_tree(Archive* archive, GoalTree* tree, uint32_t place_count) {
    INDEX(tree->generation);
    INDEX(tree->exhausted);
    VEC3(tree->roots[0], REACH_LIMIT);
    VEC3(tree->roots[1], REACH_LIMIT);
    EACH(tree->nodes, TREE_PAIR_BYTES) {
        INDEX(tree->nodes.items[i].generation);
        INDEX(tree->nodes.items[i].exit);
    }
    bool sound = tree->generation < UINT32_MAX / 2;
    EACH(tree->tiles, TREE_PAIR_BYTES) {
        TreeTile* tile = &tree->tiles.items[i];
        INDEX(tile->first);
        INDEX(tile->count);
        sound &= (uint64_t)tile->first + tile->count <= tree->nodes.count;
    }
    EACH(tree->open, TREE_LABEL_BYTES) {
        TreeLabel* label = &tree->open.items[i];
        FLOAT(label->cost, ANY_FLOAT);
        INDEX(label->place);
        INDEX(label->region);
        INDEX(label->exit);
        FLOAT(label->apex_cost, ANY_FLOAT);
        archive_tree_point(archive, &label->apex);
        archive_tree_point(archive, &label->left);
        archive_tree_point(archive, &label->right);
        archive_tree_point(archive, &label->entry_left);
        archive_tree_point(archive, &label->entry_right);
        sound &= label->place < tree->tiles.count && tree->generation != 0;
    }
    archive_require(archive, sound && tree->tiles.count <= place_count, "a horde's tree is malformed");
}

static void archive_horde(Archive* archive, wend_world* world, Horde* horde) {
    NAVGRID(horde->navgrid);
    BYTE(horde->filter, uint32_t, world->overlay->filters.count);
    BITS(horde->target.id);
    VEC3(horde->point, REACH_LIMIT);
    VEC3(horde->planted_for, REACH_LIMIT);
    INDEX(horde->member);
    INDEX(horde->part);
    FLOAT(horde->reach, ANY_FLOAT);
    FLAG(horde->falls_short);
    FLAG(horde->is_outdated);
    const wend_navgrid* grid = horde->navgrid < world->navgrids.count ? world_navgrid(world, horde->navgrid) : NULL;
    // A world that adapts forgets its hordes.
    const bool adapts = archive->adapting != NULL;
    if (archive_require(archive,
                        grid != NULL && (adapts || horde->part == NO_INDEX || horde->part <= grid->live->new_part),
                        "a horde is malformed") &&
        grid != NULL) {
        archive_tree(archive, &horde->tree, adapts ? MAX_SPAN_TILES : grid->tile_at.count);
    }
}

void wend__archive_hordes(Archive* archive, wend_world* world) {
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        if (world->pursuits.items[i].kind == PURSUIT_CHASE) {
            archive_chaser(archive, world, &world->pursuits.items[i]);
        }
    }
    for (uint32_t row = 0; row < world->agents[GROUP_WALKERS].count; row++) {
        Agent* agent = &world->agents[GROUP_WALKERS].items[row];
        if (agent->mode == MODE_PURSUING) {
            BYTE(agent->stride, Stride, STRIDE_COASTS);
            FLOAT(agent->avoid.coast_seconds, 1);
            archive_require(archive, agent->avoid.coast_seconds >= 0, "a chase is malformed");
        }
    }
    Hordes* hordes = &world->hordes;
    TICKS(hordes->counted_at);
    INDEX(hordes->counted);
    INDEX(hordes->turn);
    EACH(hordes->all, HORDE_BYTES) {
        archive_horde(archive, world, &hordes->all.items[i]);
    }
    archive_require(archive,
                    hordes->all.count <= MAX_HORDES && hordes->counted_at >= 0 && hordes->counted_at <= world->time,
                    "the hordes make no sense");
}
