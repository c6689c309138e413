// assimp follows a glTF's brackets and its nodes by recursion, and copies a node for each of its parents. So a small
// file could overflow the stack, or fill the memory.
#ifndef WEND_IO_GLTF_TREE_H
#define WEND_IO_GLTF_TREE_H

#include "level_file/import.h"

// Refuses a glTF whose brackets or nodes nest too deeply, or whose nodes are repeated too often. A text that is not
// JSON, or not glTF, is left for assimp to refuse.
wend_status wend__io_check_gltf_tree(LevelImport* import, const char* json);

#endif
