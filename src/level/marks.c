// Which shapes are no ground. Marks are kept as runs beside the shapes, so a level without any pays nothing.
#include "level/props.h"
#include "level/stored.h"

void wend__marks_add(Marks* marks, uint32_t first, uint32_t end) {
    WEND_ASSERT(first < end && marks->count + 2 <= marks->capacity);
    if (marks->count > 0 && marks->items[marks->count - 1] == first) {
        marks->count--;
    } else {
        marks->items[marks->count++] = first;
    }
    marks->items[marks->count++] = end;
}

static bool marks_hold(const Marks* marks, uint32_t index) {
    uint32_t low = 0;
    for (uint32_t high = marks->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (marks->items[middle] <= index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low % 2 != 0;
}

bool wend__shape_is_no_ground(const wend_level* level, ShapeRef ref) {
    level = (ref & (SHAPE_PROP | SHAPE_SECTOR)) != 0 ? wend__props_owner(level->props, &ref) : level;
    return marks_hold((ref & SHAPE_SOLID) != 0 ? &level->no_ground_solids : &level->no_ground_triangles,
                      ref & ~SHAPE_SOLID);
}

void wend__marks_write(const Marks* marks, Writer* writer) {
    write_unsigned(writer, marks->count / 2, 4);
    for (uint32_t i = 0; i < marks->count; i++) {
        write_unsigned(writer, marks->items[i], 4);
    }
}

bool wend__marks_read(Marks* marks, uint32_t shape_count, const wend_allocator* allocator, Reader* reader) {
    const uint32_t count = 2 * wend__read_count(reader, 8, shape_count);
    if (!ARRAY_RESIZE(allocator, *marks, count)) {
        return false;
    }
    for (; marks->count < count; marks->count++) {
        marks->items[marks->count] = wend__read_at_most(reader, 4, shape_count);
        wend__read_require(reader, marks->count == 0 || marks->items[marks->count] > marks->items[marks->count - 1],
                           "the shapes that are no ground are out of order");
    }
    return true;
}
