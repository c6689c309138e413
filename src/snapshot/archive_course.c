// The layout of a course's arrays in a snapshot, and their digest.
#include "snapshot/fields.h"

enum {
    LEAST_LEG_BYTES = V1_LEG_BYTES - V1_POINT_BYTES,
    STORED_DOORWAY = 1 << 4, // beside a leg's kind
    STORED_EASED = 1 << 5,
};

// A link's handle lies partly in the leg after it, so it is kept here until that leg is read. It may be null.
typedef struct PendingLink {
    bool is_link;
    wend_link handle;
} PendingLink;

// `link` is that of the leg before, and then of this leg.
static void archive_leg(Archive* archive, Leg* leg, PendingLink* link) {
    const bool writes = archive->writer != NULL;
    const PendingLink before = *link;
    VEC3(leg->end, REACH_LIMIT);
    if (archive->version == 1) { // its direction, which the ends give
        pass_vec3(archive, (wend_vec3){0}, 1.001F);
    }
    DOUBLE(leg->distance, 2 * MAX_COURSE_LENGTH);
    TICKS(leg->waited);
    PASS(leg->tally, uint32_t, pass_unsigned(archive, leg_waypoint(leg), 4, UINT32_MAX));
    STRUCT(leg->stop, pass_unsigned(archive, leg->stop, 4, LEG_STOP_MASK) & LEG_STOP_MASK);
    PASS(leg->heading, uint16_t, pass_unsigned(archive, before.is_link ? 0 : leg->heading, 2, UINT16_MAX));
    const uint32_t traits = (leg->doorway ? STORED_DOORWAY : 0U) | (leg_is_eased(leg) ? STORED_EASED : 0U);
    const uint32_t kind =
        pass_unsigned(archive, leg->kind | traits, 1, ARCHIVE_LIMIT(V1_LAST_LEG_KIND, 2 * STORED_EASED - 1));
    STRUCT(leg->kind, kind & LEG_KIND_MASK);
    STRUCT(leg->doorway, (kind & STORED_DOORWAY) != 0);
    if ((kind & STORED_EASED) != 0) {
        const uint32_t ease = pass_unsigned(archive, leg_ease(leg), 2, LEG_EASE_STEPS + 1);
        if (!writes && archive_require(archive, leg_moves(leg), "a wait is eased")) {
            leg_set_ease(leg, ease);
        }
    }
    link->is_link = leg_is_link(leg);
    if (link->is_link) {
        link->handle.id = pass_bits(archive, writes ? leg_link(leg).id : 0);
        BYTE(leg->arc, uint8_t, UINT8_MAX);
    }
    BYTE(leg->flags, uint8_t, ARCHIVE_LIMIT(V1_LEG_FLAGS, 2 * LEG_POSTPONED - 1));
    FLAG(leg->turns);
    FLAG(leg->arrives);
    FLAG(leg->animates);
    if (!writes && before.is_link && !leg->turns) {
        leg_set_link(leg - 1, before.handle);
    }
}

static void archive_stop(Archive* archive, CourseStop* stop) {
    TICKS(stop->wait);
    BITS(stop->value);
    STRUCT(stop->hours, pass_hours(archive, stop->hours));
    VEC3(stop->middle, REACH_LIMIT);
    VEC3(stop->home, REACH_LIMIT);
    INDEX(stop->event);
    INDEX(stop->leg);
    INDEX(stop->exit);
    SHORT(stop->animation);
    SHORT(stop->heading);
    FLAG(stop->faces);
    bool is_shared = stop->seats != 0 || stop->spread != 0;
    if (archive->version >= 2) {
        FLAG(is_shared);
    }
    if (is_shared) {
        SHORT(stop->seats);
        FLOAT(stop->spread, MAX_SPREAD);
        FLAG(stop->is_own);
    }
}

static void archive_course_arrays(Archive* archive, Course* course) {
    PendingLink link = {0};
    EACH(course->legs, LEAST_LEG_BYTES) {
        archive_leg(archive, &course->legs.items[i], &link);
    }
    EACH(course->stops, V1_STOP_BYTES) {
        archive_stop(archive, &course->stops.items[i]);
    }
    EACH(course->stop_positions, V1_POINT_BYTES) {
        VEC3(course->stop_positions.items[i], REACH_LIMIT);
    }
    EACH(course->text, 1) {
        PASS(course->text.items[i], char, pass_unsigned(archive, (uint8_t)course->text.items[i], 1, UINT8_MAX));
    }
}

SPECIALISE(extern, wend__archive_course_arrays, archive_course_arrays, Course*);

static Digest course_find_digest(Course* course) {
    Writer writer = {0};
    wend__archive_course_arrays(&(Archive){.writer = &writer, .version = SNAPSHOT_VERSION}, course);
    const uint64_t hash = hash_mix(hash_mix(hash_mix(0, writer.hash), writer.other_hash), 0);
    return (Digest){digest_fit_hash(hash), writer.size};
}

Digest wend__course_digest(const Course* course) {
    Course* source = NULL; // only the memo is written
    memcpy(&source, &course, sizeof(Course*));
    Digest digest;
    if (memo_recall(&course->memo, &digest)) {
        WEND_ASSERT(digest.hash == course_find_digest(source).hash && "a change to the course called course_touch");
        return digest;
    }
    digest = course_find_digest(source);
    if (course->legs.count > 0) {
        memo_keep(&source->memo, digest);
    }
    return digest;
}
