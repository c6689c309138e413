// The text of a map. The standard and Valve 220 formats differ only in how a face aligns its texture, so one reader
// takes both, and Quake 2's extra numbers too.
#include "level_file/quake/map.h"
#include "text/words.h"
#include "wend/text.h"

#include <math.h>
#include <string.h>

enum {
    MAX_FACES = 1024, // Of one brush, whose cost grows with their square.
    LEAST_ALIGNMENT = 5,
};

static const char SPACES[] = " \t\f\v\n";
static const char MARKS[] = "{}()[]";

typedef struct MapParser {
    LevelImport* import;
    const char* at;
    Word token;         // The current token, with any quotes. Empty at the end of the text.
    wend_source source; // Of the token.
    Buffer faces;       // Of the brush in hand.
} MapParser;

static bool starts_comment(const char* at) {
    return strncmp(at, "//", 2) == 0 || *at == ';' || *at == '#';
}

// A quote ends at the line's end if not before. \" is a quote within it, unless it ends a Windows path.
static size_t quote_length(const char* at) {
    size_t length = 1;
    while (at[length] != '\0' && at[length] != '\n' && at[length] != '"') {
        const bool escape =
            at[length] == '\\' && at[length + 1] == '"' && at[length + 2 + strcspn(at + length + 2, "\"\n")] == '"';
        length += escape ? 2 : 1;
    }
    return length + (at[length] == '"');
}

static size_t token_length(const char* at) {
    if (*at == '"') {
        return quote_length(at);
    }
    return *at != '\0' && strchr(MARKS, *at) != NULL ? 1 : strcspn(at, " \t\f\v\n\"{}()[]");
}

static void take_token(MapParser* parser, const char* at, size_t length) {
    const wend_source moved = wend__io_source(parser->token.text, parser->source.line, at);
    parser->source.column = moved.column + (moved.line == parser->source.line ? parser->source.column - 1 : 0);
    parser->source.line = moved.line;
    parser->token = (Word){at, length};
    parser->at = at + length;
}

static void advance(MapParser* parser) {
    const char* at = parser->at + strspn(parser->at, SPACES);
    while (starts_comment(at)) {
        at += strcspn(at, "\n");
        at += strspn(at, SPACES);
    }
    take_token(parser, at, token_length(at));
}

// A texture's name may hold any mark, as "{fence" does.
static void advance_to_texture(MapParser* parser) {
    const char* at = parser->at + strspn(parser->at, " \t");
    take_token(parser, at, *at == '"' ? quote_length(at) : strcspn(at, SPACES));
}

static bool at_mark(const MapParser* parser, char mark) {
    return parser->token.text[0] == mark;
}

#define FAIL_TOKEN(parser, ...)                                                                                        \
    FAIL_AT((parser)->import->error, WEND_ERROR_INVALID, (parser)->import->path, (parser)->source, __VA_ARGS__)

static wend_status refuse_token(const MapParser* parser, const char* expected) {
    const Word token = parser->token;
    if (token.length == 0) {
        return FAIL_TOKEN(parser, "the file is cut short; expected %s", expected);
    }
    if (wend__io_starts_with(token.text, "patchDef") || wend__io_starts_with(token.text, "brushDef")) {
        return FAIL_TOKEN(parser, "'%.*s' cannot be read; save the map with plain brushes, as standard or Valve 220",
                          WORD(token));
    }
    return FAIL_TOKEN(parser, "expected %s, not '%.*s'%s", expected, WORD(token),
                      memchr(token.text, ',', token.length) != NULL ? "; write decimals with a point" : "");
}

// The token's text without its quotes, or null.
static const char* copy_token(const MapParser* parser) {
    const Word token = parser->token;
    const bool quoted = token.length >= 2 && token.text[0] == '"';
    return wend__io_copy(&parser->import->scratch, token.text + quoted, token.length - (quoted ? 2 : 0));
}

// Starts at "(" and stops at ")".
static wend_status parse_point(MapParser* parser, double point[3]) {
    if (!at_mark(parser, '(')) {
        return refuse_token(parser, "'(' and a point of the face");
    }
    for (int i = 0; i < 3; i++) {
        advance(parser);
        if (!wend_text_to_number(parser->token.text, parser->token.length, &point[i]) || fabs(point[i]) > 1e9) {
            return refuse_token(parser, "a coordinate");
        }
    }
    advance(parser);
    return at_mark(parser, ')') ? WEND_OK : refuse_token(parser, "')' after three coordinates");
}

// The numbers are not needed, so they are only counted: exporters write "nan" for a face that they cannot align.
static wend_status skip_alignment(MapParser* parser) {
    int count = 0;
    for (advance(parser); strchr("(){}\"", parser->token.text[0]) == NULL; advance(parser)) {
        count++;
    }
    return count >= LEAST_ALIGNMENT ? WEND_OK : refuse_token(parser, "a texture and the numbers that align it");
}

static wend_status parse_face(MapParser* parser) {
    MapFace face = {.source = parser->source};
    for (int i = 0; i < 3; i++) {
        if (i > 0) {
            advance(parser);
        }
        const wend_status status = parse_point(parser, face.points[i]);
        if (status != WEND_OK) {
            return status;
        }
    }
    advance_to_texture(parser);
    const char* texture = copy_token(parser);
    face.texture = texture != NULL ? wend__io_base_name(texture) : NULL;
    if (texture == NULL || !wend__io_append(&parser->import->scratch, &parser->faces, &face, sizeof face)) {
        return FAIL_MEMORY(parser->import->error);
    }
    return skip_alignment(parser);
}

static wend_status parse_brush(MapParser* parser, MapEntity* entity) {
    MapBrush brush = {.source = parser->source};
    parser->faces.size = 0;
    for (advance(parser); !at_mark(parser, '}'); brush.face_count++) {
        if (brush.face_count == MAX_FACES) {
            return FAIL_TOKEN(parser, "a brush has more than %d faces; split it", MAX_FACES);
        }
        const wend_status status = at_mark(parser, '(') ? parse_face(parser) : refuse_token(parser, "a face or '}'");
        if (status != WEND_OK) {
            return status;
        }
    }
    Arena* scratch = &parser->import->scratch;
    Buffer faces = {0};
    const bool copied =
        brush.face_count == 0 || wend__io_append(scratch, &faces, parser->faces.data, parser->faces.size);
    brush.faces = faces.data;
    const bool kept = copied && wend__io_append(scratch, &entity->brushes, &brush, sizeof brush);
    return kept ? WEND_OK : FAIL_MEMORY(parser->import->error);
}

static bool at_quote(const MapParser* parser) {
    return parser->token.length >= 2 && at_mark(parser, '"') && parser->at[-1] == '"';
}

static wend_status parse_property(MapParser* parser, MapEntity* entity) {
    if (!at_quote(parser)) {
        return refuse_token(parser, "a key in quotes, a brush or '}'");
    }
    MapProperty property = {.key = copy_token(parser)};
    advance(parser);
    if (!at_quote(parser)) {
        return refuse_token(parser, "a value in quotes, on one line");
    }
    property.value = copy_token(parser);
    property.source = parser->source;
    const bool kept = property.key != NULL && property.value != NULL &&
                      wend__io_append(&parser->import->scratch, &entity->properties, &property, sizeof property);
    return kept ? WEND_OK : FAIL_MEMORY(parser->import->error);
}

static wend_status parse_entity(MapParser* parser, Buffer* entities) {
    if (!at_mark(parser, '{')) {
        return refuse_token(parser, entities->size != 0
                                        ? "'{' and an entity"
                                        : "the '{' of a TrenchBroom map or the 'type octile' of a Moving AI map");
    }
    MapEntity entity = {.source = parser->source};
    for (advance(parser); !at_mark(parser, '}'); advance(parser)) {
        const wend_status status =
            at_mark(parser, '{') ? parse_brush(parser, &entity) : parse_property(parser, &entity);
        if (status != WEND_OK) {
            return status;
        }
    }
    const bool kept = wend__io_append(&parser->import->scratch, entities, &entity, sizeof entity);
    return kept ? WEND_OK : FAIL_MEMORY(parser->import->error);
}

wend_status wend__io_parse_map(QuakeMap* map, const char* text) {
    MapParser parser = {.import = map->import, .at = text, .token = {text, 0}, .source = {1, 1}};
    Buffer entities = {0};
    for (advance(&parser); parser.token.length != 0; advance(&parser)) {
        const wend_status status = parse_entity(&parser, &entities);
        if (status != WEND_OK) {
            return status;
        }
    }
    map->entities = entities.data;
    map->entity_count = COUNT_IN(entities, MapEntity);
    return WEND_OK;
}

const MapProperty* wend__io_map_property(const MapEntity* entity, const char* key) {
    const MapProperty* properties = entity->properties.data;
    for (uint32_t i = COUNT_IN(entity->properties, MapProperty); i > 0; i--) {
        if (wend__io_same_word(properties[i - 1].key, key)) {
            return &properties[i - 1];
        }
    }
    return NULL;
}

const char* wend__io_map_value(const MapEntity* entity, const char* key) {
    const MapProperty* property = wend__io_map_property(entity, key);
    return property != NULL ? property->value : "";
}

double wend__io_map_number(const MapEntity* entity, const char* key) {
    const char* value = wend__io_map_value(entity, key);
    double number = 0;
    return wend_text_to_number(value, strlen(value), &number) ? number : 0;
}
