#include <stdlib.h>
#include <sys/stat.h>

#include "apps/program.h"
#include "support/routines.h"

// A floor with a block on it that is 3 m tall.
#define YARD FLOOR "    - {center: [0, 1.5, 0], size: [6, 3, 6]}\n"
#define PATROL "routes: {beat: {stops: [[-8, 0, 0], [8, 0, 1]]}}\nnpcs: [{name: a, route: beat}]\n"

static void a_baked_level_answers_as_its_source_does(void** state) {
    (void)state;
    write_file("yard.yaml", YARD "bodies: {default: {radius: 0.4, cell: 0.125}}\n" PATROL);
    assert_exits("wend bake yard.yaml -o yard.wnav", 0);
    // The floor less the block, and the block's top: 1,518 square metres with a radius off each edge, less some cells.
    assert_has(last_stdout, "walkable ");
    assert_between(strtod(strstr(last_stdout, "walkable ") + strlen("walkable "), NULL), 1480, 1520);
    assert_has(last_stdout, "parts     2,");
    assert_exits("wend bake yard.yaml -o floor.wnav --reachable-from 9,0,9", 0);
    assert_has(last_stdout, "parts     1,");
    assert_exits(
        "wend bake yard.yaml -o both.wnav --reachable-from 0,3,0 --reachable-from 9,0,9 && cmp both.wnav yard.wnav", 0);
    assert_exits("wend bake yard.yaml --output - --threads 3 --json | cmp - yard.wnav", 0);
    assert_has(last_stderr, "\"parts\": 2,");
    assert_exits("wend path yard.yaml --random 20 >a && wend path yard.wnav --random 20 >b && cmp a b", 0);
    assert_string_equal(last_stderr, "");
    write_file("baked.yaml", "level: {file: yard.wnav}\n" PATROL);
    assert_exits("wend run yard.yaml --seconds 30 --trace a && wend run baked.yaml --seconds 30 --trace b && cmp a b",
                 0);
    assert_string_equal(last_stderr, "");
}

static void another_body_is_baked_from_the_embedded_level(void** state) {
    (void)state;
    write_file("yard.yaml", YARD "bodies: {ogre: {radius: 0.5}}\n");
    assert_exits("wend bake yard.yaml -o yard.wnav && wend bake yard.yaml --body ogre -o ogre.wnav", 0);
    assert_exits("wend bake yard.wnav --radius 0.5 -o again.wnav && cmp ogre.wnav again.wnav", 0);
    assert_has(last_stderr, "was baked for radius 0.3");
    assert_exits("wend path yard.wnav --random 1 --scale 2", 2);
    assert_has(last_stderr, "yard.wnav: is already baked");
    write_file("more.yaml", "level: {file: yard.wnav, boxes: [{center: [0, 0, 0], size: [1, 1, 1]}]}");
    assert_exits("wend path more.yaml --random 1", 2);
    assert_has(last_stderr, "boxes cannot be added");
    assert_exits("head -c 200 yard.wnav >cut.wnav && wend path cut.wnav --random 1", 2);
    assert_has(last_stderr, "cut.wnav: ");
}

static void a_failed_bake_leaves_the_old_file(void** state) {
    (void)state;
    write_file("yard.yaml", YARD);
    write_file("pole.yaml", "level: {boxes: [{center: [0, 0, 0], size: [0.1, 9, 0.1]}]}");
    write_file("old.wnav", "old");
    assert_exits("wend bake pole.yaml -o old.wnav", 2);
    assert_has(last_stderr, "nothing is walkable");
    assert_exits("wend bake yard.yaml -o old.wnav --body defalt", 2);
    assert_has(last_stderr, "did you mean 'default'?");
    assert_exits("cat old.wnav; ls -A | grep wend-", 1);
    assert_string_equal(last_stdout, "old");
    assert_exits("wend bake yard.yaml -o ./yard.yaml", 2);
    assert_has(last_stderr, "will not write over yard.yaml");
    assert_exits("wend bake yard.yaml", 2);
    assert_has(last_stderr, "-o FILE.wnav is missing");
}

static void a_partial_path_says_that_it_is(void** state) {
    (void)state;
    write_file("yard.yaml", YARD);
    assert_exits("wend path yard.yaml --from -9,0,0 --to -2,3,0", 1);
    assert_string_equal(last_stdout, "unreachable\n");
    assert_exits("wend path yard.yaml --from -9,0,0 --to -2,3,0 --partial", 1);
    assert_has(last_stdout, "partial 5.");
}

static void random_pairs_keep_off_the_tops_of_walls(void** state) {
    (void)state;
    write_file("cell.map", "type octile\nheight 4\nwidth 9\nmap\n@@@@@@@@@\n@..@@@@@@\n@@@@@@@@@\n@@@@@@@@@\n");
    assert_exits("wend bake cell.map -o cell.wnav >/dev/null && wend path cell.map --random 25 && wend path cell.wnav "
                 "--random 25",
                 0);
    assert_int_equal(count_of(last_stdout, "ok "), 50);
    assert_int_equal(count_of(last_stdout, " 4.0000 "), 0);
}

static Snapshot bytes_of(const char* path) {
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    return (Snapshot){(uint8_t*)read_file(path), (size_t)facts.st_size};
}

static void a_directory_and_its_sectors_are_written_and_load(void** state) {
    (void)state;
    write_file("plain.yaml", FLOOR "bodies: {ogre: {radius: 0.5, step: 0.5}}\n");
    assert_exits("mkdir one two && wend bake plain.yaml -o two/plain.wdir --sector-size 20 --threads 2 >/dev/null &&"
                 " wend bake plain.yaml -o one/plain.wdir --sector-size 20 && diff -r one two && ls one | wc -l",
                 0);
    assert_has(last_stdout, "sectors   4 by 4, of 19.2 m a side\nbodies    2\n");
    assert_has(last_stdout, "\n17\n");
    const Snapshot files[] = {bytes_of("one/plain.wdir"), bytes_of("one/plain.5.wsec")};
    wend_directory* directory = NULL;
    wend_sector* sector = NULL;
    assert_ok(wend_directory_load(files[0].bytes, files[0].size, NULL, &directory, &last_error));
    assert_ok(wend_sector_load(directory, files[1].bytes, files[1].size, &sector, &last_error));
    assert_int_equal(wend_sector_get_info(sector).tile_count, 2 * 4);
    wend_sector_destroy(sector);
    wend_directory_destroy(directory);
    free(files[0].bytes);
    free(files[1].bytes);
    assert_exits("wend bake plain.yaml -o absent/plain.wdir", 2);
    assert_exits("wend bake plain.yaml -o plain.wnav --sector-size 20", 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_directory_and_its_sectors_are_written_and_load),
        cmocka_unit_test(a_baked_level_answers_as_its_source_does),
        cmocka_unit_test(another_body_is_baked_from_the_embedded_level),
        cmocka_unit_test(a_failed_bake_leaves_the_old_file),
        cmocka_unit_test(a_partial_path_says_that_it_is),
        cmocka_unit_test(random_pairs_keep_off_the_tops_of_walls),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
