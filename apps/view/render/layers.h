// The debug drawing's layers, as the viewer names and groups them.
#ifndef WEND_VIEW_LAYERS_H
#define WEND_VIEW_LAYERS_H

#include "wend/debug.h"

typedef enum LayerIndex {
    LAYER_NAVGRID,
    LAYER_ROUTES,
    LAYER_BODIES,
    LAYER_FACING,
    LAYER_EDGES,
    LAYER_FAULTS,
    LAYER_LINKS,
    LAYER_AREAS,
    LAYER_COUNT
} LayerIndex;

typedef struct Layer {
    const char* name;
    wend_debug_layers bits;
} Layer;

extern const Layer named_layers[LAYER_COUNT];

// Reads names parted by commas, or "all" or "none". False if one is unknown.
bool layers_parse(const char* names, wend_debug_layers* layers);

#endif
