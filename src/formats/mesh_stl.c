// STL. Its stored normals are ignored, since many programs leave them zero or stale.
#include "formats/mesh_reader.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

// A binary file has 80 bytes of any text and a count, and then for each facet a normal, three
// corners and two spare bytes.
enum { STL_WORD_BYTES = 4, STL_POINT_BYTES = 3 * STL_WORD_BYTES, STL_FACET_BYTES = 50 };

static uint32_t little_endian_word(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool read_binary_point(const unsigned char *bytes, Vec3 *point) {
    double values[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t word = little_endian_word(bytes + STL_WORD_BYTES * i);
        float value = 0;
        memcpy(&value, &word, sizeof value);
        values[i] = value;
        if (!(fabs(values[i]) <= MESH_MAX_COORDINATE)) {
            return false;
        }
    }
    *point = (Vec3){values[0], values[1], values[2]};
    return true;
}

static size_t facets_stated(const Buffer *contents) {
    return little_endian_word((const unsigned char *)contents->data + STL_HEADER_BYTES -
                              STL_WORD_BYTES);
}

static size_t facets_held(const Buffer *contents) {
    return (contents->size - STL_HEADER_BYTES) / STL_FACET_BYTES;
}

bool mesh_stl_is_whole(const Buffer *contents) {
    return facets_stated(contents) == facets_held(contents);
}

bool mesh_read_binary_stl(MeshReader *reader, const Buffer *contents) {
    const unsigned char *bytes = (const unsigned char *)contents->data;
    size_t stated = facets_stated(contents);
    size_t held = facets_held(contents);
    if (stated != held) {
        return FAIL_INPUT(reader->error,
                          "%s: as a binary STL it states %zu triangles but holds %zu, so it is "
                          "damaged or in another format; export it again as " MESH_FORMAT_NAMES,
                          reader->name, stated, held);
    }
    if (held > MESH_MAX_TRIANGLES) {
        return FAIL_INPUT(reader->error, "%s: %zu triangles are past the limit of %d; simplify it",
                          reader->name, held, MESH_MAX_TRIANGLES);
    }
    for (size_t i = 0; i < held; i++) {
        const unsigned char *facet = bytes + STL_HEADER_BYTES + i * STL_FACET_BYTES;
        Triangle triangle;
        for (size_t corner = 0; corner < 3; corner++) {
            if (!read_binary_point(facet + STL_POINT_BYTES * (corner + 1),
                                   &triangle.corners[corner])) {
                return FAIL_INPUT(reader->error,
                                  "%s: triangle %zu has a coordinate that is not a number within "
                                  "±%g; export the mesh again",
                                  reader->name, i + 1, MESH_MAX_COORDINATE);
            }
        }
        buffer_append(reader->triangles, &triangle, sizeof triangle);
    }
    return buffer_check(reader->triangles, reader->error);
}

typedef struct {
    Vec3 corners[4]; // a few programs write quadrilaterals
    size_t count;
} Facet;

static bool read_keyword(MeshReader *reader, const char *word, Facet *facet) {
    if (strcasecmp(word, "vertex") == 0) {
        if (facet->count == COUNT_OF(facet->corners)) {
            return FAIL_MESH(reader, "too many vertices in one facet; 'endloop' is missing");
        }
        return mesh_read_point(reader, &facet->corners[facet->count++]);
    }
    if (strcasecmp(word, "endloop") == 0) {
        size_t count = facet->count;
        facet->count = 0;
        return mesh_add_polygon(reader, facet->corners, count);
    }
    if (strcasecmp(word, "normal") == 0) {
        for (int i = 0; i < 3; i++) {
            mesh_next_word(reader);
        }
        return true;
    }
    if (strcasecmp(word, "solid") == 0 || strcasecmp(word, "endsolid") == 0 ||
        strcasecmp(word, "color") == 0) {
        reader->rest_of_line = NULL; // a name or a color
        return true;
    }
    static const char *const plain[] = {"facet", "outer", "loop", "endfacet", "end"};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (strcasecmp(word, plain[i]) == 0) {
            return true;
        }
    }
    return FAIL_MESH(reader, "'%.40s' does not belong here in an STL file", word);
}

bool mesh_read_ascii_stl(MeshReader *reader) {
    Facet facet = {0};
    while (mesh_next_line(reader)) {
        for (const char *word = mesh_next_word(reader); word; word = mesh_next_word(reader)) {
            if (!read_keyword(reader, word, &facet)) {
                return false;
            }
        }
    }
    if (facet.count > 0) {
        return FAIL_MESH(reader, "the file ends inside a facet; it was cut short");
    }
    return true;
}
