// Heightmaps and wall maps from PNG files.
#include "level_file/picture.h"
#include "text/file.h"

#include <stb_image.h>
#include <string.h>

enum {
    CHANNELS = 4, // Asking for RGBA resolves palettes and colour keys.
};

// Metres, where no size is given. The walls' tops are out of a snap's reach.
static const wend_vec3 USUAL_TILE = {1, 4, 1};

// stb_image does not miss the last bytes of a file, though their loss says that it was not saved whole.
// It also allocates whatever length a chunk claims.
static wend_status check_frame(const LevelImport* import, const Buffer* file) {
    static const char start[] = "\x89PNG\r\n\x1A\n";
    if (strncmp(file->data, start, sizeof start - 1) != 0) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "is not a PNG file, whatever its name");
    }
    // A chunk is its length, its name, its data and a checksum.
    for (uint64_t at = sizeof start - 1; at + 12 <= file->size;) {
        const uint8_t* chunk = (const uint8_t*)file->data + at;
        if (memcmp(chunk + 4, "IEND", 4) == 0) {
            return WEND_OK;
        }
        at += 12 + ((uint64_t)chunk[0] << 24U | (uint64_t)chunk[1] << 16U | (uint64_t)chunk[2] << 8U | chunk[3]);
    }
    return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "is cut short, after %zu bytes", file->size);
}

static wend_status decode(LevelImport* import, const Buffer* file, wend_image* image) {
    const int size = (int)file->size;
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(file->data, size, &width, &height, &channels) &&
        wend__io_check_pixel_count(import, (uint32_t)width, (uint32_t)height) != WEND_OK) {
        return WEND_ERROR_LIMIT;
    }
    const bool deep = stbi_is_16_bit_from_memory(file->data, size) != 0;
    void* decoded = deep ? (void*)stbi_load_16_from_memory(file->data, size, &width, &height, &channels, CHANNELS)
                         : (void*)stbi_load_from_memory(file->data, size, &width, &height, &channels, CHANNELS);
    if (decoded == NULL) {
        const char* reason = stbi_failure_reason();
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "is a damaged PNG file: %s",
                       reason != NULL ? reason : "it cannot be decoded");
    }
    const size_t bytes = (size_t)width * (size_t)height * CHANNELS * (deep ? 2 : 1);
    *image = (wend_image){.pixels = wend__io_copy(&import->file->arena, decoded, bytes),
                          .width = (uint32_t)width,
                          .height = (uint32_t)height,
                          .channels = CHANNELS,
                          .sample_type = deep ? WEND_SAMPLE_UINT16 : WEND_SAMPLE_UINT8};
    stbi_image_free(decoded);
    return image->pixels != NULL ? WEND_OK : FAIL_MEMORY(import->error);
}

typedef struct PixelCounts {
    uint32_t black, white; // Counts of opaque black and opaque white pixels.
    uint32_t other;
    uint32_t greys; // The other pixels that are opaque and have no hue.
} PixelCounts;

static PixelCounts count_pixels(const wend_image* image) {
    static const uint8_t zeros[6] = {0};
    static const uint8_t ones[6] = {255, 255, 255, 255, 255, 255};
    const size_t sample = image->sample_type == WEND_SAMPLE_UINT16 ? 2 : 1;
    PixelCounts counts = {0};
    const uint8_t* pixel = image->pixels;
    for (uint32_t i = 0; i < image->width * image->height; i++, pixel += CHANNELS * sample) {
        const bool opaque = memcmp(pixel + 3 * sample, ones, sample) == 0;
        if (opaque && memcmp(pixel, zeros, 3 * sample) == 0) {
            counts.black++;
        } else if (opaque && memcmp(pixel, ones, 3 * sample) == 0) {
            counts.white++;
        } else {
            counts.other++;
            counts.greys += opaque && memcmp(pixel, pixel + sample, 2 * sample) == 0;
        }
    }
    return counts;
}

// A wall map is mostly black and white. It may have coloured marks, but a grey is the sign of a slope.
static wend_image_kind guess_kind(PixelCounts counts) {
    return counts.greys == 0 && counts.other < counts.black + counts.white ? WEND_IMAGE_WALLS : WEND_IMAGE_HEIGHTMAP;
}

static wend_status use_as_wall_map(LevelImport* import, const wend_image* image, PixelCounts counts) {
    if (counts.black == 0) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                       "as a wall map it has no floor, which is opaque black; for terrain, give --image heightmap");
    }
    import->file->wall_map = (wend_wall_map){.image = *image, .tile_size = wend__io_choose_size(import, USUAL_TILE)};
    if (counts.other != 0) {
        wend__io_note(import, NOWHERE, "pixels that are neither opaque black nor opaque white are holes: %u of them",
                      counts.other);
    }
    return WEND_OK;
}

wend_status wend__io_import_png(LevelImport* import) {
    Buffer file;
    wend_image image;
    wend_status status = wend__io_read_bytes(&import->scratch, import->path, &file, import->error);
    if (status != WEND_OK || (status = check_frame(import, &file)) != WEND_OK ||
        (status = decode(import, &file, &image)) != WEND_OK) {
        return status;
    }
    const PixelCounts counts = count_pixels(&image);
    const wend_image_kind asked = import->options.image;
    if ((asked != WEND_IMAGE_DEFAULT ? asked : guess_kind(counts)) == WEND_IMAGE_WALLS) {
        return use_as_wall_map(import, &image, counts);
    }
    wend__io_use_as_heightmap(import, &image);
    return WEND_OK;
}
