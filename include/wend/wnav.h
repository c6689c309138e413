// The .wnav format: a navgrid and its level as one versioned, checksummed block, the same on every platform.
#ifndef WEND_WNAV_H
#define WEND_WNAV_H

#include "navgrid.h"

/// Returns the bytes that a navgrid takes as a .wnav, and writes them if they fit in `capacity`. 0 for null,
/// and for what wend_world_get_navgrid or wend_directory_get_navgrid gives.
WEND_API size_t wend_navgrid_save(const wend_navgrid* navgrid, void* buffer, size_t capacity);

/// Reads a .wnav from memory, which need not be aligned and is not kept. The navgrid owns the level that comes with it.
/// `allocator` may be null.
WEND_API wend_status wend_navgrid_load(const void* data, size_t size, const wend_allocator* allocator,
                                       wend_navgrid** navgrid, wend_error* error);

#endif
