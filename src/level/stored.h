// A level's shapes as stored data. The plain layout is that of a .wnav 1 and of a snapshot's doors and obstacles:
//
//     u32 triangles, each: 9 f32 corners, u32 id
//     u32 solids, each:    3 f32 origin, u32 id, u8 points of 3 f32, u16 faces
//         each face:       3 f64 normal, f64 offset, u8 corners of u8
//     if the highest bit of the count of solids is set, which version 1 never has, then for triangles and for solids:
//         u32 runs of shapes that are no ground, each: u32 first, u32 end
//
// The packed layout is that of a .wnav 2:
//
//     u32 triangles, and for each corner: varint corners back to the same point, or 0 and 3 f32
//     runs of triangles with one id, each: varint length less one, varint id
//     the solids, as above
//     the BVH's nodes, depth first, each:  varint 0 for a node with two children. For a leaf, the change in the shape's
//                                          number from the last leaf's, or from 0: 2n + 1 for n up, and 2n for n down
//
// Shapes are numbered from the first triangle to the last solid.
#ifndef WEND_LEVEL_STORED_H
#define WEND_LEVEL_STORED_H

#include "base/bytes.h"
#include "level/shape.h"

void wend__level_write(const wend_level* level, Writer* writer);

// Adds the shapes to an empty level. False if memory ran out; nonsense fails the reader.
bool wend__level_read(wend_level* level, Reader* reader);

// The solids alone, which follow the triangles in both layouts.
void wend__level_write_solids(const wend_level* level, Writer* writer);
bool wend__level_read_solids(wend_level* level, Reader* reader);

// The hash of the plain layout. Stored snapshots hold it, so it must never change for the same shapes.
uint64_t wend__level_fingerprint(const wend_level* level);

// The level must be built.
void wend__level_write_packed(const wend_level* level, Writer* writer);

// Like wend__level_read, but it leaves the level built, unless it fails.
bool wend__level_read_packed(wend_level* level, Reader* reader);

void wend__marks_write(const Marks* marks, Writer* writer);

// Reads the marks of `shape_count` shapes. False if memory ran out.
bool wend__marks_read(Marks* marks, uint32_t shape_count, const wend_allocator* allocator, Reader* reader);

#endif
