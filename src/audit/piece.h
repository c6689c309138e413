// The two checks of docs/promise.md, clear and grounded, each made over one short piece of a segment.
#ifndef WEND_AUDIT_PIECE_H
#define WEND_AUDIT_PIECE_H

#include "audit/facet.h"
#include "wend/audit.h"

// Metres by which a capsule may overlap a shape.
#define ALLOWED_OVERLAP 0.01

typedef struct AuditPiece {
    const wend_body* body;
    const Nearby* nearby; // everything that the body could touch or stand on
    Vec from, to;         // the feet
    double slack;         // two float spacings here, by which every tolerance grows
} AuditPiece;

// The worst fault of a segment so far.
typedef struct Finding {
    bool found;
    wend_fault fault;
} Finding;

// Each replaces `worst` if it finds a worse fault.
void wend__audit_clear(const AuditPiece* piece, Finding* worst);
void wend__audit_grounded(const AuditPiece* piece, Finding* worst);

// The ends of the capsule's axis, above the feet.
static inline Range audit_axis(const wend_body* body) {
    const double low = (double)body->step + body->radius;
    return (Range){low, max_d(low, (double)body->height - body->radius)};
}

#endif
