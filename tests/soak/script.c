#include "soak/script.h"

#include <errno.h>
#include <stdlib.h>

typedef struct Field {
    const char* name;
    size_t offset;
    uint32_t floats; // 0 for a whole number
    uint32_t limit;  // which a whole number is below
} Field;

#define WHOLE(name, limit)                                                                                             \
    { #name, offsetof(Op, name), 0, limit }
#define FLOATS(name, count)                                                                                            \
    { #name, offsetof(Op, name), count, 0 }

static const Field fields[] = {
    WHOLE(who, ENTITIES),
    WHOLE(other, ENTITIES),
    WHOLE(slot, PROPS),
    WHOLE(mode, UINT32_MAX),
    WHOLE(flags, UINT32_MAX),
    WHOLE(count, UINT32_MAX),
    WHOLE(body, BODIES),
    WHOLE(filter, FILTERS),
    WHOLE(gait, GAITS),
    FLOATS(speed, 1),
    FLOATS(seconds, 1),
    FLOATS(metres, 1),
    FLOATS(at, 3),
    FLOATS(to, 3),
    FLOATS(via, 3),
    FLOATS(size, 3),
    FLOATS(turn, 3),
    FLOATS(velocity, 3),
};

const OpKind* op_kind_at(uint32_t index) {
    static const OpKind* const tables[] = {time_ops, route_ops,  entity_ops, order_ops,   behaviour_ops,
                                           prop_ops, ground_ops, close_ops,  lasting_ops, NULL};
    for (uint32_t i = 0; tables[i] != NULL; i++) {
        for (const OpKind* kind = tables[i]; kind->name != NULL; kind++) {
            if (index-- == 0) {
                return kind;
            }
        }
    }
    return NULL;
}

const OpKind* op_kind_named(const char* name) {
    uint32_t index = 0;
    while (op_kind_at(index) != NULL && strcmp(op_kind_at(index)->name, name) != 0) {
        index++;
    }
    return op_kind_at(index);
}

// With few digits, but enough to give the same bits when it is read.
static void float_print(float value, FILE* file) {
    char text[32];
    (void)snprintf(text, sizeof text, "%g", value);
    if (strtof(text, NULL) != value) {
        (void)snprintf(text, sizeof text, "%.9g", value);
    }
    (void)fputs(text, file);
}

void op_print(const Op* op, FILE* file) {
    (void)fputs(op->kind->name, file);
    for (const Field* field = fields; field < fields + COUNT_OF(fields); field++) {
        const void* value = (const char*)op + field->offset;
        if (memcmp(value, (uint32_t[3]){0}, sizeof(float) * (field->floats > 0 ? field->floats : 1)) == 0) {
            continue;
        }
        (void)fprintf(file, " %s=", field->name);
        if (field->floats == 0) {
            (void)fprintf(file, "%u", *(const uint32_t*)value);
        }
        for (uint32_t i = 0; i < field->floats; i++) {
            (void)fputs(i > 0 ? "," : "", file);
            float_print(((const float*)value)[i], file);
        }
    }
    (void)fputc('\n', file);
}

void script_print(const Script* script, FILE* file) {
    (void)fprintf(file, "level %s\n", script->level);
    for (uint32_t i = 0; i < script->count; i++) {
        op_print(&script->ops[i], file);
    }
}

static bool value_read(const Field* field, const char* text, void* value) {
    char* end = NULL;
    if (field->floats == 0) {
        const unsigned long number = strtoul(text, &end, 10);
        *(uint32_t*)value = (uint32_t)number;
        return end != text && *end == '\0' && number < field->limit;
    }
    for (uint32_t i = 0; i < field->floats; i++, text = end + 1) {
        const float number = strtof(text, &end);
        if (end == text || *end != (i + 1 < field->floats ? ',' : '\0') || !isfinite(number)) {
            return false;
        }
        ((float*)value)[i] = number;
    }
    return true;
}

static bool field_read(Op* op, const char* word) {
    const size_t length = strcspn(word, "=");
    for (const Field* field = fields; field < fields + COUNT_OF(fields); field++) {
        if (word[length] == '=' && strlen(field->name) == length && strncmp(field->name, word, length) == 0) {
            return value_read(field, word + length + 1, (char*)op + field->offset);
        }
    }
    return false;
}

// Returns null, or what is wrong with `*word`.
static const char* line_read(Script* script, char* line, const char** word) {
    static const char blanks[] = " \t\r\n";
    *word = strtok(line, blanks);
    if (*word == NULL || **word == '#') {
        return NULL;
    }
    if (strcmp(*word, "level") == 0) {
        const char* name = strtok(NULL, blanks);
        (void)snprintf(script->level, sizeof script->level, "%s", name != NULL ? name : "");
        return NULL;
    }
    Op op = {.kind = op_kind_named(*word)};
    if (op.kind == NULL || script->count == MOST_OPS) {
        return op.kind == NULL ? "is not an operation" : "is one operation too many";
    }
    while ((*word = strtok(NULL, blanks)) != NULL) {
        if (!field_read(&op, *word)) {
            return "is not a field with a value in its range";
        }
    }
    script->ops[script->count++] = op;
    return NULL;
}

bool script_read(Script* script, const char* path) {
    FILE* file = fopen(path, "r");
    if (file == NULL) {
        (void)fprintf(stderr, "%s: %s\n", path, strerror(errno));
        return false;
    }
    *script = (Script){0};
    const char* problem = NULL;
    char line[1024];
    for (uint32_t number = 1; problem == NULL && fgets(line, sizeof line, file) != NULL; number++) {
        const char* word = NULL;
        problem = line_read(script, line, &word);
        if (problem != NULL) {
            (void)fprintf(stderr, "%s:%u: \"%s\" %s\n", path, number, word, problem);
        }
    }
    (void)fclose(file);
    return problem == NULL;
}
