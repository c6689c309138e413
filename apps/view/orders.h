// Orders for the selected NPC. Each says what came of it.
#ifndef WEND_VIEW_ORDERS_H
#define WEND_VIEW_ORDERS_H

#include "view/viewer.h"

// Has the next click say where to go.
void order_aim(Viewer* viewer);
void order_go_to(Viewer* viewer, wend_vec3 place);

// Round where it stands.
void order_wander(Viewer* viewer);

void order_pause_or_resume(Viewer* viewer);
void order_reverse(Viewer* viewer);

#endif
