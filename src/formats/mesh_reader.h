// What the readers of the mesh formats share.
#pragma once

#include "formats/mesh.h"

enum { STL_HEADER_BYTES = 84, STL_FACET_BYTES = 50 };

typedef struct {
    const char *name;
    Buffer *triangles;
    Error *error;

    // The place in a text file, which is cut into words where it lies.
    char *rest_of_file; // NULL on the last line
    char *rest_of_line;
    size_t line;
} MeshReader;

bool mesh_next_line(MeshReader *reader);
const char *mesh_next_word(MeshReader *reader); // NULL at the end of the line
bool mesh_read_point(MeshReader *reader, Vec3 *point);

// Splits a polygon into triangles, and reorders `corners` in doing so.
bool mesh_add_polygon(MeshReader *reader, Vec3 *corners, size_t count);

#define FAIL_MESH(reader, ...)                                                                     \
    (error_set((reader)->error, ERROR_INPUT, 0, __VA_ARGS__),                                      \
     error_prefix((reader)->error, "%s:%zu: ", (reader)->name, (reader)->line), false)

bool mesh_read_binary_stl(MeshReader *reader, const Buffer *contents);
bool mesh_read_ascii_stl(MeshReader *reader);
bool mesh_read_obj(MeshReader *reader);
