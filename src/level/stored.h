// A level's shapes as stored data:
//
//     u32 triangles, each: 9 f32 corners, u32 id
//     u32 solids, each:    3 f32 origin, u32 id, u8 points of 3 f32, u16 faces
//         each face:       3 f64 normal, f64 offset, u8 corners of u8
#ifndef WEND_LEVEL_STORED_H
#define WEND_LEVEL_STORED_H

#include "base/bytes.h"
#include "level/shape.h"

void wend__level_write(const wend_level* level, Writer* writer);

// Adds the shapes to an empty level. False if memory ran out; nonsense fails the reader.
bool wend__level_read(wend_level* level, Reader* reader);

#endif
