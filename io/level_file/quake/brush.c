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

static void cut_face(const Plane* planes, uint32_t count, uint32_t face, Outline* outline) {
    Outline other;
    Outline* const outlines[] = {count % 2 == 0 ? outline : &other, count % 2 == 0 ? &other : outline};
    outline_start(outlines[0], &planes[face]);
    for (uint32_t i = 0; i < count; i++) {
        outline_cut(outlines[i % 2], &planes[i], outlines[(i + 1) % 2]);
    }
}

static void find_corners(const Plane* planes, uint32_t count, Outline* corners) {
    corners->count = 0;
    for (uint32_t face = 0; face < count; face++) {
        Outline outline;
        cut_face(planes, count, face, &outline);
        for (uint32_t i = 0; i < outline.count; i++) {
            add_corner(corners, outline.points[i]);
        }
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

static wend_status place_outline(const LevelImport* import, const Outline* outline, const char* name,
                                 wend_vec3* points) {
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < outline->count && status == WEND_OK; i++) {
        const Point corner = outline->points[i];
        status = wend__io_place_point(import, (const double[]){tidy(corner.x), tidy(corner.y), tidy(corner.z)}, name,
                                      &points[i]);
    }
    return status;
}

// Seen from above, the faces that look up cover a convex solid once.
static void add_footprints(LevelImport* import, const Plane* planes, uint32_t count, wend_bounds box,
                           LevelObject* area) {
    for (uint32_t face = 0; face < count; face++) {
        Outline outline;
        wend_vec3 points[MAX_OUTLINE];
        const double up = import->options.up == WEND_UP_Z ? planes[face].normal.z : planes[face].normal.y;
        if (up <= 0) {
            continue;
        }
        cut_face(planes, count, face, &outline);
        if (place_outline(import, &outline, area->name, points) == WEND_OK) {
            wend__io_add_footprint(import, area, (Footprint){points, outline.count, box.min.y, box.max.y});
        }
    }
}

static wend_status use_brush(LevelImport* import, const MapBrush* brush, const Plane* planes, const Outline* corners,
                             BrushUse use) {
    wend_level_file* file = import->file;
    const LevelObject* object = wend__io_object(file, use.object);
    wend_vec3* points = wend__io_take(&file->arena, corners->count, sizeof *points);
    const wend_status status = points != NULL
                                   ? place_outline(import, corners, use.name != NULL ? use.name : object->name, points)
                                   : FAIL_MEMORY(import->error);
    if (status != WEND_OK) {
        return status;
    }
    const wend_bounds box = wend__io_bounds_of(points, corners->count);
    *use.bounds = wend__io_bounds_join(*use.bounds, box);
    if (use.area != NULL) {
        add_footprints(import, planes, brush->face_count, box, use.area);
    }
    const wend_named_solid solid = {
        .name = use.name,
        .convex = {.points = points, .point_count = corners->count, .no_ground = object->no_ground},
        .source = brush->source,
        .door = WEND_NO_INDEX};
    const bool kept =
        use.name == NULL || (wend__io_append(&file->arena, &file->solids, &solid, sizeof solid) &&
                             wend__io_append(&file->arena, &file->solid_objects, &use.object, sizeof use.object));
    return kept ? WEND_OK : FAIL_MEMORY(import->error);
}

static wend_status read_brush(LevelImport* import, const MapBrush* brush, BrushUse use) {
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
    find_corners(planes, brush->face_count, &corners);
    if (is_open(&corners)) {
        return FAIL_AT(import->error, WEND_ERROR_INVALID, import->path, brush->source,
                       "this brush is not closed; a face is missing or turned round");
    }
    if (!has_volume(planes, brush->face_count, &corners)) {
        if (use.name != NULL) {
            wend__io_note(import, brush->source, "a brush with no volume is left out");
        }
        return WEND_OK;
    }
    if (corners.count > WEND_MAX_CONVEX_POINTS) {
        return FAIL_AT(import->error, WEND_ERROR_LIMIT, import->path, brush->source,
                       "this brush has more than %d corners; split it", WEND_MAX_CONVEX_POINTS);
    }
    return use_brush(import, brush, planes, &corners, use);
}

// A faulty brush that is not solid is no reason to refuse the map.
wend_status wend__io_add_brush(LevelImport* import, const MapBrush* brush, BrushUse use) {
    const wend_status status = read_brush(import, brush, use);
    if (status == WEND_OK || status == WEND_ERROR_MEMORY || use.name != NULL) {
        return status;
    }
    if (use.area != NULL) {
        wend__io_note(import, brush->source, "a faulty brush is left out of the area '%s'", use.area->name);
    }
    return WEND_OK;
}
