#include "view/render/font.h"

#include "view/support/list.h"

#include <SDL_rwops.h>
#include <math.h>
#include <stb_easy_font.h>
#include <stdbool.h>
#include <string.h>

static const char* const font_paths[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",   // Debian, Ubuntu
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", // Fedora
    "/usr/share/fonts/TTF/DejaVuSans.ttf",               // Arch
    "/System/Library/Fonts/Supplemental/Arial.ttf",      // macOS
};

static bool bake_file(Font* font, const char* path, float pixels) {
    unsigned char* file = SDL_LoadFile(path, NULL);
    const bool baked =
        file != NULL && stbtt_BakeFontBitmap(file, 0, pixels, font->coverage[0], FONT_SHEET_SIZE, FONT_SHEET_SIZE,
                                             FIRST_GLYPH, GLYPH_COUNT, font->glyphs) > 0;
    SDL_free(file);
    return baked;
}

// stb_easy_font gives a glyph as rectangles, on a grid 12 high with the baseline at 7.
static void bake_built_in_glyph(Font* font, char character, int scale) {
    struct {
        float x, y, z;
        uint8_t color[4];
    } quads[32][4];
    char text[2] = {character, '\0'};
    const int index = character - FIRST_GLYPH;
    const int cell = 12 * scale;
    const int left = index % 16 * cell;
    const int top = index / 16 * cell;
    const int count = stb_easy_font_print(0, 0, text, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++) {
        const int x = left + (int)quads[i][0].x * scale;
        const int width = (int)(quads[i][2].x - quads[i][0].x) * scale;
        for (int y = (int)quads[i][0].y * scale; y < (int)quads[i][2].y * scale; y++) {
            memset(&font->coverage[top + y][x], 255, (size_t)width);
        }
    }
    font->glyphs[index] = (stbtt_bakedchar){
        .x0 = (uint16_t)left,
        .y0 = (uint16_t)top,
        .x1 = (uint16_t)(left + cell),
        .y1 = (uint16_t)(top + cell),
        .yoff = (float)(-7 * scale),
        .xadvance = (float)(stb_easy_font_width(text) * scale),
    };
}

static void bake_built_in(Font* font, float pixels) {
    memset(font, 0, sizeof *font);
    for (int code = FIRST_GLYPH; code <= '~'; code++) {
        bake_built_in_glyph(font, (char)code, (int)fmaxf(1, roundf(pixels / 12)));
    }
    // Stand-ins for the signs that the HUD uses: squared, micro and times.
    font->glyphs[0xB2 - FIRST_GLYPH] = font->glyphs['2' - FIRST_GLYPH];
    font->glyphs[0xB5 - FIRST_GLYPH] = font->glyphs['u' - FIRST_GLYPH];
    font->glyphs[0xD7 - FIRST_GLYPH] = font->glyphs['x' - FIRST_GLYPH];
}

void font_bake(Font* font, float pixels) {
    bool baked = false;
    for (uint32_t i = 0; i < COUNT_OF(font_paths) && !baked; i++) {
        baked = bake_file(font, font_paths[i], pixels);
    }
    if (!baked) {
        bake_built_in(font, pixels);
    }
    font->coverage[FONT_SHEET_SIZE - 1][FONT_SHEET_SIZE - 1] = 255;
}

const stbtt_bakedchar* font_next_glyph(const Font* font, const char** text) {
    const uint8_t* bytes = (const uint8_t*)*text;
    uint32_t code = *bytes++;
    if (code >= 0xC0) {
        // Only sequences of two bytes can be in range, and this mask leaves the longer ones well out of it.
        for (code &= 0x3F; (*bytes & 0xC0) == 0x80; bytes++) {
            code = code << 6 | (*bytes & 0x3FU);
        }
    }
    *text = (const char*)bytes;
    const bool known = code - FIRST_GLYPH < GLYPH_COUNT && font->glyphs[code - FIRST_GLYPH].xadvance > 0;
    return &font->glyphs[(known ? code : '?') - FIRST_GLYPH];
}
