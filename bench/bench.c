#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Whether one of two dotted names starts with the other's words.
static bool is_related(const char* pick, size_t pick_length, const char* name) {
    const size_t length = strlen(name);
    if (pick_length <= length) {
        return strncmp(pick, name, pick_length) == 0 && (pick_length == length || name[pick_length] == '.');
    }
    return strncmp(pick, name, length) == 0 && pick[length] == '.';
}

bool bench_wants(const Bench* bench, const char* format, ...) {
    char name[NAME_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    for (const char* pick = bench->only; pick && *pick; pick += strspn(pick, ",")) {
        const size_t length = strcspn(pick, ",");
        if (is_related(pick, length, name)) {
            return true;
        }
        pick += length;
    }
    return !bench->only;
}

void bench_require_picks(const Bench* bench, const char* const* names, uint32_t count) {
    for (const char* pick = bench->only; pick; pick = strchr(pick, ',') ? strchr(pick, ',') + 1 : NULL) {
        const size_t length = strcspn(pick, ",");
        bool known = false;
        for (uint32_t i = 0; i < count; i++) {
            known = known || (length <= strlen(names[i]) && is_related(pick, length, names[i]));
        }
        if (!known) {
            die(EXIT_TROUBLE, "nothing was measured for '%.*s'; --help has the names", (int)length, pick);
        }
    }
}

void bench_add(Bench* bench, const Row* row) {
    if (bench->row_count == MOST_ROWS) {
        die(EXIT_TROUBLE, "there is room for only %d rows", MOST_ROWS);
    }
    if (bench_wants(bench, "%s", row->name)) {
        bench->rows[bench->row_count++] = *row;
    }
}

void progress(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

uint32_t bench_size(const Bench* bench, uint32_t size, uint32_t quick_size) {
    return bench->quick ? quick_size : size;
}

bool bench_has_time(const Bench* bench, double start, uint32_t done, uint32_t most) {
    return done < bench_size(bench, most, 1) && stopwatch() - start < bench->row_seconds;
}
