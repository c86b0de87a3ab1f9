// Wavefront OBJ. The faces of all objects and groups make one mesh.
#include "formats/mesh_reader.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_VERTICES = 3 * MESH_MAX_TRIANGLES, MAX_FACE_CORNERS = 1000 * 1000 };

// Statements that add no surface.
static const char *const IGNORED[] = {
    "vt",       "vn",     "vp",     "o",          "g",         "s",     "mg",
    "usemtl",   "mtllib", "l",      "p",          "lod",       "bevel", "c_interp",
    "d_interp", "usemap", "maplib", "shadow_obj", "trace_obj", "ctech", "stech"};

static bool read_vertex(MeshReader *reader, Buffer *vertices) {
    if (vertices->size / sizeof(Vec3) == MAX_VERTICES) {
        return FAIL_MESH(reader, "the mesh is past the limit of %d vertices; simplify it",
                         MAX_VERTICES);
    }
    Vec3 point; // a weight or a color may follow it
    if (!mesh_read_point(reader, &point)) {
        return false;
    }
    buffer_append(vertices, &point, sizeof point);
    return buffer_check(vertices, reader->error);
}

// A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the latest vertex.
static bool read_face(MeshReader *reader, const Buffer *vertices, Buffer *corners) {
    long count = (long)(vertices->size / sizeof(Vec3));
    buffer_truncate(corners, 0);
    for (const char *word = mesh_next_word(reader); word; word = mesh_next_word(reader)) {
        char *end = NULL;
        long index = strtol(word, &end, 10);
        if (end == word || (*end != '\0' && *end != '/')) {
            return FAIL_MESH(reader, "'%.40s' is not a vertex number", word);
        }
        if (index == 0 || index > count || index < -count) {
            return FAIL_MESH(reader,
                             "a face names vertex %.40s, but %ld come before it, counted from 1",
                             word, count);
        }
        if (corners->size / sizeof(Vec3) == MAX_FACE_CORNERS) {
            return FAIL_MESH(reader, "a face is past the limit of %d vertices", MAX_FACE_CORNERS);
        }
        size_t place = (size_t)(index > 0 ? index - 1 : count + index);
        buffer_append(corners, vertices->data + place * sizeof(Vec3), sizeof(Vec3));
    }
    size_t size = corners->size / sizeof(Vec3); // a point or an edge has no area
    return buffer_check(corners, reader->error) &&
           (size < 3 || mesh_add_polygon(reader, (Vec3 *)corners->data, size));
}

// A folder's name may end in a backslash. So here a backslash continues the line only if it stands
// alone or after a number.
static void skip_statement(MeshReader *reader) {
    reader->joins_lines = false;
    for (const char *word = mesh_next_word(reader); word; word = mesh_next_word(reader)) {
        if (strcmp(word + strspn(word, "0123456789.-/"), "\\") == 0) {
            mesh_next_line(reader);
        }
    }
}

static bool read_statement(MeshReader *reader, Buffer *vertices, Buffer *corners) {
    reader->joins_lines = true;
    const char *keyword = mesh_next_word(reader);
    if (!keyword) {
        return true;
    }
    if (strcasecmp(keyword, "v") == 0) {
        return read_vertex(reader, vertices);
    }
    if (strcasecmp(keyword, "f") == 0 || strcasecmp(keyword, "fo") == 0) {
        return read_face(reader, vertices, corners);
    }
    for (size_t i = 0; i < COUNT_OF(IGNORED); i++) {
        if (strcasecmp(keyword, IGNORED[i]) == 0) {
            skip_statement(reader);
            return true;
        }
    }
    if (strcasecmp(keyword, "cstype") == 0) {
        return FAIL_MESH(reader, "free-form surfaces are not read; export the hull as polygons");
    }
    return FAIL_MESH(reader,
                     "'%.40s' starts neither a line of an OBJ file nor another mesh that can be "
                     "read; export the hull as " MESH_FORMAT_NAMES,
                     keyword);
}

bool mesh_read_obj(MeshReader *reader) {
    Buffer vertices = {0};
    Buffer corners = {0};
    bool good = true;
    while (good && mesh_next_line(reader)) {
        good = read_statement(reader, &vertices, &corners);
    }
    buffer_free(&vertices);
    buffer_free(&corners);
    return good;
}
