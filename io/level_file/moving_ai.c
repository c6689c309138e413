// Moving AI grids (Sturtevant, 2012): a header of type, height and width, the word "map", and a letter for each tile.
#include "level_file/import.h"
#include "text/words.h"
#include "wend/text.h"

#include <math.h>
#include <string.h>

static const char SPACES[] = " \t";
static const char PASSABLE[] = ".GSgs";
static const char BLOCKED[] = "@OTWotw";

// Metres. A point on the floor, or at eye level, never snaps to the top of a wall.
static const double WALL_HEIGHT = 4;

typedef struct GridReader {
    LevelImport* import;
    const char* text;
    Line line;
    uint32_t width, height;
} GridReader;

#define FAIL_HERE(reader, at, ...)                                                                                     \
    FAIL_AT((reader)->import->error, WEND_ERROR_INVALID, (reader)->import->path,                                       \
            wend__io_source((reader)->line.start, (reader)->line.number, at), __VA_ARGS__)

// Moves to the next line that is not blank or a comment, and gives its first word: empty at the end of the text.
static Word next_statement(GridReader* reader) {
    while (wend__io_next_line(reader->text, &reader->line)) {
        const Word word = wend__io_next_word(&reader->line, SPACES);
        if (word.length != 0 && strncmp(word.text, "//", 2) != 0) {
            return word;
        }
    }
    return (Word){reader->line.end, 0};
}

static wend_status read_side(GridReader* reader, Word key, uint32_t* side) {
    const Word word = wend__io_next_word(&reader->line, SPACES);
    double value = 0;
    if (!wend_text_to_number(word.text, word.length, &value) || value < 1 || value > WEND_MAX_COORDINATE ||
        value != floor(value)) {
        return FAIL_HERE(reader, word.text, "'%.*s' needs a whole number from 1 to %d, not '%.*s'", WORD(key),
                         WEND_MAX_COORDINATE, WORD(word));
    }
    *side = (uint32_t)value;
    return WEND_OK;
}

static wend_status read_header(GridReader* reader) {
    Word key = next_statement(reader);
    for (; !wend__io_is_word(key, "map"); key = next_statement(reader)) {
        wend_status status = WEND_OK;
        if (key.length == 0) {
            status = FAIL_HERE(reader, key.text, "the file ends before the line 'map' that starts the tiles");
        } else if (wend__io_is_word(key, "width")) {
            status = read_side(reader, key, &reader->width);
        } else if (wend__io_is_word(key, "height")) {
            status = read_side(reader, key, &reader->height);
        } else if (!wend__io_is_word(key, "type")) {
            status = FAIL_HERE(reader, key.text, "a Moving AI header has type, height, width and then map, not '%.*s'",
                               WORD(key));
        }
        if (status != WEND_OK) {
            return status;
        }
    }
    if (reader->width == 0 || reader->height == 0) {
        return FAIL_HERE(reader, key.text, "the header gives no %s", reader->width == 0 ? "width" : "height");
    }
    return WEND_OK;
}

// Writes white for each blocked tile, on pixels that are black.
static wend_status read_row(GridReader* reader, uint32_t row, uint8_t* pixels) {
    const Word tiles = next_statement(reader);
    if (tiles.length == 0) {
        return FAIL_HERE(reader, tiles.text, "the file ends after %u rows, but its height is %u", row, reader->height);
    }
    for (size_t i = 0; i < tiles.length; i++) {
        const bool blocked = strchr(BLOCKED, tiles.text[i]) != NULL;
        if (!blocked && strchr(PASSABLE, tiles.text[i]) == NULL) {
            return FAIL_HERE(reader, tiles.text + i, "this is no tile; . G S are passable and @ O T W are blocked");
        }
        if (blocked && i < reader->width) {
            pixels[i] = UINT8_MAX;
        }
    }
    const Word more = wend__io_next_word(&reader->line, SPACES);
    if (more.length != 0) {
        return FAIL_HERE(reader, more.text, "a row of tiles has no spaces in it");
    }
    if (tiles.length != reader->width) {
        return FAIL_HERE(reader, tiles.text, "this row has %zu tiles, but the width is %u", tiles.length,
                         reader->width);
    }
    return WEND_OK;
}

static wend_status read_rows(GridReader* reader, uint8_t* pixels) {
    for (uint32_t row = 0; row < reader->height; row++) {
        const wend_status status = read_row(reader, row, pixels + (size_t)row * reader->width);
        if (status != WEND_OK) {
            return status;
        }
    }
    const Word more = next_statement(reader);
    return more.length == 0 ? WEND_OK
                            : FAIL_HERE(reader, more.text, "there are more rows than the height, %u", reader->height);
}

bool wend__io_is_moving_ai(const char* text) {
    GridReader reader = {.text = text};
    const Word first = next_statement(&reader);
    return wend__io_is_word(first, "type") || wend__io_is_word(first, "height") || wend__io_is_word(first, "width");
}

wend_status wend__io_import_moving_ai(LevelImport* import, const char* text) {
    GridReader reader = {.import = import, .text = text};
    wend_status status = read_header(&reader);
    if (status != WEND_OK) {
        return status;
    }
    // A header may promise more rows than the text can hold.
    const size_t most_rows = strlen(text) / reader.width + 1;
    uint8_t* pixels =
        wend__io_take(&import->file->arena, reader.width, reader.height < most_rows ? reader.height : most_rows);
    status = pixels != NULL ? read_rows(&reader, pixels) : FAIL_MEMORY(import->error);
    if (status != WEND_OK) {
        return status;
    }
    const double side = wend__io_use_units(import, 1, WEND_UP_Y);
    import->file->wall_map =
        (wend_wall_map){.image = {.pixels = pixels, .width = reader.width, .height = reader.height, .channels = 1},
                        .position = {(float)side / 2, 0, (float)side / 2},
                        .tile_size = {
                            (float)side,
                            (float)(WALL_HEIGHT * fmax(side, 1)),
                            (float)side
                        }};
    return WEND_OK;
}
