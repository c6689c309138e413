// The audit checks that a body on a polyline is clear and grounded, as docs/promise.md defines those. It uses geometry
// of its own on the level's raw shapes, so that it can judge the bake and the search.
//
// Each segment is cut into short pieces, and reports its worst overlap and its worst fault of the ground.
#include "audit/piece.h"
#include "base/bezier.h"
#include "base/error.h"

// Metres. A long, slanting segment's own box would take in much of the level.
static const double audit_piece_length = 1;

typedef struct FaultList {
    wend_fault* items;
    uint32_t capacity;
    uint32_t count; // may exceed the capacity
} FaultList;

static void fault_list_add(FaultList* list, Finding finding, uint32_t segment) {
    if (finding.found && list->count < list->capacity) {
        finding.fault.segment = segment;
        list->items[list->count] = finding.fault;
    }
    list->count += finding.found;
}

static double audit_slack(Vec a, Vec b) {
    const Vec extent = vec_max(vec_max(a, b), vec_scale(vec_min(a, b), -1));
    const float largest = (float)max_d(max_d(extent.x, extent.y), extent.z);
    return 2.0 * (nextafterf(largest, INFINITY) - largest);
}

// The far side of a crack may be half a radius and a step beyond what the feet can reach.
static wend_bounds audit_piece_bounds(const AuditPiece* piece) {
    const wend_body* body = piece->body;
    const double reach = 2.0 * body->step + body->ground_tolerance;
    const double across = 1.5 * body->radius;
    const Vec below = {across, reach, across};
    const Vec above = {across, max_d(reach, audit_axis(body).high + body->radius), across};
    return bounds_of_segment(vec_sub(vec_min(piece->from, piece->to), below),
                             vec_add(vec_max(piece->from, piece->to), above), piece->slack);
}

static void audit_segment(const wend_level* level, const wend_body* body, Vec from, Vec to, uint32_t segment,
                          FaultList* faults) {
    Finding overlap = {.found = false};
    Finding ground = {.found = false};
    Nearby nearby;
    AuditPiece piece = {.body = body, .nearby = &nearby, .to = from, .slack = audit_slack(from, to)};
    const int32_t count = max_i(1, ceil_i(vec_distance(from, to) / audit_piece_length));
    for (int32_t i = 1; i <= count; i++) {
        piece.from = piece.to;
        piece.to = i == count ? to : vec_lerp(from, to, (double)i / count);
        wend__nearby_gather(&nearby, level, audit_piece_bounds(&piece));
        wend__audit_clear(&piece, &overlap);
        wend__audit_grounded(&piece, &ground);
    }
    fault_list_add(faults, overlap, segment);
    fault_list_add(faults, ground, segment);
}

static wend_status audit_check_points(const wend_vec3* points, uint32_t count, wend_error* error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!vec_in_range(points[i])) {
            return FAIL(error, WEND_ERROR_INVALID, "point %u, (%g, %g, %g), is not within %d m of the origin",
                        (unsigned)i, XYZ(points[i]), WEND_MAX_COORDINATE);
        }
    }
    return WEND_OK;
}

wend_status wend_audit_polyline(const wend_level* level, const wend_body* body, const wend_vec3* points,
                                uint32_t point_count, wend_fault* faults, uint32_t capacity, uint32_t* fault_count,
                                wend_error* error) {
    if (!level || !body || !fault_count || (!points && point_count > 0) || (!faults && capacity > 0)) {
        return FAIL_NULL(error);
    }
    if (!level->built) {
        return FAIL(error, WEND_ERROR_INVALID, "the level must be built before an audit");
    }
    wend_status status = wend_body_check(body, error);
    if (status == WEND_OK) {
        status = audit_check_points(points, point_count, error);
    }
    if (status != WEND_OK) {
        return status;
    }
    FaultList list = {.items = faults, .capacity = capacity};
    if (point_count == 1) {
        audit_segment(level, body, vec_from(points[0]), vec_from(points[0]), 0, &list);
    }
    for (uint32_t i = 0; i + 1 < point_count; i++) {
        audit_segment(level, body, vec_from(points[i]), vec_from(points[i + 1]), i, &list);
    }
    *fault_count = list.count;
    return WEND_OK;
}

wend_status wend_audit_curve(const wend_level* level, const wend_body* body, wend_vec3 from, wend_vec3 control,
                             wend_vec3 to, wend_fault* faults, uint32_t capacity, uint32_t* fault_count,
                             wend_error* error) {
    if (!vec_in_range(from) || !vec_within(vec_from(control), 2.0 * WEND_MAX_COORDINATE) || !vec_in_range(to)) {
        return FAIL(error, WEND_ERROR_INVALID, "a curve's points must be within %d m of the origin",
                    WEND_MAX_COORDINATE);
    }
    const Bezier curve = {vec_from(from), vec_from(control), vec_from(to)};
    const double error_allowed = 5e-4;
    const Vec chord = vec_unit(vec_sub(curve.to, curve.from));
    const bool is_straight = vec_length(vec_cross(chord, vec_sub(curve.control, curve.from))) < error_allowed &&
                             vec_dot(vec_sub(curve.control, curve.from), chord) > -error_allowed &&
                             vec_dot(vec_sub(curve.to, curve.control), chord) > -error_allowed && vec_length(chord) > 0;
    const uint32_t count = is_straight ? 1 : bezier_chord_count(&curve, error_allowed);
    wend_vec3 points[MOST_CHORDS + 1] = {from};
    for (uint32_t i = 1; i <= count; i++) {
        points[i] = vec_round(bezier_point(&curve, (double)i / count));
    }
    return wend_audit_polyline(level, body, points, count + 1, faults, capacity, fault_count, error);
}

const char* wend_fault_kind_name(wend_fault_kind kind) {
    static const char* const names[] = {"overlap", "floating", "sunk", "too-steep", "no-ground"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : "unknown";
}
