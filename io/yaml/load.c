// Builds the tree from libfyaml's events, since libfyaml's own tree has no line or column for a list or a map.
#include "yaml/yaml.h"

#include "support/names.h"
#include "text/file.h"
#include "text/words.h"

#include <libfyaml.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_DEPTH = 32,
    MAX_OPEN_BRACKETS = 1 << 14, // Far more than MAX_DEPTH, since those in comments and quotes count too.
    MAX_SCENE_MIB = 64,
    MAX_REPEATED = 1 << 22, // The weight of all that aliases stand for.
    BYTES_PER_WEIGHT = 64
};

typedef struct YamlLoader {
    YamlReader* reader;
    const char* text;
    struct fy_diag* diagnostics;
    struct fy_parser* parser;
    struct fy_event* event; // The current event; null after a failure.
    const char* language;   // For messages.
    wend_source pinned;     // The source of every node, if the text is not the file's.
    Names anchors;
    uint32_t weight;   // Of all the nodes so far, with aliases written out.
    uint32_t repeated; // The part of `weight` that comes from aliases.
} YamlLoader;

// A map or a list that is being filled.
typedef struct YamlParent {
    YamlNode* node;
    Names keys;
} YamlParent;

// The first tab that indents a line outside brackets, or zero. Brackets in comments and quotes can mislead it, so it
// only ever explains a failure.
static wend_source find_tab(const char* text) {
    int depth = 0;
    for (Line line = {0}; wend__io_next_line(text, &line);) {
        const char* tab = line.start + strspn(line.start, " ");
        if (depth <= 0 && *tab == '\t' && wend__io_next_word(&line, " \t").length != 0) {
            return wend__io_source(line.start, line.number, tab);
        }
        for (const char* at = line.start; at < line.end; at++) {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        }
    }
    return NOWHERE;
}

static wend_source source_at(const YamlLoader* loader, wend_source source) {
    return source_is_authored(loader->pinned) ? loader->pinned : source;
}

static void fail_syntax(YamlLoader* loader) {
    void* iterator = NULL;
    const struct fy_diag_error* first = fy_diag_errors_iterate(loader->diagnostics, &iterator);
    if (first == NULL) {
        wend__io_yaml_fail(loader->reader, loader->pinned, "is not valid %s", loader->language);
        return;
    }
    const wend_source source = {(uint32_t)(first->line > 0 ? first->line : 1), (uint32_t)first->column};
    const bool slashes = strncmp(loader->text, "//", 2) == 0 || strstr(loader->text, " // ") != NULL;
    wend__io_yaml_fail(loader->reader, source_at(loader, source), "not valid %s: %s%s", loader->language, first->msg,
                       slashes ? "; a comment starts with #, not //" : "");
}

// Moves to the next event, and returns its type: none after any failure.
static enum fy_event_type advance(YamlLoader* loader) {
    if (loader->event != NULL) {
        fy_parser_event_free(loader->parser, loader->event);
    }
    loader->event = loader->reader->status == WEND_OK ? fy_parser_parse(loader->parser) : NULL;
    if (loader->event == NULL) {
        fail_syntax(loader);
        return FYET_NONE;
    }
    return loader->event->type;
}

static wend_source event_source(const YamlLoader* loader, wend_source fallback) {
    const struct fy_mark* mark = fy_event_start_mark(loader->event);
    return source_at(loader,
                     mark != NULL ? (wend_source){(uint32_t)mark->line + 1, (uint32_t)mark->column + 1} : fallback);
}

// Null for no token, and after a failure.
static const char* copy_token(YamlLoader* loader, struct fy_token* token) {
    size_t length = 0;
    const char* text = token != NULL ? fy_token_get_text(token, &length) : NULL;
    if (text == NULL) {
        return NULL;
    }
    if (memchr(text, '\0', length) != NULL) {
        wend__io_yaml_fail(loader->reader, event_source(loader, NOWHERE), "text cannot hold a zero byte");
    }
    const char* copy = wend__io_copy(loader->reader->arena, text, length);
    wend__io_yaml_memory(loader->reader, copy != NULL);
    return copy;
}

// The text between single quotes, or null after a failure. libfyaml 0.7 garbles two apostrophes in a row.
static const char* copy_single_quoted(YamlLoader* loader, struct fy_token* token) {
    const size_t start = fy_token_start_mark(token)->input_pos;
    char* text =
        wend__io_copy(loader->reader->arena, loader->text + start, fy_token_end_mark(token)->input_pos - start);
    wend__io_yaml_memory(loader->reader, text != NULL);
    if (text == NULL) {
        return NULL;
    }
    char* to = text;
    for (const char* at = text; *at != '\0';) {
        const size_t blanks = strspn(at, " \t\r\n");
        size_t breaks = 0;
        for (size_t i = 0; i < blanks; i++) {
            breaks += at[i] == '\n' || (at[i] == '\r' && at[i + 1] != '\n');
        }
        if (breaks > 0) { // the first line break is a space, unless there are more
            const size_t count = breaks - (breaks > 1);
            to = (char*)memset(to, breaks > 1 ? '\n' : ' ', count) + count;
            at += blanks;
        } else {
            at += at[0] == '\'' && at[1] == '\'';
            const size_t count = blanks + (blanks == 0);
            to = (char*)memmove(to, at, count) + count;
            at += count;
        }
    }
    *to = '\0';
    return text;
}

static void load_scalar(YamlLoader* loader, YamlNode* node) {
    struct fy_token* token = loader->event->scalar.value;
    const bool is_single_quoted = token != NULL && fy_token_scalar_style(token) == FYSS_SINGLE_QUOTED;
    const char* text = is_single_quoted ? copy_single_quoted(loader, token) : copy_token(loader, token);
    if (text == NULL) {
        return;
    }
    const bool plain = fy_token_scalar_style(token) == FYSS_PLAIN;
    if (!plain || !(text[0] == '\0' || strcmp(text, "~") == 0 || wend__io_same_word(text, "null"))) {
        node->kind = YAML_SCALAR;
        node->text = text;
        loader->weight += (uint32_t)(strlen(text) / BYTES_PER_WEIGHT);
    }
}

// The children are shared, so the tree stays small. But whoever reads it goes through them each time.
static void load_alias(YamlLoader* loader, YamlNode* node) {
    const char* name = copy_token(loader, loader->event->alias.anchor);
    const Name* anchor = name != NULL ? wend__io_names_find(&loader->anchors, name) : NULL;
    if (anchor == NULL) {
        wend__io_yaml_fail(loader->reader, node->source, "no anchor '&%s' ends before this alias", name ? name : "");
        return;
    }
    const YamlNode* target = anchor->value;
    node->kind = target->kind;
    node->count = target->count;
    node->text = target->text;
    node->first = target->first;
    loader->weight += target->weight;
    loader->repeated += target->weight;
    if (loader->repeated > MAX_REPEATED) {
        wend__io_yaml_limit(loader->reader, node->source, "aliases repeat more than %d values", MAX_REPEATED);
    }
}

void wend__io_yaml_append(YamlNode* parent, YamlNode* child) {
    child->next = NULL;
    *(parent->last != NULL ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
}

static void add_entry(YamlLoader* loader, YamlParent* map, YamlNode* entry) {
    const Name* earlier = wend__io_names_find(&map->keys, entry->key);
    if (earlier != NULL) {
        wend__io_yaml_fail(loader->reader, entry->key_source, "'%s' is given twice; the first is on line %u",
                           entry->key, ((const YamlNode*)earlier->value)->key_source.line);
    } else if (wend__io_yaml_memory(loader->reader,
                                    wend__io_names_set(loader->reader->arena, &map->keys, entry->key, entry))) {
        wend__io_yaml_append(map->node, entry);
    }
}

// "<<: *other" gives a map the keys of another that it lacks.
static void merge(YamlLoader* loader, YamlParent* map, const YamlNode* other) {
    YamlReader* reader = loader->reader;
    if (other->kind != YAML_MAP) {
        wend__io_yaml_fail(reader, other->source, "'<<' takes a map, or a list of maps");
    }
    for (const YamlNode* entry = other->first; entry != NULL && reader->status == WEND_OK; entry = entry->next) {
        if (wend__io_names_find(&map->keys, entry->key) == NULL) {
            YamlNode* copy = wend__io_take(reader->arena, 1, sizeof *copy);
            if (wend__io_yaml_memory(reader, copy != NULL) && copy != NULL) {
                *copy = *entry;
                add_entry(loader, map, copy);
            }
        }
    }
}

static YamlNode* load_node(YamlLoader* loader, const char* key, wend_source key_source, uint32_t depth);

static void load_list(YamlLoader* loader, YamlNode* node, uint32_t depth) {
    node->kind = YAML_LIST;
    while (advance(loader) != FYET_SEQUENCE_END) {
        YamlNode* item = load_node(loader, node->key, node->source, depth + 1);
        if (item == NULL) {
            return;
        }
        wend__io_yaml_append(node, item);
    }
}

static YamlNode* load_entry(YamlLoader* loader, const YamlNode* map, uint32_t depth) {
    const YamlNode* key = load_node(loader, map->key, map->source, depth);
    if (key == NULL) {
        return NULL;
    }
    if (key->text[0] == '\0') {
        wend__io_yaml_fail(loader->reader, key->source, "a key must be a name");
    }
    advance(loader);
    return load_node(loader, key->text, key->source, depth);
}

static void load_map(YamlLoader* loader, YamlNode* node, uint32_t depth) {
    YamlParent map = {.node = node};
    node->kind = YAML_MAP;
    const YamlNode* merged = NULL;
    while (advance(loader) != FYET_MAPPING_END) {
        YamlNode* entry = load_entry(loader, node, depth + 1);
        if (entry == NULL) {
            return;
        }
        if (merged == NULL && strcmp(entry->key, "<<") == 0) {
            merged = entry;
        } else {
            add_entry(loader, &map, entry);
        }
    }
    if (merged != NULL && merged->kind == YAML_LIST) {
        merged = merged->first;
    }
    for (; merged != NULL; merged = merged->next) {
        merge(loader, &map, merged);
    }
}

// Fills a node from the event in hand and those within it, and returns the name of its anchor or null.
static const char* load_content(YamlLoader* loader, YamlNode* node, uint32_t depth) {
    const struct fy_event* event = loader->event;
    const char* anchor = NULL;
    if (event->type == FYET_SCALAR) {
        anchor = copy_token(loader, event->scalar.anchor);
        load_scalar(loader, node);
    } else if (event->type == FYET_SEQUENCE_START) {
        anchor = copy_token(loader, event->sequence_start.anchor);
        load_list(loader, node, depth);
    } else if (event->type == FYET_MAPPING_START) {
        anchor = copy_token(loader, event->mapping_start.anchor);
        load_map(loader, node, depth);
    } else if (event->type == FYET_ALIAS) {
        load_alias(loader, node);
    } else {
        fail_syntax(loader);
    }
    return anchor;
}

// Null on failure.
static YamlNode* load_node(YamlLoader* loader, const char* key, wend_source key_source, uint32_t depth) {
    YamlReader* reader = loader->reader;
    YamlNode* node = wend__io_take(reader->arena, 1, sizeof *node);
    wend__io_yaml_memory(reader, node != NULL);
    if (node == NULL || loader->event == NULL) {
        return NULL;
    }
    *node = (YamlNode){.text = "", .key = key, .source = event_source(loader, key_source), .key_source = key_source};
    if (depth > MAX_DEPTH) {
        wend__io_yaml_limit(reader, node->source, "lists and maps are nested more than %d deep", MAX_DEPTH);
        return NULL;
    }
    const uint32_t weight_before = loader->weight++;
    const char* anchor = load_content(loader, node, depth);
    node->weight = loader->weight - weight_before;
    if (anchor != NULL) {
        wend__io_yaml_memory(reader, wend__io_names_set(reader->arena, &loader->anchors, anchor, node));
    }
    return reader->status == WEND_OK ? node : NULL;
}

// Documents with nothing in them, as a last "---" makes, are passed over.
static YamlNode* load_stream(YamlLoader* loader, const char* key) {
    const wend_source start = source_at(loader, (wend_source){1, 1});
    YamlNode* root = NULL;
    advance(loader);
    while (advance(loader) == FYET_DOCUMENT_START) {
        advance(loader);
        YamlNode* document = load_node(loader, key, start, 0);
        if (document != NULL && document->kind != YAML_NOTHING) {
            if (root != NULL) {
                wend__io_yaml_fail(loader->reader, document->source, "a second document; a file holds one scene");
            }
            root = document;
        }
        advance(loader);
    }
    if (root == NULL) {
        wend__io_yaml_fail(loader->reader, start, "the file is empty");
    }
    return root;
}

// libfyaml's message about a tab names some other cause.
static void blame_tabs(YamlReader* reader, const char* text) {
    const wend_source tab = reader->status == WEND_ERROR_INVALID ? find_tab(text) : NOWHERE;
    if (tab.line != 0) {
        wend__io_report(reader->error, reader->status, reader->path, tab,
                        "this line is indented with a tab, which YAML does not allow; use spaces");
    }
}

static void discard_output(struct fy_diag* diagnostics, void* user, const char* text, size_t length) {
    (void)diagnostics;
    (void)user;
    (void)text;
    (void)length;
}

static bool start_parser(YamlLoader* loader) {
    struct fy_diag_cfg quiet;
    fy_diag_cfg_default(&quiet);
    quiet.fp = NULL;
    quiet.output_fn = discard_output;
    loader->diagnostics = fy_diag_create(&quiet);
    if (loader->diagnostics == NULL) {
        return false;
    }
    fy_diag_set_collect_errors(loader->diagnostics, true);
    // Sloppy indentation lets a closing bracket stand under its key, as people write it.
    const struct fy_parse_cfg config = {.flags = FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION,
                                        .diag = loader->diagnostics};
    loader->parser = fy_parser_create(&config);
    return loader->parser != NULL && fy_parser_set_string(loader->parser, loader->text, strlen(loader->text)) == 0;
}

// libfyaml holds hundreds of bytes for each open bracket, and reads them all before it gives the first event.
static bool check_brackets(const YamlLoader* loader) {
    const char* text = loader->text;
    uint32_t depth = 0;
    for (const char* at = text; (at = strpbrk(at, "[]{}")) != NULL; at++) {
        depth = *at == '[' || *at == '{' ? depth + 1 : depth - (depth != 0);
        if (depth > MAX_OPEN_BRACKETS) {
            wend__io_yaml_limit(loader->reader, source_at(loader, wend__io_source(text, 1, at)),
                                "%u brackets are open; lists and maps may be nested %d deep", depth, MAX_DEPTH);
            return false;
        }
    }
    return true;
}

// Null on failure.
static const char* read_text(YamlReader* reader) {
    struct stat facts;
    if (stat(reader->path, &facts) == 0 && facts.st_size > MAX_SCENE_MIB << 20) {
        wend__io_yaml_limit(reader, NOWHERE, "is larger than %d MiB, which is the most for a scene", MAX_SCENE_MIB);
        return NULL;
    }
    char* text = NULL;
    reader->status = wend__io_read_text(reader->arena, reader->path, STRAY_BYTES_REFUSED, &text, reader->error);
    return reader->status == WEND_OK ? text : NULL;
}

static YamlNode* load_text(YamlLoader loader, const char* key) {
    if (!check_brackets(&loader)) {
        return NULL;
    }
    YamlNode* root = wend__io_yaml_memory(loader.reader, start_parser(&loader)) ? load_stream(&loader, key) : NULL;
    if (loader.event != NULL) {
        fy_parser_event_free(loader.parser, loader.event);
    }
    fy_parser_destroy(loader.parser);
    fy_diag_destroy(loader.diagnostics);
    return loader.reader->status == WEND_OK ? root : NULL;
}

const YamlNode* wend__io_yaml_load(YamlReader* reader) {
    const char* text = read_text(reader);
    if (text == NULL) {
        return NULL;
    }
    const bool is_json = wend__io_same_word(wend__io_extension(reader->path), ".json");
    const YamlNode* root =
        load_text((YamlLoader){.reader = reader, .text = text, .language = is_json ? "JSON" : "YAML"}, "scene");
    blame_tabs(reader, is_json ? "" : text);
    return root;
}

YamlNode* wend__io_yaml_parse(YamlReader* reader, const char* text, const char* key, wend_source source) {
    return load_text((YamlLoader){.reader = reader, .text = text, .language = "YAML", .pinned = source}, key);
}
