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

static void send_constants(const People* people) {
    glUseProgram(people->sprite_program);
    glUniform2f(glGetUniformLocation(people->sprite_program, "cells"), DIRECTION_COUNT, POSE_COUNT);
    glUniform3f(glGetUniformLocation(people->sprite_program, "cell_shape"), CELL_WIDTH / FIGURE_PIXELS,
                CELL_HEIGHT / FIGURE_PIXELS, FOOT_PIXELS / FIGURE_PIXELS);
    vec3s colors[CHARACTER_COUNT];
    for (int character = 0; character < CHARACTER_COUNT; character++) {
        const wend_color color = sheet_main_color((Character)character);
        colors[character] = glms_vec3_divs(xyz(color.r, color.g, color.b), 255);
    }
    glUseProgram(people->point_program);
    glUniform3fv(glGetUniformLocation(people->point_program, "colors"), CHARACTER_COUNT, colors[0].raw);
}

bool people_create(People* people) {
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
    *people = (People){
        .sprite_program = program_create("sprite"),
        .shadow_program = program_create("blob"),
        .point_program = program_create("point"),
        .sheets = create_sheets(),
        .figures = buffer_create(figure, sizeof(Figure), PER_QUAD),
        .points = buffer_create(position, sizeof(wend_vec3), PER_VERTEX),
    };
    people->point_looks = buffer_create_beside(&people->points, 1, look, sizeof(Look));
    if (people->sprite_program == 0 || people->shadow_program == 0 || people->point_program == 0) {
        return false;
    }
    send_constants(people);
    return true;
}

void people_load(People* people, const Crowd* crowd) {
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, people->sheets);
    wend_color* pixels = allocate_zeroed((size_t)SHEET_WIDTH * SHEET_HEIGHT, sizeof *pixels);
    for (uint32_t i = 0; i < crowd->cast.count; i++) {
        const uint8_t character = crowd->cast.items[i].character;
        if (!people->painted[character]) {
            people->painted[character] = true;
            sheet_paint((Character)character, pixels);
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, character, SHEET_WIDTH, SHEET_HEIGHT, 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, pixels);
        }
    }
    free(pixels);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

// The bulk read goes to the GPU as it is, and the shader leaves out whoever has a sprite.
static void draw_points(People* people, const Crowd* crowd) {
    buffer_fill(&people->points, crowd->positions.items, crowd->positions.count, GL_STREAM_DRAW);
    buffer_fill(&people->point_looks, crowd->looks.items, crowd->looks.count, GL_STREAM_DRAW);
    program_set(people->point_program, "sprite_reach", crowd->sprite_reach);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(people->points.array);
    glDrawArrays(GL_POINTS, 0, people->points.count);
}

void people_draw(People* people, const Crowd* crowd) {
    if (crowd->has_points) {
        draw_points(people, crowd);
    }
    buffer_fill(&people->figures, crowd->figures.items, crowd->figures.count, GL_STREAM_DRAW);
    glDepthMask(GL_FALSE);
    glUseProgram(people->shadow_program);
    buffer_draw_quads(&people->figures);

    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, people->sheets);
    glUseProgram(people->sprite_program);
    buffer_draw_quads(&people->figures);
    glDepthMask(GL_TRUE);
}
