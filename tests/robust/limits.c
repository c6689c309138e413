// Small files that ask for huge work are refused with their limit, by a program that is short of time and memory.
#include "apps/program.h"

#include <stdio.h>
#include <unistd.h>

// Seconds of CPU, far more than any refusal takes; and KiB of address space, which the sanitizers cannot do with.
#ifdef WEND_SANITIZED
#define CAPS "ulimit -t 20 && "
#else
#define CAPS "ulimit -t 5 && ulimit -v 600000 && "
#endif

#define BEAT "routes: {beat: {stops: [[0, 0, 0], [5, 0, 5]]}}\n"
#define GUARD BEAT "npcs: [{name: guard, route: beat}]\n"

static void assert_refuses(const char* command, const char* message) {
    char line[256];
    (void)snprintf(line, sizeof line, CAPS "%s", command);
    assert_exits(line, 2);
    assert_has(last_stderr, message);
}

// A file of `head`, `count` items and `tail`. A # in an item is its number.
typedef struct Pile {
    const char* head;
    const char* item;
    uint32_t count;
    const char* tail;
} Pile;

static void append_pile(FILE* file, const Pile* pile) {
    (void)fputs(pile->head, file);
    for (uint32_t i = 0; i < pile->count; i++) {
        for (const char* at = pile->item; *at != '\0'; at++) {
            (void)(*at == '#' ? fprintf(file, "%u", i) : fputc(*at, file));
        }
    }
    (void)fputs(pile->tail, file);
}

static void write_piles(const char* path, const Pile* piles, uint32_t count) {
    FILE* file = fopen(path, "w");
    assert_non_null(file);
    for (uint32_t i = 0; i < count; i++) {
        append_pile(file, &piles[i]);
    }
    assert_int_equal(fclose(file), 0);
}

#define assert_piles_refused(message, ...)                                                                             \
    write_piles("big.yaml", (Pile[]){__VA_ARGS__}, COUNT_OF(((Pile[]){__VA_ARGS__})));                                 \
    assert_refuses("wend run big.yaml --seconds 1", message)

// A triangle of 162 square kilometres is 1,757,813 tiles, and its box is 2,652 tiles from corner to corner.
static void an_enormous_bake_is_refused_with_its_estimate(void** state) {
    (void)state;
    write_file("slope.obj", "v -9000 0 -9000\nv -9000 0 9000\nv 9000 900 -9000\nf 1 2 3\n");
    assert_refuses("wend bake slope.obj -o slope.wnav", "estimated at 1760465 tiles of 9.6 m, and the limit is 524288");
    assert_refuses("wend bake slope.obj -o slope.wnav --max-tiles 1000000", "the limit is 1000000;");
    write_file("slope.yaml", "level: {file: slope.obj}\nbodies: {default: {max_tiles: 600000}}\n");
    assert_refuses("wend bake slope.yaml -o slope.wnav", "the limit is 600000;");
    assert_refuses("wend bake slope.yaml -o slope.wnav --max-tiles 700000", "the limit is 700000;");
}

static void numbers_in_a_scene_are_limited(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {"level: {boxes: [{center: [16385, 0, 0], size: [1, 1, 1]}]}", "16384"},
        {"level: {boxes: [{center: [0, 0, 0], size: [32000, 1, 32000]}]}\n" GUARD, "the limit is 524288"},
        {FLOOR "bodies: {default: {cell: 0.02, max_tiles: 2}}\n" GUARD, "the limit is 2;"},
        {FLOOR "bodies: {default: {max_tiles: -1}}\n" GUARD, "'max_tiles'"},
        {"level: {boxes: [{center: [0, 0, 0], size: [32000, 1, 32000]}]}\nbodies: {default: {radius: 0.01}}\n" GUARD,
         "more than 16777216 tiles"},
        {FLOOR "bodies: {default: {cell: 0.0001}}\n" GUARD, "it must be at least 0.01875 m"},
        {FLOOR BEAT "npcs: [{name: a, route: beat, count: 60000000}]", "at most 16777216 NPCs"},
        {FLOOR BEAT "npcs: [{name: a, route: beat, count: 9e6}, {name: b, route: beat, count: 9e6}]",
         "at most 16777216 NPCs"},
        {FLOOR BEAT "npcs: [{name: a, route: beat, count: 1e30}]", "'count'"},
        {FLOOR "routes: {beat: {lanes: 17, stops: [[0, 0, 0]]}}", "'lanes'"},
        {FLOOR GUARD "obstacles: {slab: {center: [9000, 3, 0], size: [32000, 1, 32000]}}", "more than 16384 m"},
        {FLOOR GUARD "script: [{at: 0, skip: 1e10}]", "'skip'"},
        {"routes: {dash: {plan: false, stops: [[0, 0, 0], [0.001, 0, 0]]}}\n"
         "npcs: [{name: a, route: dash, speed: 10000, events: all, count: 1000}]",
         "more than 33554432 events"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("big.yaml", cases[i].text);
        assert_refuses("wend run big.yaml --seconds 1", cases[i].message);
    }
}

static void lists_in_a_scene_are_limited(void** state) {
    (void)state;
    static const struct {
        Pile pile;
        const char* message;
    } cases[] = {
        {{"", "[", 1000000, ""}, "may be nested 32 deep"},
        {{"", "- ", 10000, ""}, "nested more than 32 deep"},
        {{"bodies:\n", "  b#: {}\n", 1025, ""}, "at most 1024 bodies"},
        {{FLOOR "filters:\n", "  f#: {}\n", 256, ""}, "at most 255 filters"},
        {{FLOOR "areas:\n", "  a#:\n", 32, ""}, "31"},
        {{FLOOR "areas: {a: {outline: [", "[#, 0], ", 4097, "]}}"}, "4096 corners"},
        {{"avoid: {distance: 1, points: [", "[0, 0, 0], ", 4097, "]}"}, "at most 4096 points"},
        {{"schedules:\n  day:\n", "    0.00#1: [0, 0, 0]\n", 257, ""}, "256"},
        {{"routes: {far: {plan: false, stops: [", "[-16000, 0, 0], [16000, 0, 0], ", 20,
          "]}}\nnpcs: [{name: a, route: far}]"},
         "longer than 1000 km"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        write_piles("big.yaml", &cases[i].pile, 1);
        assert_refuses("wend run big.yaml --seconds 1", cases[i].message);
    }
}

static void products_of_small_numbers_are_limited(void** state) {
    (void)state;
    const char* repeats = "aliases repeat more than 4194304 values";
    write_file("big.yaml", "a: &a [x, x, x, x, x, x, x, x, x, x]\n"
                           "b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]\n"
                           "c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]\n"
                           "d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]\n"
                           "e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d]\n"
                           "f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e]\n"
                           "g: &g [*f, *f, *f, *f, *f, *f, *f, *f, *f, *f]\n"
                           "h: &h [*g, *g, *g, *g, *g, *g, *g, *g, *g, *g]\n"
                           "i: &i [*h, *h, *h, *h, *h, *h, *h, *h, *h, *h]\n");
    assert_refuses("wend check big.yaml", repeats);
    assert_piles_refused(repeats, {"routes:\n  r: &r {plan: false, stops: [", "[#, 0, 0], ", 2000, "]}\n"},
                         {"", "  r#: {<<: *r}\n", 10000, ""});
    assert_piles_refused(repeats, {"routes: {r: {stops: [&s {at: [0, 0, 0], event: ", "long", 50000, "}"},
                         {"", ", *s", 10000, "]}}"});
    assert_piles_refused("more than 16777216 combinations", {FLOOR "bodies:\n", "  b#: {}\n", 1000, ""},
                         {"filters:\n", "  f#: {}\n", 255, ""}, {"routes:\n", "  r#: {stops: [[0, 0, 0]]}\n", 100, ""});
    assert_piles_refused("more than 262144 stops",
                         {FLOOR "routes: {r: {lanes: 16, stops: [", "[0, 0, 0], [5, 0, 5], ", 50, "]}}\n"},
                         {"schedules:\n  day:\n", "    0.00#1: r\n", 9, ""},
                         {"", "    1.#01: r\n", 200, "npcs: [{name: a, schedule: day}]"});
}

// Only the level's own tiles are rebaked.
static void a_huge_obstacle_or_area_costs_no_more_than_the_level(void** state) {
    (void)state;
    write_file("big.yaml", FLOOR GUARD "obstacles: {roof: {center: [0, 9, 0], size: [32000, 1, 32000]}}\n"
                                       "areas: {all: {center: [0, 0, 0], size: [32000, 5, 32000]}}\n");
    assert_exits(CAPS "wend run big.yaml --seconds 1", 0);
}

static void headers_that_promise_much_are_refused(void** state) {
    (void)state;
    // 16,384 pixels square, of grey, and no pixels follow.
    static const char png[] = "\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\x40\0\0\0\x40\0\x08\0\0\0\0\0\0\0\0\0\0\0\0IDAT"
                              "\0\0\0\0\0\0\0\0IEND\xAE\x42\x60\x82";
    write_bytes("big.png", png, sizeof png);
    assert_refuses("wend path big.png --random 1", "more than 16785409 pixels");
    write_file("big.map", "type octile\nheight 2000000000\nwidth 2000000000\nmap\n..\n");
    assert_refuses("wend path big.map --random 1", "big.map");
    write_file("far.obj", "v 0 0 0\nv 1e9 0 0\nv 0 0 1\nf 1 2 3\n");
    assert_refuses("wend path far.obj --random 1", "more than 16384 m");
}

// The files are all hole, and take no room.
static void files_are_limited_before_they_are_read(void** state) {
    (void)state;
    static const char* const levels[] = {"huge.obj", "huge.glb", "huge.png", "huge.map", "huge.wnav"};
    for (uint32_t i = 0; i < COUNT_OF(levels); i++) {
        char command[64];
        assert_int_equal(truncate(write_file(levels[i], ""), (1 << 30) + 1), 0);
        (void)snprintf(command, sizeof command, "wend path %s --random 1", levels[i]);
        assert_refuses(command, "larger than 1 GiB");
    }
    write_file("yard.yaml", FLOOR GUARD);
    assert_refuses("wend path yard.yaml --queries huge.obj", "larger than 1 GiB");
    assert_refuses("wend run yard.yaml --seconds 1 --load huge.obj", "not a snapshot");
    assert_int_equal(truncate(write_file("huge.yaml", ""), (64 << 20) + 1), 0);
    assert_refuses("wend check huge.yaml", "larger than 64 MiB");
}

static void input_without_an_end_is_refused(void** state) {
    (void)state;
    write_file("yard.yaml", FLOOR GUARD);
    assert_refuses("wend run yard.yaml --seconds 1 --load /dev/zero", "not a snapshot");
    assert_refuses("yes | wend run yard.yaml --seconds 1 --load -", "not a snapshot");
    assert_refuses("ln -s /dev/zero zero.yaml && wend check zero.yaml", "64 MiB");
    assert_refuses("yes '0 0 0 1 0 1' | wend path yard.yaml --queries /dev/stdin", "64 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enormous_bake_is_refused_with_its_estimate),
        cmocka_unit_test(numbers_in_a_scene_are_limited),
        cmocka_unit_test(lists_in_a_scene_are_limited),
        cmocka_unit_test(products_of_small_numbers_are_limited),
        cmocka_unit_test(a_huge_obstacle_or_area_costs_no_more_than_the_level),
        cmocka_unit_test(headers_that_promise_much_are_refused),
        cmocka_unit_test(files_are_limited_before_they_are_read),
        cmocka_unit_test(input_without_an_end_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
