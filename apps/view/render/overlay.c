#include "view/render/overlay.h"

bool overlay_create(Overlay* overlay) {
    static const Attribute patch[] = {
        {4, GL_FLOAT, false, offsetof(Patch, place)},
        {4, GL_FLOAT, false, offsetof(Patch, texels)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Patch, color)},
        {1, GL_FLOAT, false, offsetof(Patch, rounding)},
        {0},
    };
    *overlay = (Overlay){
        .program = program_create("overlay"),
        .texture = texture_create(GL_TEXTURE_2D, UNIT_IMAGE),
        .buffer = buffer_create(patch, sizeof(Patch), PER_QUAD),
        .font = allocate_zeroed(1, sizeof(Font)),
    };
    return overlay->program != 0;
}

void overlay_release(Overlay* overlay) {
    free(overlay->font);
    free(overlay->patches.items);
}

float overlay_em(int height) {
    return glm_clamp(roundf((float)height / 50), 13, 44);
}

void overlay_begin(Overlay* overlay, int height) {
    const float em = overlay_em(height);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D, overlay->texture);
    if (em != overlay->em) {
        overlay->em = em;
        overlay->line = roundf(1.3F * em);
        font_bake(overlay->font, em);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, FONT_SHEET_SIZE, FONT_SHEET_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                     overlay->font->coverage);
    }
    overlay->patches.count = 0;
}

void overlay_draw(Overlay* overlay) {
    buffer_fill(&overlay->buffer, overlay->patches.items, overlay->patches.count, GL_STREAM_DRAW);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(overlay->program);
    buffer_draw_quads(&overlay->buffer);
}

void overlay_box(Overlay* overlay, Rectangle place, wend_color color, float rounding) {
    const float solid = FONT_SHEET_SIZE - 0.5F;
    LIST_PUSH(overlay->patches, (Patch){place, {solid, solid, 0, 0}, color, rounding});
}

// On whole pixels, which keeps it sharp.
static void add_glyph(Overlay* overlay, const stbtt_bakedchar* glyph, vec2s pen, wend_color color) {
    const Rectangle texels = {glyph->x0, glyph->y0, (float)(glyph->x1 - glyph->x0), (float)(glyph->y1 - glyph->y0)};
    const Rectangle place = {roundf(pen.x + glyph->xoff), roundf(pen.y + glyph->yoff), texels.width, texels.height};
    LIST_PUSH(overlay->patches, (Patch){place, texels, color, 0});
}

// Where a line should end: at the last space that fits, or in a word that is too long by itself.
static const char* line_end(const Font* font, const char* text, float width) {
    const char* space = NULL;
    const char* at = text;
    for (float x = 0; *at != '\0' && *at != '\n';) {
        const char* character = at;
        space = *at == ' ' ? at : space;
        x += font_next_glyph(font, &at)->xadvance;
        if (x > width && character != text) {
            return space != NULL ? space : character;
        }
    }
    return at;
}

vec2s overlay_text(Overlay* overlay, vec2s corner, float width, wend_color color, const char* text) {
    vec2s size = {{0, 0}};
    while (*text != '\0') {
        vec2s pen = {{corner.x, corner.y + size.y + 0.92F * overlay->em}};
        for (const char* end = line_end(overlay->font, text, width); text < end;) {
            const stbtt_bakedchar* glyph = font_next_glyph(overlay->font, &text);
            add_glyph(overlay, glyph, pen, color);
            pen.x += glyph->xadvance;
        }
        text += *text == ' ' || *text == '\n';
        size = (vec2s){{fmaxf(size.x, pen.x - corner.x), size.y + overlay->line}};
    }
    return size;
}

vec2s overlay_measure(Overlay* overlay, float width, const char* text) {
    const uint32_t count = overlay->patches.count;
    const vec2s size = overlay_text(overlay, glms_vec2_zero(), width, (wend_color){0}, text);
    overlay->patches.count = count;
    return size;
}
