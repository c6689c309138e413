// Props: the doors and the obstacles of a world, taken alike.
#ifndef WEND_VIEW_PROPS_H
#define WEND_VIEW_PROPS_H

#include "view/support/list.h"
#include "wend/door.h"

// One of the two handles is set, or neither for no prop.
typedef struct Prop {
    wend_door door;
    wend_obstacle obstacle;
} Prop;

typedef struct PropInfo {
    const char* name; // It holds until the prop is destroyed, or the world restored.
    wend_bounds bounds;
    bool solid; // False for an open door.
} PropInfo;

typedef LIST(Prop) Props;

// The doors, and then the obstacles. Free its items.
Props props_list(const wend_world* world);

// False where the prop is not there.
bool prop_get_info(const wend_world* world, Prop prop, PropInfo* info);

#endif
