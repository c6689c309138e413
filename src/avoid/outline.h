// Whether an NPC can get round the bodies that will not move for it.
#ifndef WEND_AVOID_OUTLINE_H
#define WEND_AVOID_OUTLINE_H

#include "avoid/neighbours.h"

typedef enum Passage {
    PASSAGE_CLEAR,   // no such body is on the next few metres of the way
    PASSAGE_ROUND,   // there is a way round
    PASSAGE_PLUGGED, // the bodies reach from wall to wall
    PASSAGE_COVERED, // the bodies stand on the end of the way
} Passage;

typedef struct WaySurvey {
    Passage passage;
    PassingSide side; // for PASSAGE_ROUND
    Fence plug;       // for PASSAGE_PLUGGED
} WaySurvey;

// Surveys a way for the NPCs that a plug's tag names. `exempt` is the slot of a body to leave out plus one, or 0.
WaySurvey wend__way_survey(const wend_world* world, const Neighbourhood* neighbourhood, uint32_t tag, const Way* way,
                           uint32_t exempt);

// Whether such a body stands on a point.
bool wend__point_is_covered(const wend_world* world, const Neighbourhood* neighbourhood, uint32_t tag, wend_vec3 point);

#endif
