// The files of a streamed level, each inside the envelope of base/bytes.h.
//
// Version 1 of a .wdir:
//
//     u64 identity, u64 fingerprint of the level, 6 f32 bounds, f32 cell, u8 tiles along a sector's side
//     u8 bodies, each:  7 f32, as in a .wnav
//     u32 sectors, or 0 if the level was not known, each: u64 fingerprint of its shapes, u32 ranges of ids, each 2 u32
//
// Version 1 of a .wsec:
//
//     u64 hash of the directory's settings, u32 index, the shapes in their packed layout (level/stored.h)
//     for each body:    its tiles, as in a .wnav 2, and then a u8 SectorPart for each of their regions
#include "level/stored.h"
#include "base/error.h"
#include "nav/heights.h"
#include "stream/stream.h"
#include "wnav/wnav.h"

enum {
    BODY_MEASURES = 7,
    LEAST_ENTRY_BYTES = 12,
    ID_RANGE_BYTES = 8
};

static const Format directory_format = {"WDIR", 1, ".wdir"};
static const Format sector_format = {"WSEC", 1, ".wsec"};

static float* body_measure(wend_body* body, uint32_t index) {
    float* const measures[BODY_MEASURES] = {&body->radius,           &body->height,      &body->step, &body->slope,
                                            &body->ground_tolerance, &body->stair_slope, &body->drop};
    return measures[index];
}

static size_t directory_write(const wend_directory* directory, Writer writer) {
    wend__write_begin(&writer, &directory_format);
    write_unsigned(&writer, directory->identity, 8);
    write_unsigned(&writer, directory->level->fingerprint, 8);
    wend__write_vec3(&writer, directory->level->bounds.min);
    wend__write_vec3(&writer, directory->level->bounds.max);
    wend__write_float(&writer, (float)directory->navgrids[0]->cell);
    write_unsigned(&writer, directory->side_tiles, 1);
    write_unsigned(&writer, directory->body_count, 1);
    for (uint32_t i = 0; i < directory->body_count * BODY_MEASURES; i++) {
        wend_body body = directory->navgrids[i / BODY_MEASURES]->body;
        wend__write_float(&writer, *body_measure(&body, i % BODY_MEASURES));
    }
    write_unsigned(&writer, directory->entries.count, 4);
    for (uint32_t i = 0, range = 0; i < directory->entries.count; i++) {
        const SectorEntry* entry = &directory->entries.items[i];
        write_unsigned(&writer, entry->fingerprint, 8);
        write_unsigned(&writer, entry->ids_end - range, 4);
        for (; range < entry->ids_end; range++) {
            write_unsigned(&writer, directory->ids.items[range].first, 4);
            write_unsigned(&writer, directory->ids.items[range].last, 4);
        }
    }
    wend__write_end(&writer);
    return writer.size;
}

size_t wend_directory_save(const wend_directory* directory, void* buffer, size_t capacity) {
    const size_t size = directory != NULL ? directory_write(directory, (Writer){0}) : 0;
    return buffer != NULL && size > 0 && size <= capacity ? directory_write(directory, (Writer){.bytes = buffer})
                                                          : size;
}

// False if memory ran out.
static bool directory_read_entries(wend_directory* directory, Reader* reader) {
    const uint32_t sectors = wend_directory_get_info(directory).sector_count;
    const uint32_t count = wend__read_count(reader, LEAST_ENTRY_BYTES, sectors);
    wend__read_require(reader, count == 0 || count == sectors, "some sectors are not listed");
    bool ok = ARRAY_RESIZE(&directory->allocator, directory->entries, count);
    while (ok && reader->fault == NULL && directory->entries.count < count) {
        const uint64_t fingerprint = wend__read_unsigned(reader, 8);
        const uint32_t ranges = wend__read_count(reader, ID_RANGE_BYTES, WEND_MAX_SECTOR_SHAPES);
        ok = ARRAY_RESERVE_MORE(&directory->allocator, directory->ids, ranges);
        for (uint32_t i = 0; i < ranges && ok; i++) {
            IdRange* range = &directory->ids.items[directory->ids.count++];
            range->first = (uint32_t)wend__read_unsigned(reader, 4);
            range->last = (uint32_t)wend__read_unsigned(reader, 4);
            wend__read_require(reader, range->first <= range->last && (i == 0 || range[-1].last < range->first),
                               "a sector's ids are out of order");
        }
        directory->entries.items[directory->entries.count++] = (SectorEntry){fingerprint, directory->ids.count};
    }
    return ok;
}

static wend_status directory_read(Reader* reader, wend_allocator allocator, wend_directory** directory,
                                  wend_error* error) {
    wend_body bodies[WEND_MAX_SECTOR_BODIES] = {0};
    wend_directory_def def = {.identity = wend__read_unsigned(reader, 8), .bodies = bodies, .allocator = allocator};
    const uint64_t fingerprint = wend__read_unsigned(reader, 8);
    def.bounds.min = wend__read_vec3(reader, HEIGHT_LIMIT);
    def.bounds.max = wend__read_vec3(reader, HEIGHT_LIMIT);
    def.cell = wend__read_float(reader, HEIGHT_LIMIT);
    def.sector_size = (float)wend__read_unsigned(reader, 1) * TILE_CELLS * def.cell;
    def.body_count = wend__read_at_most(reader, 1, WEND_MAX_SECTOR_BODIES);
    for (uint32_t i = 0; i < def.body_count * BODY_MEASURES; i++) {
        *body_measure(&bodies[i / BODY_MEASURES], i % BODY_MEASURES) = wend__read_float(reader, HEIGHT_LIMIT);
    }
    const wend_status status = reader->fault == NULL ? wend__directory_begin(&def, directory, error)
                                                     : wend__read_end(reader, &directory_format, error);
    if (status != WEND_OK || *directory == NULL) {
        return status;
    }
    (*directory)->level->fingerprint = fingerprint;
    return directory_read_entries(*directory, reader) ? wend__read_end(reader, &directory_format, error)
                                                      : FAIL_MEMORY(error);
}

wend_status wend_directory_load(const void* data, size_t size, const wend_allocator* allocator,
                                wend_directory** directory, wend_error* error) {
    if (directory != NULL) {
        *directory = NULL;
    }
    if (directory == NULL || (data == NULL && size > 0)) {
        return FAIL_NULL(error);
    }
    Reader reader;
    wend_status status = wend__read_begin(&reader, &directory_format, data, size, error);
    status = status == WEND_OK
                 ? directory_read(&reader, allocator != NULL ? *allocator : (wend_allocator){0}, directory, error)
                 : status;
    if (status != WEND_OK) {
        wend_directory_destroy(*directory);
        *directory = NULL;
    }
    return status;
}

static size_t sector_write(const wend_sector* sector, Writer writer) {
    wend__write_begin(&writer, &sector_format);
    write_unsigned(&writer, sector->settings, 8);
    write_unsigned(&writer, sector->index, 4);
    wend__level_write_packed(sector->level, &writer);
    for (uint32_t i = 0; i < sector->body_count; i++) {
        const wend_navgrid* grid = sector->navgrids[i];
        wend__navgrid_write_tiles(grid, &writer);
        for (uint32_t t = 0; t < grid->tiles.count; t++) {
            for (uint32_t r = 0; r < grid->tiles.items[t].regions.count; r++) {
                write_unsigned(&writer, grid->tiles.items[t].regions.items[r].part, 1);
            }
        }
    }
    wend__write_end(&writer);
    return writer.size;
}

size_t wend_sector_save(const wend_sector* sector, void* buffer, size_t capacity) {
    const size_t size = sector != NULL ? sector_write(sector, (Writer){0}) : 0;
    return buffer != NULL && size > 0 && size <= capacity ? sector_write(sector, (Writer){.bytes = buffer}) : size;
}

// False if memory ran out.
static bool sector_read_tiles(wend_navgrid* grid, Reader* reader) {
    if (!wend__navgrid_read_tiles(grid, TILE_VERSION_2, reader)) {
        return false;
    }
    for (uint32_t t = 0; t < grid->tiles.count; t++) {
        for (uint32_t r = 0; r < grid->tiles.items[t].regions.count; r++) {
            grid->tiles.items[t].regions.items[r].part = wend__read_at_most(reader, 1, SECTOR_PARTS - 1);
        }
    }
    return true;
}

static wend_status sector_read(const wend_directory* directory, Reader* reader, wend_sector** sector,
                               wend_error* error) {
    const uint64_t settings = wend__read_unsigned(reader, 8);
    const uint32_t index = (uint32_t)wend__read_unsigned(reader, 4);
    wend_level* level = NULL;
    wend_status status = wend_level_create(&(wend_level_def){.allocator = directory->allocator}, &level, error);
    status = status != WEND_OK || wend__level_read_packed(level, reader) ? status : FAIL_MEMORY(error);
    if (status == WEND_OK) {
        status =
            wend__read_require(reader, level_shape_count(level) <= WEND_MAX_SECTOR_SHAPES, "it has too many shapes")
                ? wend__sector_check_origin(directory, settings, index, level->fingerprint, error)
                : wend__read_end(reader, &sector_format, error);
    }
    if (status != WEND_OK) {
        wend_level_destroy(level);
        return status;
    }
    status = wend__sector_begin(directory, index, level, sector, error);
    if (status == WEND_OK) {
        (*sector)->is_loaded = true;
    }
    for (uint32_t i = 0; i < directory->body_count && status == WEND_OK; i++) {
        status = sector_read_tiles((*sector)->navgrids[i], reader) ? WEND_OK : FAIL_MEMORY(error);
    }
    return status == WEND_OK ? wend__read_end(reader, &sector_format, error) : status;
}

wend_status wend_sector_load(const wend_directory* directory, const void* data, size_t size, wend_sector** sector,
                             wend_error* error) {
    if (sector != NULL) {
        *sector = NULL;
    }
    if (directory == NULL || sector == NULL || (data == NULL && size > 0)) {
        return FAIL_NULL(error);
    }
    Reader reader;
    wend_status status = wend__read_begin(&reader, &sector_format, data, size, error);
    status = status == WEND_OK ? sector_read(directory, &reader, sector, error) : status;
    if (status != WEND_OK) {
        wend_sector_destroy(*sector);
        *sector = NULL;
    }
    return status;
}
