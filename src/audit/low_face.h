// Low faces, as docs/promise.md defines them: steep ground that rises no more than the step.
#ifndef WEND_AUDIT_LOW_FACE_H
#define WEND_AUDIT_LOW_FACE_H

#include "audit/footprint.h"
#include "audit/piece.h"

// The heights between which a steep facet that looks up is a low face, by its fall lines through a footprint.
// If it is none, `low` exceeds `high`. `least_normal_y` is that of a support.
Range wend__audit_low_face(const AuditPiece* piece, const Facet* facet, Footprint footprint, double least_normal_y);

#endif
