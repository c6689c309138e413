// The places of followers in a formation.
#include "scene/description.h"

uint32_t wend__io_follower_count(const Action* action) {
    return action->npcs.count - wend__io_range_has(action->npcs, action->target);
}

wend_follow_def wend__io_formation_place(const Action* action, uint32_t npc) {
    const Formation* formation = &action->formation;
    const uint32_t number =
        npc - action->npcs.first - (wend__io_range_has(action->npcs, action->target) && action->target < npc);
    const uint32_t rank = number / formation->abreast;
    const uint32_t left = wend__io_follower_count(action) - rank * formation->abreast;
    const uint32_t width = left < formation->abreast ? left : formation->abreast;
    wend_follow_def place = formation->front;
    place.behind += (float)rank * formation->spacing;
    place.right += ((float)(number % formation->abreast) - (float)(width - 1) / 2) * formation->spacing;
    return place;
}
