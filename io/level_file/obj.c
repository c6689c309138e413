// Checks an OBJ file line by line, and hands assimp a plain copy.
//
// assimp skips a vertex that it cannot parse, which shifts every later index and gives another level without a word.
// The copy has only positions, faces and names, so a missing material or a stray normal cannot matter either.
//
// Triangles go through assimp too. It rounds a number's whole part and its fraction apart, so some coordinates are one
// bit off the nearest float. A snapshot demands the fingerprint of its level, which depends on those bits.
#include "level_file/assimp/assimp.h"
#include "support/fail.h"
#include "text/file.h"
#include "text/words.h"
#include "wend/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// A statement holds a line end only where a backslash continues it.
static const char SPACES[] = " \t\f\v\n\\";

typedef struct ObjReader {
    LevelImport* import;
    Line line;
    Buffer vertices, faces; // The two halves of the copy: a face may come before its vertices.
    uint32_t vertex_count;
    double highest_index; // The highest vertex index in any face. `highest_line` is where it stands.
    Line highest_line;
    Word object;
    bool object_excluded, group_excluded;
    bool has_faces;
} ObjReader;

static wend_source source_of(const ObjReader* reader, Word word) {
    return wend__io_source(reader->line.start, reader->line.number, word.text);
}

#define FAIL_WORD(reader, word, ...)                                                                                   \
    FAIL_AT((reader)->import->error, WEND_ERROR_INVALID, (reader)->import->path, source_of(reader, word), __VA_ARGS__)

static void put(ObjReader* reader, Buffer* half, const char* text, size_t length) {
    LevelImport* import = reader->import;
    import->out_of_memory = import->out_of_memory || !wend__io_append(&import->scratch, half, text, length);
}

static void put_coordinate(ObjReader* reader, double value) {
    const NumberText number = wend__io_format_number(value, 9);
    put(reader, &reader->vertices, " ", 1);
    put(reader, &reader->vertices, number.text, strlen(number.text));
}

// x y z, then perhaps a weight (which only curves use) or a colour.
static wend_status read_vertex(ObjReader* reader) {
    put(reader, &reader->vertices, "\nv", 2);
    reader->vertex_count++;
    for (int count = 0;; count++) {
        const Word word = wend__io_next_word(&reader->line, SPACES);
        double value = 0;
        if (word.length == 0) {
            return count >= 3 ? WEND_OK : FAIL_WORD(reader, word, "a vertex needs three numbers, not %d", count);
        }
        if (!wend_text_to_number(word.text, word.length, &value) || fabs(value) > FLT_MAX) {
            return FAIL_WORD(reader, word, "'%.*s' in a vertex is not a finite number%s", WORD(word),
                             memchr(word.text, ',', word.length) != NULL ? "; write decimals with a point" : "");
        }
        if (count < 3) {
            put_coordinate(reader, value);
        }
    }
}

// A corner is VERTEX, with perhaps /TEXTURE/NORMAL. A negative index counts back from the latest vertex.
static wend_status read_corner(ObjReader* reader, Word word, double* index) {
    if (strspn(word.text, "0123456789+-/") < word.length ||
        !wend_text_to_number(word.text, strspn(word.text, "0123456789+-"), index)) {
        return FAIL_WORD(reader, word, "'%.*s' in a face is not a vertex index", WORD(word));
    }
    if (*index == 0) {
        return FAIL_WORD(reader, word, "a face uses vertex 0, but vertices count from 1");
    }
    if (*index < -(double)reader->vertex_count) {
        return FAIL_WORD(reader, word, "a face uses vertex %.0f, but only %u come before it", *index,
                         reader->vertex_count);
    }
    if (*index < 0) {
        *index += reader->vertex_count + 1.0;
    }
    if (*index > reader->highest_index) {
        reader->highest_index = *index;
        reader->highest_line = reader->line;
        reader->highest_line.at = word.text;
    }
    return WEND_OK;
}

static wend_status read_face(ObjReader* reader) {
    const bool kept = !reader->object_excluded && !reader->group_excluded;
    reader->has_faces |= kept;
    for (int count = 0;; count++) {
        const Word word = wend__io_next_word(&reader->line, SPACES);
        if (word.length == 0) {
            return count >= 3 ? WEND_OK : FAIL_WORD(reader, word, "a face needs three vertices or more, not %d", count);
        }
        double index = 0;
        const wend_status status = read_corner(reader, word, &index);
        if (status != WEND_OK) {
            return status;
        }
        if (kept) {
            char text[24];
            const int length =
                snprintf(text, sizeof text, "%s %u", count == 0 ? "\nf" : "", (uint32_t)fmin(index, UINT32_MAX));
            put(reader, &reader->faces, text, (size_t)length);
        }
    }
}

// The rest of the line, up to any comment: names may hold spaces.
static Word read_name(Line line) {
    Word name = wend__io_next_word(&line, SPACES);
    for (Word word = name; word.length != 0; word = wend__io_next_word(&line, SPACES)) {
        name.length = (size_t)(word.text + word.length - name.text);
    }
    // assimp ends a line at a form feed too, and would take the rest for a statement.
    const size_t on_first_line = strcspn(name.text, "\n\f");
    name.length = name.length < on_first_line ? name.length : on_first_line;
    return name;
}

static void start_mesh(ObjReader* reader, Word name) {
    enum {
        MAX_NAME = 1000
    }; // assimp's strings hold 1,023 bytes.
    put(reader, &reader->faces, "\ng ", 3);
    put(reader, &reader->faces, name.text, name.length < MAX_NAME ? name.length : MAX_NAME);
    // So that a final backslash cannot continue the line.
    put(reader, &reader->faces, "\n", 1);
}

static void read_object(ObjReader* reader) {
    const Word name = read_name(reader->line);
    reader->object_excluded = wend__io_is_excluded(reader->import, name.text, name.length);
    reader->group_excluded = false;
    if (name.length != 0) {
        reader->object = name;
        start_mesh(reader, name);
    }
}

// By the standard "g a b" names two groups, but many exporters mean one. `exclude` matches either way.
static void read_group(ObjReader* reader) {
    const Word name = read_name(reader->line);
    reader->group_excluded = wend__io_is_excluded(reader->import, name.text, name.length);
    for (Word word; (word = wend__io_next_word(&reader->line, SPACES)).length != 0;) {
        reader->group_excluded |= wend__io_is_excluded(reader->import, word.text, word.length);
    }
    start_mesh(reader, name.length != 0 ? name : reader->object);
}

static bool is_ignored(const char* keyword) {
    static const char* const ignored[] = {"vt",     "vn",     "vp",       "vc",       "s",    "usemtl",     "mtllib",
                                          "l",      "p",      "mg",       "cstype",   "deg",  "bmat",       "step",
                                          "curv",   "curv2",  "parm",     "trim",     "hole", "scrv",       "sp",
                                          "end",    "bevel",  "c_interp", "d_interp", "lod",  "shadow_obj", "trace_obj",
                                          "usemap", "maplib", "con",      "ctech",    "stech"};
    for (size_t i = 0; i < sizeof ignored / sizeof ignored[0]; i++) {
        if (wend__io_same_word(keyword, ignored[i])) {
            return true;
        }
    }
    return false;
}

static wend_status read_statement(ObjReader* reader) {
    const Word word = wend__io_next_word(&reader->line, SPACES);
    char keyword[16] = "";
    memcpy(keyword, word.text, word.length < sizeof keyword ? word.length : sizeof keyword - 1);
    if (wend__io_same_word(keyword, "v")) {
        return read_vertex(reader);
    }
    if (wend__io_same_word(keyword, "f") || wend__io_same_word(keyword, "fo")) {
        return read_face(reader);
    }
    if (wend__io_same_word(keyword, "o")) {
        read_object(reader);
    } else if (wend__io_same_word(keyword, "g")) {
        read_group(reader);
    } else if (wend__io_same_word(keyword, "surf")) {
        return FAIL_WORD(reader, word, "free-form surfaces cannot be read; export them as polygons");
    } else if (word.length != 0 && !is_ignored(keyword)) {
        return FAIL_WORD(reader, word, "'%.*s' is not an OBJ statement", WORD(word));
    }
    return WEND_OK;
}

// Takes in the lines that a final backslash continues, and returns how many. A comment may end in a Windows path.
static uint32_t join_lines(Line* line) {
    uint32_t joined = 0;
    const char* part = line->start;
    while (line->end > part && line->end[0] == '\n' && line->end[-1] == '\\' &&
           memchr(part, '#', (size_t)(line->end - part)) == NULL) {
        part = line->end;
        line->end += 1 + strcspn(line->end + 1, "\n");
        joined++;
    }
    return joined;
}

static wend_status read_statements(ObjReader* reader, const char* text) {
    wend_status status = WEND_OK;
    while (status == WEND_OK && wend__io_next_line(text, &reader->line)) {
        const uint32_t joined = join_lines(&reader->line);
        status = read_statement(reader);
        reader->line.number += joined;
    }
    if (status == WEND_OK && reader->highest_index > reader->vertex_count) {
        const Line line = reader->highest_line;
        return FAIL_AT(reader->import->error, WEND_ERROR_INVALID, reader->import->path,
                       wend__io_source(line.start, line.number, line.at),
                       "a face uses vertex %.0f, but the file has only %u", reader->highest_index,
                       reader->vertex_count);
    }
    return status;
}

wend_status wend__io_import_obj(LevelImport* import) {
    char* text = NULL;
    wend_status status = wend__io_read_text(&import->scratch, import->path, STRAY_BYTES_LATIN_1, &text, import->error);
    if (status != WEND_OK) {
        return status;
    }
    const char* name = wend__io_base_name(import->path);
    ObjReader reader = {.import = import, .object = {name, strcspn(name, "\n\r\f")}};
    start_mesh(&reader, reader.object);
    status = read_statements(&reader, text);
    if (status != WEND_OK || !reader.has_faces || import->out_of_memory) {
        return status;
    }
    put(&reader, &reader.vertices, reader.faces.data, reader.faces.size);
    put(&reader, &reader.vertices, "\n", 1);
    return import->out_of_memory ? WEND_OK : wend__io_import_clean_obj(import, &reader.vertices);
}
