#include "level_file/gltf_tree.h"

#include "support/fail.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 256,      // Of brackets, and of nodes.
    MAX_REPEATS = 100000, // Copies of nodes that have more than one parent.
    ITEM_DEPTH = 3,       // The brackets round the keys of a node or a scene.
};

// A node or a scene.
typedef struct Branch {
    uint32_t first_child, child_count;
    uint32_t height; // 0 until it is measured.
    double size;     // Nodes in the branch, counting every copy.
} Branch;

typedef struct GltfTree {
    Buffer nodes, scenes; // Of Branch.
    Buffer children;      // Of indices among the nodes.
    Buffer* list;         // `nodes` or `scenes`, whichever the scan is in, or null.
    bool in_children;
} GltfTree;

// Moves from a JSON string's opening quote to its closing one, or to the last character of the text.
static const char* skip_string(const char* at) {
    while (at[1] != '\0' && *++at != '"') {
        at += *at == '\\' && at[1] != '\0';
    }
    return at;
}

static bool is_key(const char* at, const char* quoted) {
    return strncmp(at, quoted, strlen(quoted)) == 0;
}

static void note_string(GltfTree* tree, const char* at, int depth) {
    if (depth == 1) {
        Buffer* other = is_key(at, "\"scenes\"") ? &tree->scenes : NULL;
        tree->list = is_key(at, "\"nodes\"") ? &tree->nodes : other;
        tree->in_children = false;
    } else if (depth == ITEM_DEPTH && tree->list != NULL && tree->list->size != 0) {
        tree->in_children = is_key(at, tree->list == &tree->nodes ? "\"children\"" : "\"nodes\"");
    }
}

static wend_status scan(LevelImport* import, GltfTree* tree, const char* json) {
    int depth = 0;
    bool ok = true;
    for (const char* at = json; *at != '\0' && depth >= 0 && ok; at++) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (depth > MAX_DEPTH) {
            return FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path, "has brackets more than %d deep", MAX_DEPTH);
        }
        if (*at == '"') {
            note_string(tree, at, depth);
            at = skip_string(at);
        } else if (*at == '{' && depth == ITEM_DEPTH && tree->list != NULL) {
            const Branch branch = {.first_child = COUNT_IN(tree->children, uint32_t)};
            ok = wend__io_append(&import->scratch, tree->list, &branch, sizeof branch);
        } else if (*at >= '0' && *at <= '9' && depth == ITEM_DEPTH + 1 && tree->in_children) {
            const uint32_t child = (uint32_t)strtoul(at, NULL, 10);
            ok = wend__io_append(&import->scratch, &tree->children, &child, sizeof child);
            ((Branch*)tree->list->data)[COUNT_IN(*tree->list, Branch) - 1].child_count++;
            at += strspn(at, "0123456789") - 1;
        }
    }
    return ok ? WEND_OK : FAIL_MEMORY(import->error);
}

// Works out a branch's height and size. False if it is more than `room` nodes high, as a cycle is.
static bool measure_branch(const GltfTree* tree, Branch* branch, uint32_t room) {
    if (branch->height != 0 || room == 0) {
        return room != 0 && branch->height <= room;
    }
    uint32_t highest = 0;
    double size = 1;
    for (uint32_t i = 0; i < branch->child_count; i++) {
        const uint32_t index = ((const uint32_t*)tree->children.data)[branch->first_child + i];
        if (index < COUNT_IN(tree->nodes, Branch)) {
            Branch* child = (Branch*)tree->nodes.data + index;
            if (!measure_branch(tree, child, room - 1)) {
                return false;
            }
            highest = child->height > highest ? child->height : highest;
            size += child->size;
        }
    }
    branch->height = highest + 1;
    branch->size = size;
    return true;
}

static wend_status check_branches(const LevelImport* import, const GltfTree* tree, Buffer list, uint32_t room) {
    for (uint32_t i = 0; i < COUNT_IN(list, Branch); i++) {
        Branch* branch = (Branch*)list.data + i;
        if (!measure_branch(tree, branch, room)) {
            return FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path,
                           "the children of node %u are more than %d deep, or form a ring", i, MAX_DEPTH);
        }
        if (branch->size > (double)COUNT_IN(tree->nodes, Branch) + MAX_REPEATS) {
            return FAIL_IN(import->error, WEND_ERROR_LIMIT, import->path,
                           "repeats nodes more than %d times; in glTF a node has one parent", MAX_REPEATS);
        }
    }
    return WEND_OK;
}

wend_status wend__io_check_gltf_tree(LevelImport* import, const char* json) {
    GltfTree tree = {0};
    wend_status status = scan(import, &tree, json);
    status = status == WEND_OK ? check_branches(import, &tree, tree.nodes, MAX_DEPTH) : status;
    return status == WEND_OK ? check_branches(import, &tree, tree.scenes, MAX_DEPTH + 1) : status;
}
