// The text of a map. The standard and Valve 220 formats differ only in how a face aligns its texture, so one reader
// takes both, with Quake 2's flags and Quake 3's patches and brush primitives.
#include "level_file/quake/map.h"
#include "text/words.h"
#include "wend/text.h"

#include <math.h>
#include <string.h>

enum {
    MAX_FACES = 1024,       // Of one brush, whose cost grows with their square.
    MAX_PATCH_SIDE = 255,   // Control points.
    STANDARD_ALIGNMENT = 5, // Tokens, in each format.
    VALVE_ALIGNMENT = 15,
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
    if (wend__io_is_word(token, "brushDef3") || wend__io_is_word(token, "Version")) {
        return FAIL_TOKEN(parser, "'%.*s' is of Doom 3, whose maps cannot be read; save the map for Quake 3",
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

// Starts at "(" and stops at the ")" that closes it.
static wend_status skip_brackets(MapParser* parser) {
    for (int depth = 0;; advance(parser)) {
        depth += at_mark(parser, '(') - at_mark(parser, ')');
        if (depth <= 0 || strchr("{}", parser->token.text[0]) != NULL) {
            return depth == 0 && at_mark(parser, ')') ? WEND_OK : refuse_token(parser, "numbers in brackets");
        }
    }
}

// The numbers that align the texture are only counted: exporters write "nan" for a face that they cannot align. The
// flags may follow them.
static wend_status parse_flags(MapParser* parser, MapFace* face, int alignment) {
    advance(parser);
    const int least = alignment;
    alignment = at_mark(parser, '[') ? VALVE_ALIGNMENT : alignment;
    int count = 0;
    for (; strchr("(){}\"", parser->token.text[0]) == NULL; advance(parser), count++) {
        double flags = 0;
        if (count >= alignment && count < alignment + 2 &&
            wend_text_to_number(parser->token.text, parser->token.length, &flags) && fabs(flags) <= UINT32_MAX) {
            *(count == alignment ? &face->contents : &face->surface) = (uint32_t)(int64_t)flags;
        }
    }
    return count >= least ? WEND_OK : refuse_token(parser, "a texture and the numbers that align it");
}

// A brush primitive has a matrix before its texture, and no alignment after it.
static wend_status parse_face(MapParser* parser, bool is_primitive) {
    MapFace face = {.source = parser->source};
    wend_status status = parse_point(parser, face.points[0]);
    for (int i = 1; i < 3 + is_primitive && status == WEND_OK; i++) {
        advance(parser);
        status = i < 3 ? parse_point(parser, face.points[i]) : skip_brackets(parser);
    }
    if (status != WEND_OK) {
        return status;
    }
    advance_to_texture(parser);
    face.texture = copy_token(parser);
    status = parse_flags(parser, &face, is_primitive ? 0 : STANDARD_ALIGNMENT);
    const bool kept =
        face.texture != NULL && wend__io_append(&parser->import->scratch, &parser->faces, &face, sizeof face);
    return kept ? status : FAIL_MEMORY(parser->import->error);
}

// Moves to the next token, which must be a mark.
static wend_status expect_mark(MapParser* parser, char mark) {
    advance(parser);
    return at_mark(parser, mark) ? WEND_OK : refuse_token(parser, (const char[]){'\'', mark, '\'', '\0'});
}

// Reads "(", some numbers, and whatever else comes before the ")".
static wend_status parse_tuple(MapParser* parser, double* numbers, int count) {
    const wend_status status = expect_mark(parser, '(');
    for (int i = 0; i < count && status == WEND_OK; i++) {
        advance(parser);
        if (!wend_text_to_number(parser->token.text, parser->token.length, &numbers[i]) || fabs(numbers[i]) > 1e9) {
            return refuse_token(parser, "a number");
        }
    }
    while (status == WEND_OK && strchr("(){}", parser->token.text[0]) == NULL) {
        advance(parser);
    }
    return status != WEND_OK || at_mark(parser, ')') ? status : refuse_token(parser, "')'");
}

static wend_status parse_control_points(MapParser* parser, MapPatch* patch) {
    double* points = wend__io_take(&parser->import->scratch, (size_t)patch->rows * patch->columns, sizeof(double[3]));
    patch->points = points;
    wend_status status = points != NULL ? expect_mark(parser, '(') : FAIL_MEMORY(parser->import->error);
    for (uint32_t row = 0; row < patch->rows && status == WEND_OK; row++) {
        status = expect_mark(parser, '(');
        for (uint32_t column = 0; column < patch->columns && status == WEND_OK; column++, points += 3) {
            status = parse_tuple(parser, points, 3);
        }
        status = status == WEND_OK ? expect_mark(parser, ')') : status;
    }
    return status == WEND_OK ? expect_mark(parser, ')') : status;
}

static bool is_patch_side(double count) {
    return count >= 3 && count <= MAX_PATCH_SIDE && fmod(count, 2) == 1;
}

// Starts at the keyword, and stops at the "}" that ends the patch's own block.
static wend_status parse_patch(MapParser* parser, MapEntity* entity) {
    MapPatch patch = {.source = parser->source};
    wend_status status = expect_mark(parser, '{');
    if (status != WEND_OK) {
        return status;
    }
    parser->at += strspn(parser->at, SPACES);
    advance_to_texture(parser);
    patch.texture = copy_token(parser);
    double sides[2] = {0};
    if ((status = parse_tuple(parser, sides, 2)) != WEND_OK) {
        return status;
    }
    if (!is_patch_side(sides[0]) || !is_patch_side(sides[1])) {
        return FAIL_TOKEN(parser, "a patch has %g by %g control points; each must be odd, and from 3 to %d", sides[0],
                          sides[1], MAX_PATCH_SIDE);
    }
    patch.rows = (uint32_t)sides[0];
    patch.columns = (uint32_t)sides[1];
    if ((status = parse_control_points(parser, &patch)) != WEND_OK) {
        return status;
    }
    const bool kept =
        patch.texture != NULL && wend__io_append(&parser->import->scratch, &entity->patches, &patch, sizeof patch);
    return kept ? expect_mark(parser, '}') : FAIL_MEMORY(parser->import->error);
}

// Starts at the first face, and stops at "}".
static wend_status parse_faces(MapParser* parser, MapEntity* entity, wend_source source, bool is_primitive) {
    MapBrush brush = {.source = source};
    parser->faces.size = 0;
    for (; !at_mark(parser, '}'); brush.face_count++) {
        if (brush.face_count == MAX_FACES) {
            return FAIL_TOKEN(parser, "a brush has more than %d faces; split it", MAX_FACES);
        }
        const wend_status status =
            at_mark(parser, '(') ? parse_face(parser, is_primitive) : refuse_token(parser, "a face or '}'");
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

// Starts at "{" and stops at its "}".
static wend_status parse_brush(MapParser* parser, MapEntity* entity) {
    const wend_source source = parser->source;
    advance(parser);
    wend_status status = WEND_OK;
    if (wend__io_starts_with(parser->token.text, "patchDef")) {
        status = parse_patch(parser, entity);
    } else if (!wend__io_is_word(parser->token, "brushDef")) {
        return parse_faces(parser, entity, source, false);
    } else if ((status = expect_mark(parser, '{')) == WEND_OK) {
        advance(parser);
        status = parse_faces(parser, entity, source, true);
    }
    return status == WEND_OK ? expect_mark(parser, '}') : status;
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
    MapEntity entity = {.source = parser->source,
                        .bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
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

bool wend__io_parse_triple(const char* text, double point[3]) {
    Line line = {0};
    bool sound = wend__io_next_line(text, &line);
    for (int i = 0; i < 3 && sound; i++) {
        const Word word = wend__io_next_word(&line, " \t");
        sound = wend_text_to_number(word.text, word.length, &point[i]);
    }
    return sound && wend__io_next_word(&line, " \t").length == 0;
}
