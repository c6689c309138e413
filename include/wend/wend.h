// wend moves NPCs through 3D levels: level -> navgrid -> path -> route -> world -> positions and events.
#ifndef WEND_WEND_H
#define WEND_WEND_H

#include "area.h"
#include "audit.h"
#include "avoid.h"
#include "base.h"
#include "behaviour.h"
#include "body.h"
#include "debug.h"
#include "door.h"
#include "entity.h"
#include "event.h"
#include "explain.h"
#include "feed.h"
#include "find.h"
#include "level.h"
#include "link.h"
#include "navgrid.h"
#include "obstacle.h"
#include "orders.h"
#include "path.h"
#include "read.h"
#include "route.h"
#include "schedule.h"
#include "snapshot.h"
#include "sprite.h"
#include "terrain.h"
#include "wnav.h"
#include "world.h"

#endif
