// Orders for the selected NPC. Each function shows its result in the HUD.
#ifndef WEND_VIEW_ORDERS_H
#define WEND_VIEW_ORDERS_H

#include "view/viewer.h"

// Has the next click say where to go.
void order_aim(Viewer* viewer);
void order_go_to(Viewer* viewer, wend_vec3 place);

// Has the NPC wander round where it stands.
void order_wander(Viewer* viewer);

void order_pause_or_resume(Viewer* viewer);
void order_reverse(Viewer* viewer);

// The NPC chases, flees or follows the player.
void order_chase(Viewer* viewer);
void order_flee(Viewer* viewer);
void order_follow(Viewer* viewer);

// Ends a chase, a flight or a following.
void order_return(Viewer* viewer);

// Pushes the NPC that was picked away from the camera and selects it, or else the selected one toward the picked place.
void order_shove(Viewer* viewer, const Pick* pick);

#endif
