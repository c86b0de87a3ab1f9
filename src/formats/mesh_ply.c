// Checks a PLY file against its header before Assimp reads it. Assimp takes a file that is cut
// short as whole, or never comes to its end. In text, it makes up a number that a line lacks, reads
// 7.5D-01 as 7.5, and loses the rest of a line at a fraction where an integer is declared.
//
// The header lists elements, such as "element vertex 36", each with its properties. In the body
// each of the 36 is a row, in which a property is one number, or a count and then that many.
#include "formats/mesh_reader.h"

#include "formats/text.h"

#include <stdlib.h>
#include <string.h>

static const char PLY_BLANKS[] = " \t\f";
static const char PLY_WORD_ENDS[] = " \t\f\r\n";

// With decimal commas, and the letters of nan and inf, which normals may be.
static const char NUMBER_CHARACTERS[] = "0123456789+-.,eEnNaAiIfF";

typedef struct {
    const char *start, *end; // of the file
    const char *at;          // the next row
    bool is_text;
    Error *error;
} PlyBody;

// Each member holds the characters that such a number may have.
typedef struct {
    const char *length; // of a list; NULL for a single number
    const char *value;
} PlyProperty;

typedef struct {
    double count;
    double least_bytes; // of a binary row
    Buffer properties;  // of PlyProperty
    // How many lead up to the last coordinate or list of vertices. A misread color after that does
    // no harm.
    size_t shaping_count;
} PlyElement;

// The first word of the next line. That may be the line's end.
static const char *next_line(const char *text) {
    text += strcspn(text, "\r\n") + 1;
    return text + strspn(text, PLY_BLANKS);
}

static const char *next_word(const char *word) {
    word += strcspn(word, PLY_WORD_ENDS);
    return word + strspn(word, PLY_BLANKS);
}

// The bytes of a number, by the start of its type's name.
static size_t type_size(const char *name) {
    static const struct {
        const char *name;
        size_t size;
    } types[] = {{"char", 1},  {"int8", 1},   {"short", 2},
                 {"int16", 2}, {"double", 8}, {"float64", 8}};
    name += *name == 'u'; // unsigned
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_starts_with(name, types[i].name)) {
            return types[i].size;
        }
    }
    return 4;
}

static const char *type_characters(const char *name) {
    bool is_real = text_starts_with(name, "float") || text_starts_with(name, "double");
    return is_real ? NUMBER_CHARACTERS : *name == 'u' ? "0123456789" : "0123456789+-";
}

static size_t property_count(const PlyElement *element) {
    return element->properties.size / sizeof(PlyProperty);
}

// From "TYPE NAME" or "list COUNT_TYPE ITEM_TYPE NAME". A face's list holds at least three
// vertices, and any other list may be empty.
static void add_property(PlyElement *element, const char *declaration) {
    bool is_list = text_starts_with(declaration, "list");
    const char *type = is_list ? next_word(declaration) : declaration;
    const char *item_type = next_word(type);
    bool is_face = is_list && text_starts_with(next_word(item_type), "vertex_ind");
    element->least_bytes += (double)(type_size(type) + (is_face ? 3 * type_size(item_type) : 0));
    PlyProperty property = {is_list ? type_characters(type) : NULL,
                            type_characters(is_list ? item_type : type)};
    buffer_append(&element->properties, &property, sizeof property);
    const char *name = next_word(is_list ? item_type : type);
    if (is_face || (strcspn(name, PLY_WORD_ENDS) == 1 && strchr("xyz", *name))) {
        element->shaping_count = property_count(element);
    }
}

static bool fail_in_row(const PlyBody *body, const char *fault) {
    size_t line = 1;
    for (const char *at = body->start; at < body->at; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return FAIL_INPUT(body->error, "line %zu has %s", line, fault);
}

static bool check_text_row(PlyBody *body, const PlyElement *element) {
    body->at += strspn(body->at, PLY_WORD_ENDS);
    if (body->at == body->end) {
        return FAIL_INPUT(body->error, "it is cut short");
    }
    const char *word = body->at;
    for (size_t i = 0; i < property_count(element); i++) {
        const PlyProperty *property = (const PlyProperty *)element->properties.data + i;
        size_t items = property->length ? strtoul(word, NULL, 10) : 0;
        for (size_t k = 0; k <= items; k++) {
            size_t length = strcspn(word, PLY_WORD_ENDS);
            if (length == 0) {
                return fail_in_row(body, "fewer numbers than the header states, or is cut short");
            }
            if (strspn(word, NUMBER_CHARACTERS) < length) {
                return fail_in_row(body, "a word that is not a number such as -0.5 or 1e-3");
            }
            const char *allowed = k == 0 && property->length ? property->length : property->value;
            if (i < element->shaping_count && strspn(word, allowed) < length) {
                return fail_in_row(body, "a number that does not fit the integer type that the "
                                         "header states for it");
            }
            word = next_word(word);
        }
    }
    body->at = word + strcspn(word, "\r\n");
    return true;
}

// Moves past the element's rows. In a binary file it moves by the least that they can take.
static bool check_rows(PlyBody *body, const PlyElement *element) {
    if (!body->is_text) {
        double bytes = element->count * element->least_bytes;
        if (!(bytes >= 0 && bytes < (double)(body->end - body->at))) {
            return FAIL_INPUT(body->error, "it is cut short");
        }
        body->at += (size_t)bytes;
        return true;
    }
    bool good = buffer_check(&element->properties, body->error);
    for (size_t row = 0; good && property_count(element) > 0 && (double)row < element->count;
         row++) {
        good = check_text_row(body, element);
    }
    return good;
}

bool mesh_check_ply(const Buffer *contents, Error *error) {
    const char *text = buffer_text(contents);
    const char *header_end = strstr(text, "end_header");
    if (!header_end || !strpbrk(header_end, "\r\n")) {
        return FAIL_INPUT(error, "it has no line end_header, or is cut short there");
    }
    PlyBody body = {text, text + contents->size, strpbrk(header_end, "\r\n"), .error = error};
    PlyElement element = {0};
    bool good = true;
    for (const char *line = text; good && line < header_end; line = next_line(line)) {
        if (text_starts_with(line, "format")) {
            body.is_text = text_starts_with(next_word(line), "ascii");
        } else if (text_starts_with(line, "property")) {
            add_property(&element, next_word(line));
        } else if (text_starts_with(line, "element")) {
            good = check_rows(&body, &element);
            buffer_free(&element.properties);
            element = (PlyElement){.count = strtod(next_word(next_word(line)), NULL)};
        }
    }
    good = good && check_rows(&body, &element);
    buffer_free(&element.properties);
    return good;
}
