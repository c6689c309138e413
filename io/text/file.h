// Reading files. Every text format comes through here, so all accept the same encodings and line ends.
#ifndef WEND_IO_FILE_H
#define WEND_IO_FILE_H

#include "support/arena.h"

// Reads a whole file or pipe. A zero byte follows the data.
wend_status wend__io_read_bytes(Arena* arena, const char* path, Buffer* bytes, wend_error* error);

// A file refers to "my level.bin" as "my%20level.bin". Null if memory has run out.
const char* wend__io_decode_uri(Arena* arena, const char* uri);

// A path that one file gives, relative to that file's folder. It may have backslashes. Null if memory has run out.
char* wend__io_path_beside(Arena* arena, const char* file, const char* path);

// What to do with a byte that is not UTF-8, whose meaning depends on a code page that the file does not name.
typedef enum StrayBytes {
    STRAY_BYTES_REFUSED, // For formats whose names matter.
    STRAY_BYTES_LATIN_1, // For formats that are mostly numbers, where exporters leave such bytes in comments.
} StrayBytes;

// Reads UTF-8 or UTF-16 as terminated UTF-8, with no byte-order mark, \n for every line end, and a plain space for a
// no-break one. Lines and columns are as an editor shows them.
wend_status wend__io_read_text(Arena* arena, const char* path, StrayBytes stray, char** text, wend_error* error);

// As wend__io_read_text, for bytes of a file that have been read. A zero byte must follow them.
wend_status wend__io_decode_text(Arena* arena, const char* path, Buffer file, StrayBytes stray, char** text,
                                 wend_error* error);

#endif
