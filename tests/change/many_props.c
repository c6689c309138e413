// The trees over many doors and obstacles.
#include "support/check.h"
#include "wend/wend.h"

#include <stdlib.h>

enum {
    PROPS = 120,
    CHANGES = 400,
    RAYS = 20, // after each change
};

typedef struct Box {
    wend_box shape;
    wend_obstacle obstacle;
    wend_door door;
    bool solid;
} Box;

typedef struct Yard {
    wend_level* level;
    wend_world* world;
    Box boxes[PROPS];
    uint64_t seed;
} Yard;

static float draw_whole(Yard* yard, uint32_t count) {
    yard->seed = yard->seed * 6364136223846793005U + 1442695040888963407U;
    return (float)((yard->seed >> 33U) % count);
}

// Many boxes share a place exactly, and a few lie far away.
static wend_vec3 draw_place(Yard* yard) {
    const float spacing = draw_whole(yard, 10) == 0 ? 4000 : 2;
    const float x = spacing * (draw_whole(yard, 7) - 3);
    return (wend_vec3){x, 1, spacing * (draw_whole(yard, 7) - 3)};
}

static wend_world* make_world(const Yard* yard) {
    wend_world_def def = wend_world_def_default();
    def.level = yard->level;
    wend_world* world = NULL;
    assert_ok(wend_world_create(&def, &world, &last_error));
    return world;
}

static void add_box_as_prop(Yard* yard, uint32_t index) {
    Box* box = &yard->boxes[index];
    *box = (Box){.shape = {.center = draw_place(yard), .size = {1, 2, 1}, .id = index + 1}, .solid = true};
    if (draw_whole(yard, 3) == 0) {
        wend_door_def def = wend_door_def_default();
        def.shapes = (wend_shapes){.boxes = &box->shape, .box_count = 1};
        def.open = false;
        assert_ok(wend_door_create(yard->world, &def, &box->door, &last_error));
        return;
    }
    const wend_box local = {.size = box->shape.size, .id = box->shape.id};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = &local, .box_count = 1};
    def.position = box->shape.center;
    assert_ok(wend_obstacle_create(yard->world, &def, &box->obstacle, &last_error));
}

static void change_a_prop(Yard* yard) {
    const uint32_t index = (uint32_t)draw_whole(yard, PROPS);
    Box* box = &yard->boxes[index];
    if (box->shape.id == 0) {
        add_box_as_prop(yard, index);
    } else if (draw_whole(yard, 3) == 0) {
        assert_ok(box->door.id != 0 ? wend_door_destroy(yard->world, box->door, &last_error)
                                    : wend_obstacle_destroy(yard->world, box->obstacle, &last_error));
        *box = (Box){0};
    } else if (box->door.id != 0) {
        assert_ok(wend_door_set_open(yard->world, box->door, box->solid, &last_error));
        box->solid = !box->solid;
    } else {
        box->shape.center = draw_place(yard);
        assert_ok(wend_obstacle_move(yard->world, box->obstacle, box->shape.center, (wend_vec3){0}, &last_error));
    }
}

// The id of what a ray from above hits, or 0.
static uint32_t id_beneath(const wend_world* world, wend_vec3 place) {
    wend_hit hit;
    return wend_level_cast_ray(wend_world_get_level(world), xyz(place.x, 5, place.z), place, &hit) ? hit.id : 0;
}

static bool is_solid_at(const Box* box, wend_vec3 place) {
    return box->solid && distance(box->shape.center, place) == 0;
}

static wend_world* restored_twin(const Yard* yard) {
    const size_t size = wend_world_save(yard->world, NULL, 0);
    void* bytes = malloc(size);
    assert_non_null(bytes);
    wend_world_save(yard->world, bytes, size);
    wend_world* twin = make_world(yard);
    assert_ok(wend_world_restore(twin, bytes, size, &last_error));
    free(bytes);
    return twin;
}

// Where boxes coincide, a restored world must name the same one. The changes go on in a copy, which has no spare room.
static void a_ray_finds_every_prop_whatever_the_order_of_the_changes(void** state) {
    (void)state;
    Yard yard = {.seed = 1};
    assert_ok(wend_level_create(NULL, &yard.level, &last_error));
    assert_ok(wend_level_add_box(yard.level, &(wend_box){.center = {0, -0.5F, 0}, .size = {20, 1, 20}}, &last_error));
    assert_ok(wend_level_build(yard.level, &last_error));
    yard.world = make_world(&yard);
    for (uint32_t change = 0; change < CHANGES; change++) {
        change_a_prop(&yard);
        wend_world* twin = restored_twin(&yard);
        for (uint32_t ray = 0; ray < RAYS; ray++) {
            const wend_vec3 place = draw_place(&yard);
            bool is_taken = false;
            for (uint32_t i = 0; i < PROPS; i++) {
                is_taken |= is_solid_at(&yard.boxes[i], place);
            }
            const uint32_t id = id_beneath(yard.world, place);
            assert_true(id != 0 ? is_solid_at(&yard.boxes[id - 1], place) : !is_taken);
            assert_int_equal(id_beneath(twin, place), id);
        }
        wend_world_destroy(twin);
        wend_world* copy = make_world(&yard);
        assert_ok(wend_world_copy(copy, yard.world, &last_error));
        wend_world_destroy(yard.world);
        yard.world = copy;
    }
    wend_world_destroy(yard.world);
    wend_level_destroy(yard.level);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ray_finds_every_prop_whatever_the_order_of_the_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
