#include "view/render/canvas.h"

#include "common/output.h"
#include "common/report.h"
#include "view/support/list.h"

#include <stb_image_write.h>

enum {
    SAMPLES = 4, // OpenGL 3.3 promises this many.
};

static void attach(const Canvas* canvas, GLuint storage, GLenum attachment, GLenum format, GLsizei samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, canvas->width, canvas->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static void resize(Canvas* canvas, int width, int height) {
    if (canvas->sampled == 0) {
        glGenFramebuffers(1, &canvas->sampled);
        glGenFramebuffers(1, &canvas->resolved);
        glGenRenderbuffers(COUNT_OF(canvas->storage), canvas->storage);
    }
    canvas->width = width;
    canvas->height = height;
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->resolved);
    attach(canvas, canvas->storage[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->sampled);
    attach(canvas, canvas->storage[1], GL_COLOR_ATTACHMENT0, GL_RGBA8, SAMPLES);
    attach(canvas, canvas->storage[2], GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, SAMPLES);
}

bool canvas_begin(Canvas* canvas, int width, int height) {
    if (width != canvas->width || height != canvas->height) {
        resize(canvas, width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->sampled);
    glViewport(0, 0, width, height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           REFUSE("the graphics driver cannot draw a picture of %d by %d pixels", width, height);
}

static void copy(const Canvas* canvas, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, canvas->width, canvas->height, 0, 0, canvas->width, canvas->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

// In two steps, since samples resolve only into their own format, which the window need not have.
void canvas_present(const Canvas* canvas) {
    copy(canvas, canvas->sampled, canvas->resolved);
    copy(canvas, canvas->resolved, 0);
}

static void write_bytes(void* out, void* bytes, int size) {
    output_bytes(out, bytes, (size_t)size);
}

bool canvas_save(const Canvas* canvas, const char* path) {
    Output* out = output_open(path);
    if (out == NULL) {
        return false;
    }
    uint8_t* pixels = allocate_zeroed((size_t)canvas->width * (size_t)canvas->height, 3);
    copy(canvas, canvas->sampled, canvas->resolved);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->resolved);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, canvas->width, canvas->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const bool encoded = stbi_write_png_to_func(write_bytes, out, canvas->width, canvas->height, 3, pixels, 0) != 0 ||
                         REFUSE("%s: out of memory", path);
    free(pixels);
    return output_close(out, encoded);
}
