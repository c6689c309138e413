#include "io/files.h"

#include <math.h>

typedef enum ColorType {
    GREY = 0,
    RGB = 2,
    PALETTE = 3,
    RGBA = 6,
} ColorType;

typedef struct Png {
    uint8_t bytes[256];
    size_t size;
} Png;

static void put(Png* png, const void* bytes, size_t size) {
    memcpy(png->bytes + png->size, bytes, size);
    png->size += size;
}

static void put_number(Png* png, uint32_t value) {
    put(png, (uint8_t[]){(uint8_t)(value >> 24U), (uint8_t)(value >> 16U), (uint8_t)(value >> 8U), (uint8_t)value}, 4);
}

static void put_chunk(Png* png, const char* type, const void* data, size_t size) {
    put_number(png, (uint32_t)size);
    const size_t start = png->size;
    put(png, type, 4);
    put(png, data, size);
    uint32_t crc = UINT32_MAX;
    for (size_t i = start; i < png->size; i++) {
        crc ^= png->bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
        }
    }
    put_number(png, ~crc);
}

// A zlib stream of one stored block.
static Png store(const char* bytes, uint8_t size) {
    Png stream = {{0x78, 1, 1, size, 0, (uint8_t)~size, 255}, 7};
    put(&stream, bytes, size);
    uint32_t a = 1;
    uint32_t b = 0;
    for (uint8_t i = 0; i < size; i++) {
        a += (uint8_t)bytes[i];
        b = (b + a) % 65521;
    }
    put_number(&stream, b << 16U | a);
    return stream;
}

// Two pixels square. Each of the rows starts with its filter, 0. The palette is black, white and a clear black.
static Png encode(ColorType color, uint8_t depth, const char* rows, uint8_t size) {
    Png png = {"\x89PNG\r\n\x1A\n", 8};
    put_chunk(&png, "IHDR", (uint8_t[]){0, 0, 0, 2, 0, 0, 0, 2, depth, (uint8_t)color, 0, 0, 0}, 13);
    if (color == PALETTE) {
        put_chunk(&png, "PLTE", "\0\0\0\377\377\377\0\0\0", 9);
        put_chunk(&png, "tRNS", "\377\377\0", 3);
    }
    const Png stream = store(rows, size);
    put_chunk(&png, "IDAT", stream.bytes, stream.size);
    put_chunk(&png, "IEND", "", 0);
    return png;
}

#define ENCODE(color, depth, rows) encode(color, depth, rows, sizeof(rows) - 1)

static wend_scene* build(Png png, const char* scene_text) {
    write_bytes("map.png", png.bytes, png.size);
    wend_scene* scene = NULL;
    assert_ok(stage_scene(scene_text != NULL ? write_file("map.yaml", scene_text) : "map.png", wend_scene_build_level,
                          &scene));
    return scene;
}

static void heights_are_the_mean_of_the_colours_at_full_depth(void** state) {
    (void)state;
    const struct {
        Png png;
        double height; // Of the second pixel, where white is 90.
    } cases[] = {
        {ENCODE(GREY, 8,
                "\0\0\63"
                "\0\0\0"),
         18},
        {ENCODE(GREY, 16,
                "\0\0\0\1\200"
                "\0\0\0\0\0"),
         90 * 384 / 65535.0},
        {ENCODE(RGBA, 8,
                "\0\0\0\0\0\377\0\0\7"
                "\0\0\0\0\0\0\0\0\0"),
         30},
        {ENCODE(PALETTE, 8,
                "\0\0\1"
                "\0\0\0"),
         90},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_scene* scene = build(cases[i].png, "level: {file: map.png, image: heightmap, size: [100, 90, 200]}");
        const wend_level* level = wend_scene_get_level(scene);
        assert_at(wend_level_get_info(level).bounds.max, ((wend_vec3){100, (float)cases[i].height, 200}), 1e-4);
        assert_near(surface_at(level, 50, 1), cases[i].height / 2, 1e-3);
        assert_null(wend_scene_get_note(scene, 0));
        wend_scene_destroy(scene);
    }
    wend_scene* scene = build(cases[0].png, NULL);
    assert_true(
        has_note(scene, "read as a heightmap of 1 by 1 m with white at 25.5 m; give its true size with --size"));
    wend_scene_destroy(scene);
    check_every_allocation("map.png");
}

static void white_is_wall_and_black_is_floor(void** state) {
    (void)state;
    const Png maps[] = {
        ENCODE(PALETTE, 8,
               "\0\0\1"
               "\0\2\0"),
        ENCODE(RGB, 8,
               "\0\0\0\0\377\377\377"
               "\0\377\0\0\0\0\0"),
    };
    for (uint32_t i = 0; i < COUNT_OF(maps); i++) {
        wend_scene* scene = build(maps[i], "level: {file: map.png, size: [2, 3, 4]}");
        const wend_level* level = wend_scene_get_level(scene);
        assert_near(surface_at(level, -0.9F, -1.9F), 0, 1e-4);
        assert_near(surface_at(level, 1.1F, 1.9F), 3, 1e-4);
        assert_true(isnan(surface_at(level, 0, 4)));
        assert_true(has_note(scene, "are holes: 1 of them"));
        wend_scene_destroy(scene);
    }
    wend_scene* scene = build(ENCODE(GREY, 1,
                                     "\0\100"
                                     "\0\0"),
                              NULL);
    assert_near(surface_at(wend_scene_get_level(scene), 1, 0), 4, 1e-4);
    wend_scene_destroy(scene);
}

static void troubles_are_named(void** state) {
    (void)state;
    Png png = ENCODE(GREY, 8,
                     "\0\7\7"
                     "\0\7\7");
    assert_int_equal(count_accepted_cuts("cut.png", png.bytes, png.size), 0);
    wend_level_file* file = NULL;
    const wend_level_options walls = {.image = WEND_IMAGE_WALLS};
    assert_refused(read_level(write_bytes("grey.png", png.bytes, png.size), walls, &file), WEND_ERROR_INVALID);
    assert_message_has("no floor");
    assert_refused(read_level("floor.obj", walls, &file), WEND_ERROR_INVALID);
    assert_message_has("only to a PNG file");
    png = ENCODE(GREY, 8, "\0\7");
    assert_refused(read_level(write_bytes("short.png", png.bytes, png.size), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("damaged");
}

static void the_samples_are_told_apart(void** state) {
    (void)state;
    assert_int_equal(measure_level(sample_path("images/raylib_heightmap.png"), AS_IT_IS).triangle_count, 127 * 127 * 2);
    const wend_level_info maze = measure_level(sample_path("images/raylib_cubicmap.png"), AS_IT_IS);
    assert_int_equal(maze.triangle_count, 0);
    assert_at(maze.bounds.max, ((wend_vec3){31.5F, 4, 15.5F}), 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_are_the_mean_of_the_colours_at_full_depth),
        cmocka_unit_test(white_is_wall_and_black_is_floor),
        cmocka_unit_test(troubles_are_named),
        cmocka_unit_test(the_samples_are_told_apart),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
