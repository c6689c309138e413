// Glyphs for the HUD, in one picture.
#ifndef WEND_VIEW_FONT_H
#define WEND_VIEW_FONT_H

#include <stb_truetype.h>
#include <stdint.h>

enum {
    FONT_SHEET_SIZE = 1024, // Its last texel is solid, for plain rectangles.
    FIRST_GLYPH = 0x20,
    GLYPH_COUNT = 0x180 - FIRST_GLYPH, // To the end of Latin Extended-A.
};

typedef struct Font {
    stbtt_bakedchar glyphs[GLYPH_COUNT];
    uint8_t coverage[FONT_SHEET_SIZE][FONT_SHEET_SIZE];
} Font;

// Uses one of the system's fonts, or where there is none, stb's built-in ASCII.
void font_bake(Font* font, float pixels);

// Reads one character of UTF-8, and gives its glyph or else a question mark's.
const stbtt_bakedchar* font_next_glyph(const Font* font, const char** text);

#endif
