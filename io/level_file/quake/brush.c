// From a brush's planes to its corners: each face starts as a huge square, and the other planes cut it down.
#include "level_file/quake/map.h"

#include <math.h>

enum {
    MAX_OUTLINE = 2 * WEND_MAX_CONVEX_POINTS
};

// In the file's units.
static const double HUGE_SIDE = 1e7;
static const double ON_PLANE = 1e-5;
static const double WELD = 0.01; // Corners this near are one, and a brush this thin is none.

typedef struct Point {
    double x, y, z;
} Point;

typedef struct Plane {
    Point origin;
    Point normal; // Unit and outward, or zero if the face's points lie on a line.
} Plane;

typedef struct Outline {
    Point points[MAX_OUTLINE];
    uint32_t count; // MAX_OUTLINE stands for too many.
} Outline;

static Point add_scaled(Point a, Point b, double factor) {
    return (Point){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Point unit_cross(Point a, Point b) {
    const Point cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    const double length = sqrt(dot(cross, cross));
    return length > 1e-12 ? (Point){cross.x / length, cross.y / length, cross.z / length} : (Point){0};
}

static Plane face_plane(const MapFace* face) {
    Point points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = (Point){face->points[i][0], face->points[i][1], face->points[i][2]};
    }
    return (Plane){points[1], unit_cross(add_scaled(points[0], points[1], -1), add_scaled(points[2], points[1], -1))};
}

static double height_over(const Plane* plane, Point point) {
    return dot(plane->normal, add_scaled(point, plane->origin, -1));
}

static void outline_add(Outline* outline, Point point) {
    if (outline->count < MAX_OUTLINE) {
        outline->points[outline->count++] = point;
    }
}

static void outline_start(Outline* outline, const Plane* plane) {
    const Point across = unit_cross(plane->normal, fabs(plane->normal.z) > 0.7 ? (Point){1, 0, 0} : (Point){0, 0, 1});
    const Point along = unit_cross(plane->normal, across);
    outline->count = 0;
    for (int i = 0; i < 4; i++) {
        const Point side = add_scaled(plane->origin, across, i < 2 ? HUGE_SIDE : -HUGE_SIDE);
        outline_add(outline, add_scaled(side, along, i == 0 || i == 3 ? HUGE_SIDE : -HUGE_SIDE));
    }
}

// Keeps what is behind the plane (Sutherland and Hodgman, 1974).
static void outline_cut(const Outline* outline, const Plane* plane, Outline* kept) {
    kept->count = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        const Point from = outline->points[i];
        const Point to = outline->points[(i + 1) % outline->count];
        const double a = height_over(plane, from);
        const double b = height_over(plane, to);
        if (a <= ON_PLANE) {
            outline_add(kept, from);
        }
        if (fmin(a, b) < -ON_PLANE && fmax(a, b) > ON_PLANE) {
            outline_add(kept, add_scaled(from, add_scaled(to, from, -1), a / (a - b)));
        }
    }
}

static void add_corner(Outline* corners, Point point) {
    for (uint32_t i = 0; i < corners->count; i++) {
        const Point apart = add_scaled(corners->points[i], point, -1);
        if (dot(apart, apart) < WELD * WELD) {
            return;
        }
    }
    outline_add(corners, point);
}

static void add_face_corners(const Plane* planes, uint32_t count, uint32_t face, Outline* corners) {
    Outline outlines[2];
    outline_start(&outlines[0], &planes[face]);
    for (uint32_t i = 0; i < count; i++) {
        outline_cut(&outlines[i % 2], &planes[i], &outlines[(i + 1) % 2]);
    }
    const Outline* last = &outlines[count % 2];
    for (uint32_t i = 0; i < last->count; i++) {
        add_corner(corners, last->points[i]);
    }
}

static bool is_open(const Outline* corners) {
    for (uint32_t i = 0; i < corners->count; i++) {
        if (dot(corners->points[i], corners->points[i]) > HUGE_SIDE * HUGE_SIDE / 4) {
            return true;
        }
    }
    return false;
}

static bool has_volume(const Plane* planes, uint32_t count, const Outline* corners) {
    for (uint32_t i = 0; i < count; i++) {
        double depth = 0;
        for (uint32_t k = 0; k < corners->count; k++) {
            depth = fmax(depth, -height_over(&planes[i], corners->points[k]));
        }
        if (depth < WELD) {
            return false;
        }
    }
    return corners->count >= 4;
}

// What the cuts leave of a whole number is a millionth off, which would make a level floor very slightly uneven.
static double tidy(double value) {
    return round(value * 65536) / 65536;
}

static wend_status add_solid(LevelImport* import, const Outline* corners, wend_named_solid solid) {
    Arena* arena = &import->file->arena;
    wend_vec3* points = wend__io_take(arena, corners->count, sizeof *points);
    solid.convex = (wend_convex){.points = points, .point_count = corners->count};
    if (points == NULL || !wend__io_append(arena, &import->file->solids, &solid, sizeof solid)) {
        return FAIL_MEMORY(import->error);
    }
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < corners->count && status == WEND_OK; i++) {
        const Point corner = corners->points[i];
        status = wend__io_place_point(import, (const double[]){tidy(corner.x), tidy(corner.y), tidy(corner.z)},
                                      solid.name, &points[i]);
    }
    return status;
}

wend_status wend__io_add_brush(LevelImport* import, const MapBrush* brush, const char* name) {
    Plane* planes = wend__io_take(&import->scratch, brush->face_count, sizeof *planes);
    if (planes == NULL) {
        return FAIL_MEMORY(import->error);
    }
    for (uint32_t i = 0; i < brush->face_count; i++) {
        planes[i] = face_plane(&brush->faces[i]);
        if (dot(planes[i].normal, planes[i].normal) == 0) {
            return FAIL_AT(import->error, WEND_ERROR_INVALID, import->path, brush->faces[i].source,
                           "this face's three points lie on one line");
        }
    }
    Outline corners;
    corners.count = 0;
    for (uint32_t i = 0; i < brush->face_count; i++) {
        add_face_corners(planes, brush->face_count, i, &corners);
    }
    if (is_open(&corners)) {
        return FAIL_AT(import->error, WEND_ERROR_INVALID, import->path, brush->source,
                       "this brush is not closed; a face is missing or turned round");
    }
    if (!has_volume(planes, brush->face_count, &corners)) {
        wend__io_note(import, brush->source, "a brush with no volume is left out");
        return WEND_OK;
    }
    if (corners.count > WEND_MAX_CONVEX_POINTS) {
        return FAIL_AT(import->error, WEND_ERROR_LIMIT, import->path, brush->source,
                       "this brush has more than %d corners; split it", WEND_MAX_CONVEX_POINTS);
    }
    return add_solid(
        import, &corners,
        (wend_named_solid){.name = name, .source = brush->source, .door = WEND_NO_INDEX, .platform = WEND_NO_INDEX});
}
