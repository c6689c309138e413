#include "view/render/layers.h"

#include <string.h>

const Layer named_layers[LAYER_COUNT] = {
    [LAYER_NAVGRID] = {"navgrid", WEND_DEBUG_NAVGRID_EDGES | WEND_DEBUG_NAVGRID_FACES},
    [LAYER_ROUTES] = {"routes", WEND_DEBUG_WAYPOINTS | WEND_DEBUG_LEGS},
    [LAYER_BODIES] = {"bodies", WEND_DEBUG_BODIES},
    [LAYER_FACING] = {"facing", WEND_DEBUG_FACING},
    [LAYER_EDGES] = {"edges", WEND_DEBUG_SHAPE_EDGES},
    [LAYER_FAULTS] = {"faults", WEND_DEBUG_FAULTS},
    [LAYER_LINKS] = {"links", WEND_DEBUG_LINKS},
    [LAYER_AREAS] = {"areas", WEND_DEBUG_AREAS},
};

static bool is_word(const char* text, size_t length, const char* word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

bool layers_parse(const char* names, wend_debug_layers* layers) {
    *layers = 0;
    while (*names != '\0') {
        const size_t length = strcspn(names, ",");
        bool known = is_word(names, length, "none");
        for (int i = 0; i < LAYER_COUNT; i++) {
            if (is_word(names, length, named_layers[i].name) || is_word(names, length, "all")) {
                *layers |= named_layers[i].bits;
                known = true;
            }
        }
        if (!known) {
            return false;
        }
        names += length + (names[length] == ',');
    }
    return true;
}
