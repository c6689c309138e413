// A YAML document as a tree that remembers where everything was, and typed values from it.
//
// A reader keeps its first failure and ignores the rest. So a caller reads straight on, and looks at the status at the
// end. A null node stands for a key that is absent, and gives the fallback.
#ifndef WEND_IO_YAML_H
#define WEND_IO_YAML_H

#include "support/arena.h"
#include "support/fail.h"

typedef enum YamlKind {
    YAML_NOTHING,
    YAML_SCALAR,
    YAML_LIST,
    YAML_MAP
} YamlKind;

typedef struct YamlNode {
    YamlKind kind;
    uint32_t count;   // Of children.
    uint32_t weight;  // Its size with aliases written out: 1 for each node, and more for long text.
    const char* text; // "" unless it is a scalar.
    const char* key;  // The node's key in its map. An item of a list has the list's key.
    wend_source source, key_source;
    const struct YamlNode* first;
    const struct YamlNode* next;
    struct YamlNode* last; // The last child, while children are being added.
    uint32_t shape;        // Unless it is 0, the node names just one shape of the level file: this one, less 1.
} YamlNode;

// An object of a level file that nodes were made from. Their sources have a line of 0, and its index plus 1 as a
// column.
typedef struct YamlOrigin {
    const char* path;
    const char* name;
    wend_source source;
} YamlOrigin;

static inline bool source_is_authored(wend_source source) {
    return source.line == 0 && source.column != 0;
}

typedef struct YamlReader {
    const char* path;
    Arena* arena; // Holds the tree.
    wend_status status;
    wend_error* error;
    const YamlOrigin* origins;
} YamlReader;

// Reads the reader's file, with aliases and merge keys resolved. Null on failure.
const YamlNode* wend__io_yaml_load(YamlReader* reader);

// Reads a text as the value of a key. Every node gets the one source. Null on failure.
YamlNode* wend__io_yaml_parse(YamlReader* reader, const char* text, const char* key, wend_source source);

// Makes a node the last child of a map or a list.
void wend__io_yaml_append(YamlNode* parent, YamlNode* child);

// Fails the reader with a message about a place in its file, unless it has failed already.
void wend__io_yaml_fail(YamlReader* reader, wend_source source, const char* format, ...) PRINTF_LIKE(3);

// As wend__io_yaml_fail, but with WEND_ERROR_LIMIT: for a value that is past a documented limit.
void wend__io_yaml_limit(YamlReader* reader, wend_source source, const char* format, ...) PRINTF_LIKE(3);

// Fails the reader for lack of memory unless `enough`. Returns `enough`.
bool wend__io_yaml_memory(YamlReader* reader, bool enough);

// Whether a node is of a kind, YAML_MAP or YAML_LIST. Another kind fails the reader; an absent or empty value only
// gives false.
bool wend__io_yaml_expect(YamlReader* reader, const YamlNode* node, YamlKind kind);

// Checks that a node is a map with only these keys, which end with null. `what` names it, as in "a stop".
bool wend__io_yaml_keys(YamlReader* reader, const YamlNode* node, const char* what, const char* const* keys);

// The value of a key, in any case, or null.
const YamlNode* wend__io_yaml_get(const YamlNode* map, const char* key);

// As wend__io_yaml_get, but a missing key fails the reader. `what` names the map, as in "a stop".
const YamlNode* wend__io_yaml_require(YamlReader* reader, const YamlNode* map, const char* what, const char* key);

// The items of a value that is one thing, a list of them, or absent or empty. Null past the last.
const YamlNode* wend__io_yaml_first(const YamlNode* value);
const YamlNode* wend__io_yaml_next(const YamlNode* value, const YamlNode* item);

// Numbers are refused outside `least` to `most`.
double wend__io_yaml_number(YamlReader* reader, const YamlNode* node, double least, double most, double fallback);
uint32_t wend__io_yaml_whole(YamlReader* reader, const YamlNode* node, uint32_t most, uint32_t fallback);

// Three numbers. The fallback is zero.
wend_vec3 wend__io_yaml_vec3(YamlReader* reader, const YamlNode* node, double least, double most);

bool wend__io_yaml_bool(YamlReader* reader, const YamlNode* node, bool fallback);

// The index of one of `words`, which end with null.
uint32_t wend__io_yaml_choice(YamlReader* reader, const YamlNode* node, const char* const* words, uint32_t fallback);

// Text that is not empty. The fallback is null.
const char* wend__io_yaml_text(YamlReader* reader, const YamlNode* node);

#endif
