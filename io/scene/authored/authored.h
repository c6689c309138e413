// The scene that a level file's properties describe. It is made into the tree that a scene file would give, and the
// scene file's own tree is laid over that. So one set of readers checks both.
#ifndef WEND_IO_AUTHORED_H
#define WEND_IO_AUTHORED_H

#include "level_file/import.h"
#include "scene/read/reader.h"

// The scene file's own tree, laid over all that is marked in its level file.
const YamlNode* wend__io_author_scene(SceneReader* reader, const YamlNode* own);

// Lays one scene over another. A thing of both has the keys of both, and those of `over` where they differ.
const YamlNode* wend__io_merge_scenes(YamlReader* yaml, const YamlNode* under, const YamlNode* over);

// The points of an object's edges, from one end to the other. It fails the reader unless they make one line.
typedef struct Polyline {
    const wend_vec3* points;
    uint32_t count;
    bool is_closed;
} Polyline;
Polyline wend__io_follow_edges(YamlReader* yaml, const LevelObject* object, wend_source source);

#endif
