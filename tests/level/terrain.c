#include "wend/terrain.h"
#include "support/check.h"
#include "support/hooks.h"

#include <math.h>

static wend_level* empty_level(void) {
    wend_level* level = NULL;
    assert_ok(wend_level_create(NULL, &level, &last_error));
    return level;
}

// What is first under (x, 50, z). Its id is 0 if there is nothing.
static wend_hit hit_at(const wend_level* level, float x, float z) {
    wend_hit hit = {0};
    return wend_level_cast_ray(level, (wend_vec3){x, 50, z}, (wend_vec3){x, -50, z}, &hit) ? hit : (wend_hit){0};
}

// Each image has one white pixel, the last, and is otherwise black.
static void a_heightmap_is_the_same_in_any_pixel_format(void** state) {
    (void)state;
    static const uint8_t padded[] = {0, 0, 9, 0, 255, 9};
    static const uint8_t clear[] = {0, 0, 0, 7, 0, 255, 255, 0};
    static const uint16_t deep[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 65535, 65535, 65535};
    static const float real[] = {0, 0, 0, 1};
    const wend_image images[] = {
        {padded, 2, 2, 1, .row_stride = 3},
        {clear, 2, 2, 2, .sample_type = WEND_SAMPLE_UINT8},
        {deep, 2, 2, 3, .sample_type = WEND_SAMPLE_UINT16},
        {real, 2, 2, 1, .sample_type = WEND_SAMPLE_FLOAT},
    };
    for (uint32_t i = 0; i < COUNT_OF(images); i++) {
        wend_level* level = empty_level();
        const wend_heightmap map = {.image = images[i], .position = {10, 1, 20}, .size = {4, 2, 8}, .id = 7};
        assert_ok(wend_level_add_heightmap(level, &map, &last_error));
        assert_ok(wend_level_build(level, &last_error));
        assert_at(wend_level_get_info(level).bounds.max, ((wend_vec3){14, 3, 28}), 1e-5);
        // The diagonal joins the two corners beside the white one.
        assert_near(hit_at(level, 12, 24).point.y, 1, 1e-4);
        assert_near(hit_at(level, 13, 26).point.y, 2, 1e-4);
        assert_int_equal(hit_at(level, 13, 26).id, 7);
        wend_level_destroy(level);
    }
}

static void every_tile_is_what_its_pixel_says(void** state) {
    (void)state;
    enum {
        WIDTH = 23,
        HEIGHT = 17
    };
    static const uint8_t greys[] = {0, 255, 255, 128};
    uint8_t pixels[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = greys[(i * i * 2654435761U) >> 30U];
    }
    const wend_wall_map map = {.image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT, .channels = 1},
                               .position = {-5, 1, 0},
                               .tile_size = {2, 3, 0.5F},
                               .floor_id = 1,
                               .wall_id = 2};
    wend_level* level = empty_level();
    assert_ok(wend_level_add_wall_map(level, &map, &last_error));
    assert_ok(wend_level_build(level, &last_error));
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++) {
        const uint32_t row = i / WIDTH;
        const uint32_t id = pixels[i] == 128 ? 0 : 1U + (pixels[i] == 255);
        for (int side = -1; side <= 1; side += 2) {
            const wend_hit hit = hit_at(level, -5 + 2 * (float)(i % WIDTH) + 0.98F * (float)side,
                                        0.5F * (float)row + 0.24F * (float)side);
            assert_int_equal(hit.id, id);
            assert_near(hit.point.y, (double)id * id, 1e-4);
        }
    }
    wend_level_destroy(level);
}

static const uint8_t room[] = {255, 255, 255, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 255, 255, 255};
#define ROOM                                                                                                           \
    { .pixels = room, .width = 4, .height = 4, .channels = 1 }

static void tiles_are_merged(void** state) {
    (void)state;
    wend_level* level = empty_level();
    assert_ok(wend_level_add_wall_map(level, &(wend_wall_map){.image = ROOM, .tile_size = {1, 3, 1}}, &last_error));
    assert_int_equal(wend_level_get_info(level).solid_count, 5);
    wend_level_destroy(level);
}

static void assert_only_the_box(const wend_level* level) {
    const wend_level_info info = wend_level_get_info(level);
    assert_int_equal(info.solid_count + info.triangle_count, 1);
    assert_at(info.bounds.min, ((wend_vec3){-0.5F, -0.5F, -0.5F}), 1e-6);
    assert_at(info.bounds.max, ((wend_vec3){0.5F, 0.5F, 0.5F}), 1e-6);
}

static void a_refusal_leaves_the_level_as_it_was(void** state) {
    (void)state;
    wend_level* level = empty_level();
    assert_ok(wend_level_add_box(level, &(wend_box){.size = {1, 1, 1}}, &last_error));
    const float heights[] = {0, 0, 0, 0, 0, NAN};
    wend_heightmap map = {.image = {heights, 3, 2, 1, .sample_type = WEND_SAMPLE_FLOAT}, .size = {9, 1, 9}};
    assert_refused(wend_level_add_heightmap(level, &map, &last_error), WEND_ERROR_LIMIT);
    assert_message_has("pixel (2, 1)");
    map.image.row_stride = 3;
    assert_refused(wend_level_add_heightmap(level, &map, &last_error), WEND_ERROR_INVALID);
    map.image.height = 1;
    assert_refused(wend_level_add_heightmap(level, &map, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_level_add_heightmap(level, &(wend_heightmap){.image = ROOM}, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_level_add_wall_map(level, &(wend_wall_map){.image = ROOM}, &last_error), WEND_ERROR_INVALID);
    const wend_wall_map too_tall = {.image = ROOM, .tile_size = {1, 20000, 1}};
    assert_refused(wend_level_add_wall_map(level, &too_tall, &last_error), WEND_ERROR_LIMIT);
    assert_only_the_box(level);
    wend_level_destroy(level);
}

static void so_does_running_out_of_memory(void** state) {
    (void)state;
    for (int walls = 0; walls < 2; walls++) {
        wend_status status = WEND_ERROR_MEMORY;
        for (size_t call = 1; status != WEND_OK; call++) {
            Ledger ledger = {0};
            wend_level* level = NULL;
            assert_ok(wend_level_create(&(wend_level_def){.allocator = ledger_allocator(&ledger)}, &level, NULL));
            assert_ok(wend_level_add_box(level, &(wend_box){.size = {1, 1, 1}}, &last_error));
            ledger.fail_at = ledger.calls + call;
            status = walls
                         ? wend_level_add_wall_map(level, &(wend_wall_map){.image = ROOM, .tile_size = {1, 3, 1}}, NULL)
                         : wend_level_add_heightmap(level, &(wend_heightmap){.image = ROOM, .size = {9, 1, 9}}, NULL);
            if (status != WEND_OK) {
                assert_int_equal(status, WEND_ERROR_MEMORY);
                assert_only_the_box(level);
            }
            wend_level_destroy(level);
            assert_int_equal(ledger.bytes + ledger.misuses, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heightmap_is_the_same_in_any_pixel_format),
        cmocka_unit_test(every_tile_is_what_its_pixel_says),
        cmocka_unit_test(tiles_are_merged),
        cmocka_unit_test(a_refusal_leaves_the_level_as_it_was),
        cmocka_unit_test(so_does_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
