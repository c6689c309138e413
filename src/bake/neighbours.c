// Connecting each sample to its neighbours: the samples in the four adjacent columns that the body can step to. A
// column that falls on a low face or in a narrow crack then gets a sample of its own, so that neither parts the ground.
#include "bake/field.h"

enum {
    TREAD_PROBES = 8
};

static bool column_exists(const Field* field, int32_t x, int32_t z) {
    return rect_holds(field->sampled, x, z);
}

// How much of the rise between two samples the slopes of their surfaces cannot explain.
static double samples_break(const Field* field, const Sample* from, const Sample* to, Direction direction) {
    if (from->surface == to->surface) {
        return 0;
    }
    const Vec2 way = {direction_x(direction), direction_z(direction)};
    const double by_from = vec2_dot(field->surfaces.items[from->surface].gradient, way);
    const double by_to = vec2_dot(field->surfaces.items[to->surface].gradient, way);
    const double rise = (double)to->height - from->height;
    return max_d(0, max_d(min_d(by_from, by_to) - rise, rise - max_d(by_from, by_to)));
}

// Whether treads narrower than a cell lie between two samples, so that no one riser there is higher than a step.
static bool samples_have_treads(const Field* field, const Sample* a, const Sample* b) {
    const Sample* low = a->height < b->height ? a : b;
    const Sample* high = a->height < b->height ? b : a;
    const double step = field->grid->metrics.step + field->grid->metrics.skin;
    double height = low->height;
    for (uint32_t i = 1; i < TREAD_PROBES; i++) {
        const Vec2 at = vec2_lerp((Vec2){low->x, low->z}, (Vec2){high->x, high->z}, (double)i / TREAD_PROBES);
        const Surface* tread = wend__field_probe(field, at, (Range){height - step, high->height + step});
        if (tread != NULL && surface_height(tread, at) > height + step) {
            return false;
        }
        height = tread != NULL ? surface_height(tread, at) : height;
    }
    return high->height <= height + step;
}

static void sample_connect(Field* field, uint32_t index, Direction direction) {
    Sample* from = &field->samples.items[index];
    const int32_t x = from->x + direction_x(direction);
    const int32_t z = from->z + direction_z(direction);
    if (!column_exists(field, x, z)) {
        return;
    }
    const Direction back = direction_turn(direction, 2);
    const BodyMetrics* metrics = &field->grid->metrics;
    for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
        Sample* to = &field->samples.items[i];
        const double rise = fabs((double)to->height - from->height);
        if (to->neighbours[back] != NO_INDEX ||
            rise > metrics->step + field->grid->cell * metrics->climb_gradient + metrics->skin) {
            continue;
        }
        const bool broken = ((from->flags | to->flags) & SAMPLE_ON_LOW_FACE) != 0 ||
                            samples_break(field, from, to, direction) > metrics->skin;
        if (rise <= metrics->step + metrics->skin || !broken || samples_have_treads(field, from, to)) {
            from->neighbours[direction] = i;
            to->neighbours[back] = index;
            if (broken) {
                field->has_risers = true;
                from->flags |= (uint8_t)((uint32_t)SAMPLE_RISER << (uint32_t)direction);
                to->flags |= (uint8_t)((uint32_t)SAMPLE_RISER << (uint32_t)back);
            }
            return;
        }
    }
}

static bool column_has_sample(const Field* field, int32_t x, int32_t z, Range heights) {
    for (uint32_t i = column_exists(field, x, z) ? field_column(field, x, z) : NO_INDEX; i != NO_INDEX;
         i = field->samples.items[i].next) {
        if (field->samples.items[i].height >= heights.low && field->samples.items[i].height <= heights.high) {
            return true;
        }
    }
    return false;
}

static bool column_add_sample(Field* field, int32_t x, int32_t z, double height, uint32_t surface, uint32_t flags) {
    uint32_t* column = &field->columns[z * field->side + x];
    Sample sample;
    sample_begin(&sample, (float)height, surface, x, z);
    sample.next = *column;
    field->stacked_rows[z] |= *column != NO_INDEX;
    sample.flags = (uint8_t)flags;
    if (!ARRAY_PUSH(field->allocator, field->samples, sample)) {
        return false;
    }
    *column = field->samples.count - 1;
    for (Direction way = EAST; way < DIRECTION_COUNT; way++) {
        sample_connect(field, *column, way);
    }
    return true;
}

static bool column_add_low_face(Field* field, int32_t x, int32_t z, const LowFace* face) {
    const double cell = field->grid->cell;
    const Vec2 gradient = vec2_scale(vec2_xz(face->hit.normal), -cell / face->hit.normal.y);
    const Surface surface = {.height = face->hit.point.y - vec2_dot(gradient, (Vec2){x, z}),
                             .gradient = gradient,
                             .heights = {face->foot, face->top.y},
                             .plane = field->surfaces.count,
                             .shape = face->hit.shape};
    const Vec2 top = vec2_sub(vec2_scale(vec2_xz(face->top), 1 / cell), field->origin);
    // A face that is too wide to be taken for a crack has a sample this near to every point of its rims.
    wend__field_add_bins(field, &field->low_faces, (Vec2){x - 2, z - 2}, (Vec2){x + 2, z + 2}, surface.heights);
    const uint32_t steep = wend__field_stairs_too_steep(field, top, surface.heights) ? SAMPLE_STEEP : 0;
    return ARRAY_PUSH(field->allocator, field->surfaces, surface) &&
           column_add_sample(field, x, z, face->hit.point.y, field->surfaces.count - 1, SAMPLE_ON_LOW_FACE | steep);
}

// The height of the feet in a crack, beside a rim of a support. In a crack across a steep ramp, the upper rim is so far
// above the ramp's plane that it would use up the spare headroom. So the feet keep to that plane, between both rims.
static double crack_height(const Field* field, Vec2 at, const Surface* support, double rim) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const double plane = surface_height(support, at);
    double lower = 0;
    return rim - plane > metrics->radius / 4 &&
                   wend__field_probe_beside(field, at, CRACK_REACH, (Range){rim - metrics->step, plane}, &lower) != NULL
               ? plane
               : rim;
}

// Adds a sample to the column next to `from`, if that column has none within a step but is on a low face or beside
// support.
static bool sample_bridge(Field* field, const Sample* from, Direction direction) {
    const int32_t x = from->x + direction_x(direction);
    const int32_t z = from->z + direction_z(direction);
    const BodyMetrics* metrics = &field->grid->metrics;
    const Range step = {from->height - metrics->step - metrics->skin, from->height + metrics->step + metrics->skin};
    if (!column_exists(field, x, z) || column_has_sample(field, x, z, step)) {
        return true;
    }
    LowFace face;
    if (wend__field_probe_low_face(field, &field->leaning, (Vec2){x, z}, step, &face)) {
        // A support under the face, or on top of it, would be the ground there.
        const Range near = {face.hit.point.y - metrics->step, face.hit.point.y + metrics->step};
        return column_has_sample(field, x, z, near) || column_add_low_face(field, x, z, &face);
    }
    // A crack or a bevel has another side, and a wall or a ledge has none.
    const Range beyond = {step.low - metrics->step, step.high + metrics->step};
    const Vec2 ahead = {x + direction_x(direction) * CRACK_REACH, z + direction_z(direction) * CRACK_REACH};
    double height = 0;
    if ((from->flags & SAMPLE_FILLED) == 0 &&
        !column_has_sample(field, x + direction_x(direction), z + direction_z(direction), beyond) &&
        !column_has_sample(field, x + 2 * direction_x(direction), z + 2 * direction_z(direction), beyond) &&
        wend__field_probe_beside(field, ahead, CRACK_REACH, (Range){from->height + metrics->tolerance, step.high},
                                 &height) == NULL) {
        return true;
    }
    const double reach = max_d(metrics->step, field->grid->cell * metrics->gradient) + metrics->skin;
    const Range onward = {from->height - reach, from->height + reach}; // by a step or by a slope
    if (wend__field_probe(field, (Vec2){x, z}, onward) != NULL && !column_has_sample(field, x, z, onward)) {
        return true; // the column has support, and lacks only headroom
    }
    const Surface* surface = wend__field_probe_beside(field, (Vec2){x, z}, CRACK_REACH, step, &height);
    return surface == NULL || column_add_sample(field, x, z, crack_height(field, (Vec2){x, z}, surface, height),
                                                surface->plane, SAMPLE_FILLED);
}

// The usual case: the next column has a sample on the same surface.
static inline void sample_connect_quickly(Field* field, Sample* samples, uint32_t index, Direction direction,
                                          uint32_t next) {
    const Direction back = direction_turn(direction, 2);
    while (next != NO_INDEX && samples[next].surface != samples[index].surface) {
        next = samples[next].next;
    }
    if (next != NO_INDEX && samples[next].neighbours[back] == NO_INDEX) {
        samples[index].neighbours[direction] = next;
        samples[next].neighbours[back] = index;
    } else {
        sample_connect(field, index, direction);
    }
}

static void samples_connect_all(Field* field) {
    Sample* samples = field->samples.items;
    const uint32_t count = field->samples.count;
    const int32_t side = field->side;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t x = samples[i].x;
        const int32_t z = samples[i].z;
        const uint32_t* column = &field->columns[z * side + x];
        if (x + 1 < side && column[1] != NO_INDEX) {
            sample_connect_quickly(field, samples, i, EAST, column[1]);
        }
        if (z + 1 < side && column[side] != NO_INDEX) {
            sample_connect_quickly(field, samples, i, SOUTH, column[side]);
        }
    }
}

// Bridges from each sample after `first`. The samples that this adds are visited too, for wide faces and for where two
// cracks cross.
static bool samples_bridge_from(Field* field, uint32_t first) {
    for (uint32_t i = first; i < field->samples.count; i++) {
        const uint32_t* neighbours = field->samples.items[i].neighbours;
        if ((neighbours[EAST] | neighbours[SOUTH] | neighbours[WEST] | neighbours[NORTH]) != NO_INDEX) {
            continue;
        }
        for (Direction direction = EAST; direction < DIRECTION_COUNT; direction++) {
            if (field->samples.items[i].neighbours[direction] == NO_INDEX &&
                !sample_bridge(field, &field->samples.items[i], direction)) {
                return false;
            }
        }
    }
    return true;
}

// Corrugated ground may be nothing but low faces, with no support in the whole field to bridge from. So this starts
// from any low face in a column that has no sample near it. A way is wider than a bin, so one column of each is enough.
static bool column_seed_low_faces(Field* field, int32_t x, int32_t z, Range heights) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Vec2 at = vec2_xz(navgrid_position(field->grid, (Vec2){field->origin.x + x, field->origin.z + z}, 0));
    const wend_level* level = field->grid->level;
    Hit ground;
    while (heights.low <= heights.high &&
           !column_has_sample(field, x, z, (Range){heights.high - metrics->step, heights.low + metrics->step}) &&
           wend__ground_beneath(level_shapes(level), at, heights, UPRIGHT_NORMAL_Y, &ground)) {
        const uint32_t first = field->samples.count;
        LowFace face;
        if (!column_has_sample(field, x, z, (Range){ground.point.y - metrics->step, ground.point.y + metrics->step}) &&
            !wend__shape_is_no_ground(level, ground.shape) && wend__low_face_of(level, metrics, &ground, &face) &&
            !(column_add_low_face(field, x, z, &face) && samples_bridge_from(field, first))) {
            return false;
        }
        heights.high = ground.point.y - metrics->headroom;
    }
    return true;
}

bool wend__field_connect_samples(Field* field) {
    field->has_risers = false;
    samples_connect_all(field);
    bool ok = samples_bridge_from(field, 0);
    for (int32_t z = field->used_bins.z0; z <= field->used_bins.z1; z++) {
        for (int32_t x = field->used_bins.x0; ok && field->ridges.rows[z] >> (uint32_t)x != 0; x++) {
            if ((field->ridges.rows[z] >> (uint32_t)x & 1U) != 0 &&
                column_exists(field, x * BIN_CELLS, z * BIN_CELLS)) {
                ok = column_seed_low_faces(field, x * BIN_CELLS, z * BIN_CELLS, field->ridges.heights[z][x]);
            }
        }
    }
    return ok;
}
