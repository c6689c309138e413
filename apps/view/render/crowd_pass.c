#include "view/render/crowd_pass.h"

#include "view/sprites/sheet.h"

static GLuint create_sheets(void) {
    const GLuint texture = texture_create(GL_TEXTURE_2D_ARRAY, UNIT_IMAGE);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, SHEET_WIDTH, SHEET_HEIGHT, CHARACTER_COUNT, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    // Beyond this level, neighbouring cells would run into each other.
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 3);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static void send_constants(const CrowdPass* crowd_pass) {
    glUseProgram(crowd_pass->sprite_program);
    glUniform2f(glGetUniformLocation(crowd_pass->sprite_program, "cells"), DIRECTION_COUNT, POSE_COUNT);
    glUniform3f(glGetUniformLocation(crowd_pass->sprite_program, "cell_shape"), CELL_WIDTH / FIGURE_PIXELS,
                CELL_HEIGHT / FIGURE_PIXELS, FOOT_PIXELS / FIGURE_PIXELS);
    vec3s colors[CHARACTER_COUNT];
    for (int character = 0; character < CHARACTER_COUNT; character++) {
        const wend_color color = sheet_main_color((Character)character);
        colors[character] = glms_vec3_divs(xyz(color.r, color.g, color.b), 255);
    }
    glUseProgram(crowd_pass->point_program);
    glUniform3fv(glGetUniformLocation(crowd_pass->point_program, "colors"), CHARACTER_COUNT, colors[0].raw);
}

bool crowd_pass_create(CrowdPass* crowd_pass) {
    static const Attribute figure[] = {
        {3, GL_FLOAT, false, offsetof(Figure, feet)},
        {1, GL_FLOAT, false, offsetof(Figure, height)},
        {3, GL_UNSIGNED_BYTE, false, offsetof(Figure, direction)},
        {0},
    };
    static const Attribute position[] = {{3, GL_FLOAT, false, 0}, {0}};
    static const Attribute look[] = {
        {1, GL_FLOAT, false, offsetof(Look, height)},
        {1, GL_UNSIGNED_BYTE, false, offsetof(Look, character)},
        {0},
    };
    *crowd_pass = (CrowdPass){
        .sprite_program = program_create("sprite"),
        .shadow_program = program_create("blob"),
        .point_program = program_create("point"),
        .sheets = create_sheets(),
        .figures = buffer_create(figure, sizeof(Figure), PER_QUAD),
        .points = buffer_create(position, sizeof(wend_vec3), PER_VERTEX),
    };
    crowd_pass->point_looks = buffer_create_beside(&crowd_pass->points, 1, look, sizeof(Look));
    if (crowd_pass->sprite_program == 0 || crowd_pass->shadow_program == 0 || crowd_pass->point_program == 0) {
        return false;
    }
    send_constants(crowd_pass);
    return true;
}

void crowd_pass_load(CrowdPass* crowd_pass, const Crowd* crowd) {
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, crowd_pass->sheets);
    wend_color* pixels = allocate_zeroed((size_t)SHEET_WIDTH * SHEET_HEIGHT, sizeof *pixels);
    for (uint32_t i = 0; i < crowd->cast.count; i++) {
        const uint8_t character = crowd->cast.items[i].character;
        if (!crowd_pass->painted[character]) {
            crowd_pass->painted[character] = true;
            sheet_paint((Character)character, pixels);
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, character, SHEET_WIDTH, SHEET_HEIGHT, 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, pixels);
        }
    }
    free(pixels);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

// The bulk read goes to the GPU as it is, and the shader leaves out whoever has a sprite.
static void draw_points(CrowdPass* crowd_pass, const Crowd* crowd) {
    buffer_fill(&crowd_pass->points, crowd->positions.items, crowd->positions.count, GL_STREAM_DRAW);
    buffer_fill(&crowd_pass->point_looks, crowd->looks.items, crowd->looks.count, GL_STREAM_DRAW);
    program_set(crowd_pass->point_program, "sprite_reach", crowd->sprite_reach);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(crowd_pass->points.array);
    glDrawArrays(GL_POINTS, 0, crowd_pass->points.count);
}

void crowd_pass_draw(CrowdPass* crowd_pass, const Crowd* crowd) {
    if (crowd->has_points) {
        draw_points(crowd_pass, crowd);
    }
    buffer_fill(&crowd_pass->figures, crowd->figures.items, crowd->figures.count, GL_STREAM_DRAW);
    glDepthMask(GL_FALSE);
    glUseProgram(crowd_pass->shadow_program);
    buffer_draw_quads(&crowd_pass->figures);

    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, crowd_pass->sheets);
    glUseProgram(crowd_pass->sprite_program);
    buffer_draw_quads(&crowd_pass->figures);
    glDepthMask(GL_TRUE);
}
