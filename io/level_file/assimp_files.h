// assimp's file hook, through which wend learns which other files a level refers to.
#ifndef WEND_IO_ASSIMP_FILES_H
#define WEND_IO_ASSIMP_FILES_H

#include "level_file/import.h"

#include <assimp/cfileio.h>

// A hook that reads with stdio, and notes each file as an input of the import.
struct aiFileIO wend__io_assimp_files(LevelImport* import);

#endif
