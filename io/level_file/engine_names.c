// The names by which Godot and Unreal tell the meshes that are drawn from those that are collided with.
#include "level_file/import.h"

#include "text/words.h"

#include <string.h>

typedef enum EngineUse {
    USE_PLAIN,
    USE_ABSENT,       // Godot does not import it.
    USE_DRAWN,        // It is never collided with.
    USE_GODOT_SOLID,  // If a file has any, its other meshes are only drawn.
    USE_UNREAL_SOLID, // It stands in for the mesh whose name follows its prefix.
} EngineUse;

// Whether a name ends with a word, after one of the marks that Godot takes and before Blender's number.
static bool has_godot_suffix(const char* name, const char* word) {
    const NumberedName numbered = wend__io_split_number(name);
    const size_t length = strlen(word);
    const size_t end = numbered.stem_length;
    return end > length && strchr("-_$", name[end - length - 1]) != NULL &&
           wend__io_starts_with(name + end - length, word);
}

// The length of a name without its level of detail, as in Wall_LOD1.001. `*detail` is that level, or 0.
static size_t length_without_lod(const char* name, uint32_t* detail) {
    *detail = 0;
    for (const char* at = name; (at = strchr(at, '_')) != NULL; at++) {
        if (wend__io_starts_with(at, "_lod") && at[4] >= '0' && at[4] <= '9' && (at[5] == '\0' || at[5] == '.')) {
            *detail = (uint32_t)(at[4] - '0');
            return (size_t)(at - name);
        }
    }
    return strlen(name);
}

static EngineUse engine_use(const char* name) {
    static const struct {
        const char* suffix;
        EngineUse use;
    } suffixes[] = {{"noimp", USE_ABSENT},           {"navmesh", USE_DRAWN},       {"occonly", USE_DRAWN},
                    {"col", USE_GODOT_SOLID},        {"colonly", USE_GODOT_SOLID}, {"convcol", USE_GODOT_SOLID},
                    {"convcolonly", USE_GODOT_SOLID}};
    static const char* const prefixes[] = {"UCX_", "UBX_", "UCP_", "USP_"};
    for (size_t i = 0; i < sizeof suffixes / sizeof suffixes[0]; i++) {
        if (has_godot_suffix(name, suffixes[i].suffix)) {
            return suffixes[i].use;
        }
    }
    for (size_t i = 0; i < sizeof prefixes / sizeof prefixes[0]; i++) {
        if (strncmp(name, prefixes[i], 4) == 0) {
            return USE_UNREAL_SOLID;
        }
    }
    uint32_t detail = 0;
    length_without_lod(name, &detail);
    return detail > 0 ? USE_DRAWN : USE_PLAIN;
}

// UCX_Wall_01 stands in for Wall, and UCX_Wall_01 for Wall_01 as well.
static bool list_replaced(Arena* arena, Names* replaced, const char* name) {
    const char* stem = wend__io_copy(arena, name, wend__io_split_number(name).stem_length);
    return stem != NULL && wend__io_names_set(arena, replaced, stem, NULL) &&
           wend__io_names_set(arena, replaced, name, NULL);
}

static bool is_replaced(LevelImport* import, const Names* replaced, const char* name) {
    uint32_t detail = 0;
    const char* plain = wend__io_copy(&import->scratch, name, length_without_lod(name, &detail));
    import->out_of_memory |= plain == NULL;
    return plain != NULL && wend__io_names_find(replaced, plain) != NULL;
}

static void honour_names(LevelImport* import, const Names* replaced, bool has_godot_solids) {
    uint32_t count = 0;
    const char* example = NULL;
    LevelObject* object = NULL;
    for (uint32_t i = 0; (object = wend__io_object(import->file, i)) != NULL; i++) {
        const EngineUse use = engine_use(object->name);
        const bool is_plain = use == USE_PLAIN && object->properties.size == 0;
        object->is_excluded |= use == USE_ABSENT;
        object->is_drawn_only = use == USE_DRAWN || (use == USE_PLAIN && is_replaced(import, replaced, object->name));
        if (is_plain && has_godot_solids && object->has_mesh && !object->is_drawn_only) {
            object->is_drawn_only = true;
            example = count++ == 0 ? object->name : example;
        }
    }
    if (count > 0) {
        wend__io_note(import, NOWHERE, "meshes without -col or -colonly are not solid, as in Godot: %u, such as '%s'",
                      count, example);
    }
}

void wend__io_apply_engine_names(LevelImport* import) {
    Names replaced = {0};
    bool has_godot_solids = false;
    const char* example = NULL;
    const LevelObject* object = NULL;
    for (uint32_t i = 0; (object = wend__io_object(import->file, i)) != NULL; i++) {
        const EngineUse use = object->is_excluded ? USE_PLAIN : engine_use(object->name);
        example = example == NULL && use != USE_PLAIN ? object->name : example;
        has_godot_solids |= use == USE_GODOT_SOLID;
        import->out_of_memory |=
            use == USE_UNREAL_SOLID && !list_replaced(&import->scratch, &replaced, object->name + 4);
    }
    if (example != NULL && (import->options.with & WEND_WITH_ENGINE_NAMES) != 0) {
        honour_names(import, &replaced, has_godot_solids);
    } else if (example != NULL) {
        wend__io_note(import, NOWHERE,
                      "has names for Godot or Unreal, such as '%s'; they say what is solid only --with engine-names",
                      example);
    }
}
