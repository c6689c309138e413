// What heightmaps of every format share, and the RAW format: rows of 16-bit heights, with no header.
#include "level_file/assimp/assimp.h"
#include "level_file/picture.h"
#include "text/file.h"
#include "text/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Metres, where no size is given: 0.1 for each of 255 greys.
static const float USUAL_RELIEF = 25.5F;

wend_status wend__io_check_pixel_count(const LevelImport* import, uint32_t width, uint32_t height) {
    return (uint64_t)width * height <= MAX_PIXELS
               ? WEND_OK
               : FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path,
                         "is %u x %u, which is more than %d pixels; scale it down", width, height, MAX_PIXELS);
}

wend_vec3 wend__io_choose_size(LevelImport* import, wend_vec3 usual) {
    const float scale = (float)wend__io_use_units(import, 1, WEND_UP_Y);
    const wend_vec3 size = wend__io_has_size(&import->options) ? import->options.size : usual;
    return (wend_vec3){size.x * scale, size.y * scale, size.z * scale};
}

void wend__io_use_as_heightmap(LevelImport* import, const wend_image* image) {
    const wend_vec3 size =
        wend__io_choose_size(import, (wend_vec3){(float)image->width - 1, USUAL_RELIEF, (float)image->height - 1});
    import->file->heightmap = (wend_heightmap){.image = *image, .size = size};
    if (!wend__io_has_size(&import->options)) {
        wend__io_note(import, NOWHERE,
                      "read as a heightmap of %g by %g m with white at %g m; give its true size with --size X,Y,Z",
                      size.x, size.z, size.y);
    }
}

// Nothing in the file gives its byte order, but from one pixel to the next the high byte changes far less.
static bool has_high_byte_first(const uint8_t* bytes, size_t size) {
    uint64_t changes[2] = {0};
    for (size_t i = 2; i < size; i++) {
        changes[i % 2] += (uint64_t)abs(bytes[i] - bytes[i - 2]);
    }
    // A low byte that never changes is that of heights which were made from 8 bits.
    return changes[0] != 0 && 2 * changes[0] < changes[1];
}

// assimp has a text format of triangles with the same extension.
static bool is_raw_text(const LevelImport* import, const Buffer* file) {
    const char* text = file->data;
    return wend__io_same_word(wend__io_extension(import->path), ".raw") && strlen(text) == file->size &&
           strchr(text, '\n') != NULL && strpbrk(text, "\1\2\3\4\5\6\7\200\377") == NULL;
}

wend_status wend__io_import_raw(LevelImport* import) {
    Buffer file;
    wend_status status = wend__io_read_bytes(&import->scratch, import->path, &file, import->error);
    if (status != WEND_OK || is_raw_text(import, &file)) {
        return status == WEND_OK ? wend__io_import_assimp(import) : status;
    }
    const uint32_t side = (uint32_t)lround(sqrt((double)file.size / 2));
    if (2 * (size_t)side * side != file.size || import->options.image == WEND_IMAGE_WALLS) {
        return FAIL_IN(
            import->error, WEND_ERROR_INVALID, import->path,
            "a RAW file must be a square heightmap of 16 bits a pixel, and this has %zu bytes%s; it does not "
            "say its width, so save any other as a PNG",
            file.size, import->options.image == WEND_IMAGE_WALLS ? " and is to be walls" : "");
    }
    if ((status = wend__io_check_pixel_count(import, side, side)) != WEND_OK) {
        return status;
    }
    uint16_t* heights = wend__io_take(&import->file->arena, file.size / 2, sizeof *heights);
    if (heights == NULL) {
        return FAIL_MEMORY(import->error);
    }
    const uint8_t* bytes = file.data;
    const size_t low = has_high_byte_first(bytes, file.size);
    for (size_t i = 0; i < file.size / 2; i++) {
        heights[i] = (uint16_t)(bytes[2 * i + low] | bytes[2 * i + 1 - low] << 8U);
    }
    if (low == 1) {
        wend__io_note(import, NOWHERE,
                      "read with the high byte first, as from a Mac, since that gives smoother ground");
    }
    const wend_image image = {
        .pixels = heights, .width = side, .height = side, .channels = 1, .sample_type = WEND_SAMPLE_UINT16};
    wend__io_use_as_heightmap(import, &image);
    return WEND_OK;
}
