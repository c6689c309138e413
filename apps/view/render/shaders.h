// The text of shaders/*.glsl, which the build puts into the program.
#ifndef WEND_VIEW_SHADERS_H
#define WEND_VIEW_SHADERS_H

typedef struct ShaderFile {
    const char* name; // Without the extension. Null ends the table.
    const char* text;
} ShaderFile;

extern const ShaderFile shader_files[];

#endif
