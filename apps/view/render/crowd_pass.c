#include "view/render/crowd_pass.h"

#include "view/sprites/sheet.h"

enum {
    LEG_BATCH = 256
};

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
        {4, GL_FLOAT, false, offsetof(Figure, motion.end)},
        {3, GL_FLOAT, false, offsetof(Figure, motion.velocity)},
        {1, GL_FLOAT, false, offsetof(Figure, motion.look.height)},
        {3, GL_UNSIGNED_BYTE, false, offsetof(Figure, direction)},
        {3, GL_FLOAT, false, offsetof(Figure, motion.acceleration)},
        {0},
    };
    static const Attribute point[] = {
        {4, GL_FLOAT, false, offsetof(Motion, end)},
        {3, GL_FLOAT, false, offsetof(Motion, velocity)},
        {1, GL_FLOAT, false, offsetof(Motion, look.height)},
        {1, GL_UNSIGNED_BYTE, false, offsetof(Motion, look.character)},
        {3, GL_FLOAT, false, offsetof(Motion, acceleration)},
        {0},
    };
    *crowd_pass = (CrowdPass){
        .sprite_program = program_create("sprite"),
        .shadow_program = program_create("blob"),
        .point_program = program_create("point"),
        .sheets = create_sheets(),
        .figures = buffer_create(figure, sizeof(Figure), PER_QUAD),
        .points = buffer_create(point, sizeof(Motion), PER_VERTEX),
    };
    if (crowd_pass->sprite_program == 0 || crowd_pass->shadow_program == 0 || crowd_pass->point_program == 0) {
        return false;
    }
    send_constants(crowd_pass);
    return true;
}

void crowd_pass_load(CrowdPass* crowd_pass, const Crowd* crowd) {
    crowd_pass->points.count = 0;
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

static void send_all_legs(CrowdPass* crowd_pass, const Crowd* crowd, const wend_world* world) {
    LIST(Motion) motions = {0};
    wend_leg legs[LEG_BATCH];
    for (uint32_t first = 0, count = 0; (count = wend_world_read_legs(world, first, LEG_BATCH, legs)) > 0;
         first += count) {
        for (uint32_t i = 0; i < count; i++) {
            while (motions.count <= legs[i].index) {
                LIST_PUSH(motions, (Motion){0});
            }
            motions.items[legs[i].index] = crowd_motion(crowd, &legs[i]);
        }
    }
    buffer_fill(&crowd_pass->points, motions.items, motions.count, GL_DYNAMIC_DRAW);
    crowd_pass->origin = crowd->origin;
    free(motions.items);
}

// Empties the leg feed into the buffer. False if the buffer then lacks any leg.
static bool send_changed_legs(const Buffer* points, const Crowd* crowd, wend_world* world) {
    glBindBuffer(GL_ARRAY_BUFFER, points->storage);
    Motion* motions = points->count > 0 ? glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY) : NULL;
    bool complete = motions != NULL;
    wend_leg legs[LEG_BATCH];
    for (uint32_t count = 0; (count = wend_world_take_legs(world, legs, LEG_BATCH)) > 0;) {
        for (uint32_t i = 0; i < count && complete; i++) {
            complete = legs[i].index < (uint32_t)points->count;
            if (complete) {
                motions[legs[i].index] = crowd_motion(crowd, &legs[i]);
            }
        }
    }
    return motions != NULL && glUnmapBuffer(GL_ARRAY_BUFFER) == GL_TRUE && complete;
}

// The shader leaves out whoever has a sprite.
static void draw_points(CrowdPass* crowd_pass, const Crowd* crowd, wend_world* world) {
    if (!send_changed_legs(&crowd_pass->points, crowd, world) || crowd_pass->origin != crowd->origin) {
        send_all_legs(crowd_pass, crowd, world);
    }
    program_set(crowd_pass->point_program, "seconds", crowd->seconds);
    program_set(crowd_pass->point_program, "sprite_reach", crowd->sprite_reach);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(crowd_pass->points.array);
    glDrawArrays(GL_POINTS, 0, crowd_pass->points.count);
}

void crowd_pass_draw(CrowdPass* crowd_pass, const Crowd* crowd, wend_world* world) {
    if (crowd->has_points) {
        draw_points(crowd_pass, crowd, world);
    }
    buffer_fill(&crowd_pass->figures, crowd->figures.items, crowd->figures.count, GL_STREAM_DRAW);
    glDepthMask(GL_FALSE);
    program_set(crowd_pass->shadow_program, "seconds", crowd->seconds);
    buffer_draw_quads(&crowd_pass->figures);

    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, crowd_pass->sheets);
    program_set(crowd_pass->sprite_program, "seconds", crowd->seconds);
    buffer_draw_quads(&crowd_pass->figures);
    glDepthMask(GL_TRUE);
}
