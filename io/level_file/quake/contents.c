// What fills a brush, by the textures and the flags of Quake, Quake 2, Quake 3 and Half-Life.
#include "level_file/quake/map.h"
#include "text/words.h"

#include <string.h>

// The flags of Quake 2, which Quake 3 keeps.
enum {
    FLAGS_SOLID = 1 | 2 | 0x10000 | 0x20000, // Solid, window, and clip for players or monsters.
    FLAG_LAVA = 8,
    FLAG_SLIME = 16,
    FLAG_WATER = 32,
    FLAGS_EMPTY = 64 | 0x8000 | 0x1000000, // Mist or fog, area portal, and origin.
    SURFACE_HINT = 0x100,
    SURFACE_SKIP = 0x200,
};

// Half-Life gives a `func_water` its contents as its `skin`.
enum {
    SKIN_SLIME = -4,
    SKIN_LAVA = -5
};

static bool is_among(const char* word, const char* const* words) {
    while (*words != NULL && !wend__io_same_word(word, *words)) {
        words++;
    }
    return *words != NULL;
}

static bool has_word(const char* text, const char* word) {
    while (*text != '\0' && !wend__io_starts_with(text, word)) {
        text++;
    }
    return *text != '\0';
}

static Contents liquid_by_name(const char* name) {
    return has_word(name, "lava") ? CONTENTS_LAVA : has_word(name, "slime") ? CONTENTS_SLIME : CONTENTS_WATER;
}

// Clip, sky and skip are solid like any other texture: Quake's compilers only leave skip undrawn.
static Contents texture_contents(const char* texture) {
    static const char* const tools[] = {"hint", "hintskip", "origin", "trigger", "areaportal", "contentempty", NULL};
    static const char* const common_tools[] = {"clusterportal", "antiportal", "donotenter",     "lightgrid", "nodrop",
                                               "botclip",       "weapclip",   "nodrawnonsolid", NULL};
    static const char* const common_liquids[] = {"watercaulk", "slimecaulk", "lavacaulk", NULL};
    const char* name = wend__io_base_name(texture);
    const bool is_common = wend__io_starts_with(texture, "common/");
    // Liquids start with * in Quake, and with ! in Half-Life. Quake 3 has a folder of them.
    if (name[0] == '*' || name[0] == '!' || wend__io_same_word(name, "contentwater") ||
        wend__io_starts_with(texture, "liquids/") || (is_common && is_among(name, common_liquids))) {
        return liquid_by_name(name);
    }
    const bool is_fog = wend__io_starts_with(texture, "sfx/") && has_word(name, "fog");
    return is_among(name, tools) || (is_common && is_among(name, common_tools)) || is_fog ? CONTENTS_EMPTY
                                                                                          : CONTENTS_SOLID;
}

// Quake 3 does not collide with these, but mappers also put them on the hidden faces of solid brushes.
static bool is_undrawn(const char* texture) {
    return wend__io_same_word(texture, "common/nodraw") || wend__io_same_word(texture, "common/skip");
}

static Contents face_contents(const MapFace* face) {
    if ((face->contents & FLAGS_SOLID) != 0 ||
        (face->contents & (FLAG_LAVA | FLAG_SLIME | FLAG_WATER | FLAGS_EMPTY)) == 0) {
        return (face->surface & SURFACE_HINT) != 0 ? CONTENTS_EMPTY : texture_contents(face->texture);
    }
    return (face->contents & FLAG_LAVA) != 0    ? CONTENTS_LAVA
           : (face->contents & FLAG_SLIME) != 0 ? CONTENTS_SLIME
           : (face->contents & FLAG_WATER) != 0 ? CONTENTS_WATER
                                                : CONTENTS_EMPTY;
}

Contents wend__io_brush_contents(const MapEntity* entity, const MapBrush* brush) {
    Contents contents = CONTENTS_SOLID;
    bool is_hidden = brush->face_count > 0;
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const MapFace* face = &brush->faces[i];
        const Contents own = face_contents(face);
        contents = own < CONTENTS_SOLID || contents == CONTENTS_SOLID ? own : contents;
        is_hidden &=
            is_undrawn(face->texture) || ((face->surface & SURFACE_SKIP) != 0 && (face->contents & FLAGS_SOLID) == 0);
    }
    if (wend__io_same_word(wend__io_map_value(entity, "classname"), "func_water") && contents == CONTENTS_SOLID) {
        const double skin = wend__io_map_number(entity, "skin");
        return skin == SKIN_LAVA ? CONTENTS_LAVA : skin == SKIN_SLIME ? CONTENTS_SLIME : CONTENTS_WATER;
    }
    return is_hidden && contents == CONTENTS_SOLID ? CONTENTS_EMPTY : contents;
}

bool wend__io_is_patch_solid(const MapPatch* patch) {
    return texture_contents(patch->texture) == CONTENTS_SOLID && !is_undrawn(patch->texture);
}
