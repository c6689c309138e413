#include "view/render/gl.h"

#include "common/report.h"
#include "view/render/shaders.h"

#include <string.h>

static const char* shader_text(const char* name) {
    const ShaderFile* file = shader_files;
    while (file->name != NULL && strcmp(file->name, name) != 0) {
        file++;
    }
    return file->name != NULL ? file->text : "#error there is no such file\n";
}

static void attach_sim(GLuint program, GLenum sim, const char* name) {
    // A file holds both stages, and declares what passes between them once, as VARYING.
    const char* texts[] = {
        sim == GL_VERTEX_SHADER ? "#version 330 core\n#define VERTEX\n#define VARYING out\n"
                                : "#version 330 core\n#define VARYING in\n",
        shader_text("common"),
        "#line 1\n",
        shader_text(name),
    };
    const GLuint shader = glCreateShader(sim);
    glShaderSource(shader, sizeof texts / sizeof *texts, texts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        char log[2048] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        report("%s.glsl: %s", name, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_create(const char* name) {
    const GLuint program = glCreateProgram();
    attach_sim(program, GL_VERTEX_SHADER, name);
    attach_sim(program, GL_FRAGMENT_SHADER, name);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        char log[2048] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        report("the graphics driver refuses %s.glsl: %s", name, log);
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "image"), UNIT_IMAGE);
    glUniform1i(glGetUniformLocation(program, "sun_map"), UNIT_SUN);
    glUniform1i(glGetUniformLocation(program, "sky_map"), UNIT_SKY);
    const GLuint block = glGetUniformBlockIndex(program, "Frame");
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, FRAME_BINDING);
    }
    return program;
}

void program_set(GLuint program, const char* uniform, float value) {
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, uniform), value);
}

Buffer buffer_create(const Attribute* attributes, size_t item_size, BufferRate rate) {
    Buffer buffer = {.item_size = item_size};
    glGenVertexArrays(1, &buffer.array);
    glGenBuffers(1, &buffer.storage);
    glBindVertexArray(buffer.array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer.storage);
    GLuint location = 0;
    for (const Attribute* input = attributes; input->size != 0; input++, location++) {
        const void* offset = (const void*)input->offset; // NOLINT(performance-no-int-to-ptr): as OpenGL asks
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, input->size, input->type, input->normalized, (GLsizei)item_size, offset);
        glVertexAttribDivisor(location, rate == PER_QUAD);
    }
    return buffer;
}

void buffer_fill(Buffer* buffer, const void* items, uint32_t count, GLenum usage) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer->storage);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * buffer->item_size), items, usage);
    buffer->count = (GLsizei)count;
}

void buffer_draw_triangles(const Buffer* buffer) {
    glBindVertexArray(buffer->array);
    glDrawArrays(GL_TRIANGLES, 0, buffer->count);
}

void buffer_draw_quads(const Buffer* buffer) {
    glBindVertexArray(buffer->array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, buffer->count);
}

GLuint texture_create(GLenum target, GLenum unit) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}
