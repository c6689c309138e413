#include "yaml/yaml.h"

#include "support/names.h"
#include "text/words.h"
#include "wend/text.h"

#include <math.h>
#include <string.h>

static void keep_first_failure(YamlReader* reader, wend_status status, wend_source source, const char* format,
                               va_list arguments) {
    if (reader->status != WEND_OK) {
        return;
    }
    reader->status = status;
    const YamlOrigin* origin = source_is_authored(source) ? &reader->origins[source.column - 1] : NULL;
    wend__io_report_list(reader->error, status, origin == NULL ? reader->path : NULL, source, format, arguments);
    if (origin != NULL && reader->error != NULL) {
        wend__io_report(reader->error, status, origin->path, origin->source, "in the properties of '%s': %s",
                        origin->name, reader->error->message);
    }
}

void wend__io_yaml_fail(YamlReader* reader, wend_source source, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    keep_first_failure(reader, WEND_ERROR_INVALID, source, format, arguments);
    va_end(arguments);
}

void wend__io_yaml_limit(YamlReader* reader, wend_source source, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    keep_first_failure(reader, WEND_ERROR_LIMIT, source, format, arguments);
    va_end(arguments);
}

bool wend__io_yaml_memory(YamlReader* reader, bool enough) {
    if (!enough && reader->status == WEND_OK) {
        reader->status = FAIL_MEMORY(reader->error);
    }
    return enough;
}

static void fail_kind(YamlReader* reader, const YamlNode* node, const char* expected) {
    if (node->kind == YAML_SCALAR) {
        wend__io_yaml_fail(reader, node->source, "'%s' needs %s, not '%s'", node->key, expected, node->text);
    } else if (node->kind == YAML_NOTHING) {
        wend__io_yaml_fail(reader, node->key_source, "'%s' needs %s, but has no value", node->key, expected);
    } else {
        wend__io_yaml_fail(reader, node->source, "'%s' needs %s, not a %s", node->key, expected,
                           node->kind == YAML_LIST ? "list" : "map");
    }
}

bool wend__io_yaml_expect(YamlReader* reader, const YamlNode* node, YamlKind kind) {
    if (node == NULL || node->kind == YAML_NOTHING) {
        return false;
    }
    if (node->kind != kind) {
        fail_kind(reader, node, kind == YAML_LIST ? "a list" : "a map of keys and values");
    }
    return reader->status == WEND_OK;
}

// The index of a word, or that of the null at the end.
static uint32_t find_word(const char* const* words, const char* word) {
    uint32_t index = 0;
    while (words[index] != NULL && !wend__io_same_word(words[index], word)) {
        index++;
    }
    return index;
}

static void fail_key(YamlReader* reader, const YamlNode* entry, const char* what, const char* const* keys) {
    const Hint nearest = wend__io_hint_words(entry->key, keys);
    const char* hint = nearest.text;
    // Within braces, "speed: 1,5" and "speed:1" both make a key with no value.
    if (entry->kind == YAML_NOTHING && entry->key[0] >= '0' && entry->key[0] <= '9') {
        hint = "write decimals with a point";
    } else if (strchr(entry->key, ':') != NULL) {
        hint = "put a space after the colon";
    }
    wend__io_yaml_fail(reader, entry->key_source, "%s has no key '%s'; %s", what, entry->key, hint);
}

bool wend__io_yaml_keys(YamlReader* reader, const YamlNode* node, const char* what, const char* const* keys) {
    if (node->kind != YAML_MAP) {
        const Hint hint = wend__io_hint_words("", keys);
        wend__io_yaml_fail(reader, node->source, "%s must be a map of 'key: value'; for keys, %s", what, hint.text);
    }
    for (const YamlNode* entry = node->first; entry != NULL && reader->status == WEND_OK; entry = entry->next) {
        const YamlNode* first = wend__io_yaml_get(node, entry->key);
        if (keys[find_word(keys, entry->key)] == NULL) {
            fail_key(reader, entry, what, keys);
        } else if (first != NULL && first != entry) {
            wend__io_yaml_fail(reader, entry->key_source, "'%s' is given twice; the first is on line %u", entry->key,
                               first->key_source.line);
        }
    }
    return reader->status == WEND_OK;
}

const YamlNode* wend__io_yaml_get(const YamlNode* map, const char* key) {
    const YamlNode* entry = map->kind == YAML_MAP ? map->first : NULL;
    while (entry != NULL && !wend__io_same_word(entry->key, key)) {
        entry = entry->next;
    }
    return entry;
}

const YamlNode* wend__io_yaml_require(YamlReader* reader, const YamlNode* map, const char* what, const char* key) {
    const YamlNode* entry = wend__io_yaml_get(map, key);
    if (entry == NULL) {
        wend__io_yaml_fail(reader, map->source, "%s needs '%s'", what, key);
    }
    return entry;
}

const YamlNode* wend__io_yaml_first(const YamlNode* value) {
    if (value == NULL || value->kind == YAML_NOTHING) {
        return NULL;
    }
    return value->kind == YAML_LIST ? value->first : value;
}

const YamlNode* wend__io_yaml_next(const YamlNode* value, const YamlNode* item) {
    return item != value ? item->next : NULL;
}

double wend__io_yaml_number(YamlReader* reader, const YamlNode* node, double least, double most, double fallback) {
    if (node == NULL) {
        return fallback;
    }
    double value = 0;
    if (!wend_text_to_number(node->text, strlen(node->text), &value)) {
        fail_kind(reader, node, strchr(node->text, ',') ? "a number with a decimal point" : "a finite number");
        return fallback;
    }
    if (value < least || value > most) {
        wend__io_yaml_fail(reader, node->source, "'%s' must be from %.10g to %.10g, not %s", node->key, least, most,
                           node->text);
        return fallback;
    }
    return value;
}

uint32_t wend__io_yaml_whole(YamlReader* reader, const YamlNode* node, uint32_t most, uint32_t fallback) {
    const double value = wend__io_yaml_number(reader, node, 0, most, fallback);
    if (node != NULL && value != floor(value)) {
        fail_kind(reader, node, "a whole number");
    }
    return (uint32_t)value;
}

wend_vec3 wend__io_yaml_vec3(YamlReader* reader, const YamlNode* node, double least, double most) {
    float values[3] = {0};
    if (node != NULL && node->kind != YAML_LIST) {
        fail_kind(reader, node, "three numbers, [x, y, z]");
    } else if (node != NULL && node->count != 3) {
        wend__io_yaml_fail(reader, node->source, "'%s' needs three numbers, [x, y, z], but has %u%s", node->key,
                           node->count, node->count > 3 ? "; write decimals with a point" : "");
    } else if (node != NULL) {
        const YamlNode* item = node->first;
        for (int i = 0; i < 3; i++, item = item->next) {
            values[i] = (float)wend__io_yaml_number(reader, item, least, most, 0);
        }
    }
    return (wend_vec3){values[0], values[1], values[2]};
}

bool wend__io_yaml_bool(YamlReader* reader, const YamlNode* node, bool fallback) {
    // YAML 1.2 has only true and false, but people still write the other words, and editors write numbers.
    static const char* const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    if (node == NULL) {
        return fallback;
    }
    const uint32_t index = find_word(words, node->text);
    if (words[index] == NULL) {
        fail_kind(reader, node, "true or false");
    }
    return index % 2 == 1;
}

uint32_t wend__io_yaml_choice(YamlReader* reader, const YamlNode* node, const char* const* words, uint32_t fallback) {
    const char* word = wend__io_yaml_text(reader, node);
    if (word == NULL) {
        return fallback;
    }
    const uint32_t index = find_word(words, word);
    if (words[index] == NULL) {
        const Hint hint = wend__io_hint_words(word, words);
        wend__io_yaml_fail(reader, node->source, "'%s' cannot be '%s'; %s", node->key, word, hint.text);
        return fallback;
    }
    return index;
}

const char* wend__io_yaml_text(YamlReader* reader, const YamlNode* node) {
    if (node != NULL && node->text[0] == '\0') {
        fail_kind(reader, node, "a word or a name");
        return NULL;
    }
    return node != NULL ? node->text : NULL;
}
