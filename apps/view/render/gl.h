// The little of OpenGL that every pass needs. Objects are made once, and end with the context.
#ifndef WEND_VIEW_GL_H
#define WEND_VIEW_GL_H

#include <epoxy/gl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Texture units and the uniform block's binding, which every program shares.
enum {
    UNIT_IMAGE,
    UNIT_SUN,
    UNIT_SKY,
    FRAME_BINDING = 0,
};

// Builds both stages from shaders/NAME.glsl, after shaders/common.glsl. Reports a failure, and gives 0.
GLuint program_create(const char* name);

void program_set(GLuint program, const char* uniform, float value);

// One input of a vertex shader, read as floats. Its location is its place in the table.
typedef struct Attribute {
    GLint size; // 0 ends a table.
    GLenum type;
    bool normalized;
    size_t offset;
} Attribute;

// Items of one type in the GPU's memory.
typedef struct Buffer {
    GLuint array, storage;
    size_t item_size;
    GLsizei count;
} Buffer;

typedef enum BufferRate {
    PER_VERTEX,
    PER_QUAD, // Each item is an instance of four vertices, which the shader places.
} BufferRate;

Buffer buffer_create(const Attribute* attributes, size_t item_size, BufferRate rate);

void buffer_fill(Buffer* buffer, const void* items, uint32_t count, GLenum usage);
void buffer_draw_triangles(const Buffer* buffer);
void buffer_draw_quads(const Buffer* buffer);

// A texture with linear filters and clamped edges, left bound to a unit.
GLuint texture_create(GLenum target, GLenum unit);

#endif
