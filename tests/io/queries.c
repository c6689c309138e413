#include "io/files.h"

static wend_status read_queries(const char* text, wend_queries** queries) {
    return wend_queries_read(write_file("queries.txt", text), NULL, queries, &last_error);
}

static void any_separators_give_the_same_query(void** state) {
    (void)state;
    static const char* const texts[] = {
        "1 2 3 -4 5.5 6",
        "\n# a note, caf\xE9\n  1\t2\t3\t-4\t5.5\t6 # another\r\n\r\n",
        "\uFEFF1,2,3 -4,5.5,6\n",
        "from_x;from_y;from_z;X2;Y2;Z2\n1;2;3;-4;5.5;6;\n;;;;;\n",
        "1,0;2;3;-4;5,500;6\n",
        "x1\ty1\tz1\tx2\ty2\tz2\n1\t2\t3\t-4\t5,5\t6\n",
        "\"1\",\"2\",\"3\",\"-4\",\"5.5\",\"6\"\n",
    };
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        wend_queries* queries = NULL;
        assert_ok(read_queries(texts[i], &queries));
        assert_int_equal(wend_queries_get_count(queries), 1);
        assert_at(wend_queries_get(queries, 0)->from, ((wend_vec3){1, 2, 3}), 0);
        assert_at(wend_queries_get(queries, 0)->to, ((wend_vec3){-4, 5.5f, 6}), 0);
        assert_null(wend_queries_get(queries, 1));
        wend_queries_destroy(queries);
    }
}

static void bad_lines_are_named(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {"0 0 0 1 1 1\n\n0 0 0 1 1\n", "queries.txt:3:1: a query is six numbers"},
        {"0 0 0 1,5 1 1\n", "write decimals with a point"},
        {"0\t0\t0\t1,500\t1\t1\n", "its comma may mark thousands"},
        {"0 0 nan 1 1 1\n", "queries.txt:1:5: 'nan' is not a finite number"},
        {"0 0 0 1e9 1 1\n", "queries.txt:1:7: '1e9' is more than 16384 m"},
        {"xp zp yp xq zq yq\n0 0 0 1 1 1\n", "queries.txt:1:1: 'xp'"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_queries* queries = NULL;
        assert_refused(read_queries(cases[i].text, &queries), WEND_ERROR_INVALID);
        assert_message_has(cases[i].message);
    }
}

static void columns_are_found_by_name(void** state) {
    (void)state;
    static const char* const tables[] = {
        "z2,y2,x2,z1,y1,x1\n6,5,4,3,2,1\n",
        "index,Goal X,Goal Y,Goal Z,remark,Start X,Start Y,Start Z\n,4,5,6,\"by the gate, late\",1,2,3\n",
        "sep=;\nx0;x1;y0;y1;z0;z1;priority\n1;4;2;5;3;6\n",
        "to_x to_y to_z from_x from_y from_z\n4  5 6 1 2 3\n",
    };
    wend_queries* queries = NULL;
    for (uint32_t i = 0; i < COUNT_OF(tables); i++) {
        assert_ok(wend_queries_read(write_file("named.csv", tables[i]), NULL, &queries, &last_error));
        assert_int_equal(wend_queries_get_count(queries), 1);
        assert_at(wend_queries_get(queries, 0)->from, ((wend_vec3){1, 2, 3}), 0);
        assert_at(wend_queries_get(queries, 0)->to, ((wend_vec3){4, 5, 6}), 0);
        wend_queries_destroy(queries);
    }
    static const Refusal refusals[] = {
        {"id,x1,y1,z1,x2,y2,z2\n7,1,5,2,3,4,5,6\n", "named.csv:2:1: this row has 8 cells"},
        {"id,x1,y1,z1,x2,y2,z2\n7,1,,3,4,5,6\n", "named.csv:2:5: '' is not a finite number"},
        {"#DIV/0!,2,3,4,5,6\n", "spreadsheet's error"},
    };
    for (uint32_t i = 0; i < COUNT_OF(refusals); i++) {
        write_file("named.csv", refusals[i].text);
        assert_refused(wend_queries_read("named.csv", NULL, &queries, &last_error), WEND_ERROR_INVALID);
        assert_message_has(refusals[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_found_by_name),
        cmocka_unit_test(any_separators_give_the_same_query),
        cmocka_unit_test(bad_lines_are_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
