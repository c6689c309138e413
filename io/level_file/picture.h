// What the readers of pictures share.
#ifndef WEND_IO_PICTURE_H
#define WEND_IO_PICTURE_H

#include "level_file/import.h"

enum {
    MAX_PIXELS = 4097 * 4097
};

wend_status wend__io_check_pixel_count(const LevelImport* import, uint32_t width, uint32_t height);

// The size that was asked for, or else `usual`, in metres.
wend_vec3 wend__io_choose_size(LevelImport* import, wend_vec3 usual);

// The pixels must last as long as the file.
void wend__io_use_as_heightmap(LevelImport* import, const wend_image* image);

#endif
