// Measuring a level for one body: at a place, and along a line.
#ifndef WEND_EXPLAIN_PROBE_H
#define WEND_EXPLAIN_PROBE_H

#include "level/body_metrics.h"
#include "wend/explain.h"

// Metres within which a stop snaps to walkable ground.
#define EXPLAIN_REACH 1.0F

typedef struct Probe {
    const wend_level* level;
    wend_body body;
    BodyMetrics metrics;
    double cell;    // the navgrid's, or the default where there is none
    double spacing; // between two measurements. Casts are that thick, so that nothing slips between them
} Probe;

// Something that may stop the body, and its size in metres or degrees. All zero means that nothing was found.
typedef struct Measurement {
    wend_cause cause;
    uint32_t id;
    Vec position;
    double measured;
    bool of_stairs; // for WEND_CAUSE_TOO_STEEP: it is a pitch, and not a slope
} Measurement;

// A straight piece of a way, and how far above and below it the ground may be.
typedef struct Stretch {
    Vec from, to;
    double window;
} Stretch;

// The worst measurement of each kind, whether or not it stops the body.
typedef struct Survey {
    Measurement riser, slope, pitch, headroom, width;
} Survey;

Probe wend__probe_of(const wend_level* level, const wend_body* body, double cell);

// The width and the headroom of a passage that the navgrid is sure to keep open, however its cells fall.
static inline double probe_sure_width(const Probe* probe) {
    return (2 + 1 / 3.0) * probe->metrics.radius;
}

static inline double probe_sure_headroom(const Probe* probe) {
    return probe->metrics.headroom + probe->metrics.radius / 3;
}

static inline bool probe_ray(const Probe* probe, Vec from, Vec to, wend_hit* hit) {
    return wend_level_cast_ray(probe->level, vec_round(from), vec_round(to), hit);
}

// The highest surface of any slope on the vertical through a point.
static inline bool probe_ground(const Probe* probe, Vec point, double above, double below, wend_hit* hit) {
    return wend_level_sample_ground(probe->level, vec_round(point), (float)above, (float)below, 89, hit);
}

// The deepest overlap of an upright capsule whose axis runs through some heights above the feet.
Measurement wend__probe_overlap(const Probe* probe, Vec feet, Range axis, double radius);

// The slope of a surface that was hit.
Measurement wend__probe_slope(const wend_hit* hit);

// The headroom and the width at the feet. Each finds nothing where there is at least the sure amount.
Measurement wend__probe_headroom(const Probe* probe, Vec feet);
Measurement wend__probe_width(const Probe* probe, Vec feet);

// The first place at which the ground is missing for longer than a crack, and for how long.
Measurement wend__probe_gap(const Probe* probe, Stretch stretch);

// Each adds to a survey what it measures: at one place on the ground, or along a stretch.
void wend__survey_place(const Probe* probe, const wend_hit* ground, Survey* survey);
void wend__survey_stretch(const Probe* probe, Stretch stretch, Survey* survey);

// A measurement of the survey that the body cannot pass. Among several, that of the `suspect` cause wins.
Measurement wend__survey_barrier(const Probe* probe, const Survey* survey, wend_cause suspect);

// As wend__survey_barrier or, failing that, a tight place that the body could pass but the navgrid's cells may miss.
Measurement wend__survey_verdict(const Probe* probe, const Survey* survey, wend_cause suspect);

// What separates two places on the ground, where their parts come closest.
Measurement wend__probe_between(const Probe* probe, Vec a, Vec b);

// Puts a measurement into words.
wend_explanation wend__measurement_explain(const Probe* probe, Measurement measurement);

// For two places in one part: the cause is NONE unless a world's door or obstacle separates them.
wend_status wend__explain_change(const wend_navgrid* grid, wend_vec3 from, wend_vec3 to,
                                 const wend_allocator* allocator, wend_explanation* explanation, wend_error* error);

// Writes one of an explanation's sentences.
#define SAY(sentence, ...) (void)snprintf(sentence, WEND_SENTENCE_CAPACITY, __VA_ARGS__)

#endif
