// The .went: one entity with its orders, and all that they refer to by value. export.c gives the layout.
#ifndef WEND_SNAPSHOT_EXPORTED_H
#define WEND_SNAPSHOT_EXPORTED_H

#include "base/bytes.h"

#define EXPORT_FORMAT (&(const Format){"WENT", 1, "exported entity"})

// Stored: append only.
typedef enum ExportedOrders {
    EXPORTED_NONE = 0,
    EXPORTED_ROUTE = 1,
    EXPORTED_SCHEDULE = 2,
    EXPORTED_ERRAND = 3,
    EXPORTED_WANDER = 4,
} ExportedOrders;

#endif
