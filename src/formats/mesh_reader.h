// What the readers of the mesh formats share.
#pragma once

#include "formats/mesh.h"

enum { STL_HEADER_BYTES = 84 }; // of a binary file, with its count of triangles

typedef struct {
    const char *name;
    Buffer *triangles;
    MeshFrame *frame;
    Error *error;

    // The place in a text file. Reading overwrites the text, to end each word with a NUL.
    char *rest_of_file; // NULL on the last line
    char *rest_of_line;
    size_t line;
    bool joins_lines;            // a backslash at the end of one continues it
    bool has_points, has_commas; // as decimal marks
} MeshReader;

bool mesh_next_line(MeshReader *reader);
const char *mesh_next_word(MeshReader *reader); // NULL at the end of the line
bool mesh_read_coordinate(MeshReader *reader, const char *word, double *value);
bool mesh_read_point(MeshReader *reader, Vec3 *point);

// Splits a polygon into triangles, and reorders `corners` in doing so.
bool mesh_add_polygon(MeshReader *reader, Vec3 *corners, size_t count);

#define FAIL_MESH(reader, ...)                                                                     \
    (error_set((reader)->error, ERROR_INPUT, 0, __VA_ARGS__),                                      \
     error_prefix((reader)->error, "%s:%zu: ", (reader)->name, (reader)->line), false)

// Whether a binary STL file holds as many triangles as it states.
bool mesh_stl_is_whole(const Buffer *contents);
bool mesh_read_binary_stl(MeshReader *reader, const Buffer *contents);
bool mesh_read_ascii_stl(MeshReader *reader);
bool mesh_read_obj(MeshReader *reader);

// Each `is` tells its format from the first lines of a text.
bool mesh_is_gdf(const char *text);
bool mesh_read_gdf(MeshReader *reader);
bool mesh_is_nemoh(const char *text);
bool mesh_read_nemoh(MeshReader *reader);

// Fails if the body of a PLY file lacks anything that its header states.
bool mesh_check_ply(const Buffer *contents, Error *error);

// The formats that Assimp reads.
typedef struct SceneFormat SceneFormat;
const SceneFormat *mesh_scene_format(const Buffer *contents); // NULL for any other
bool mesh_read_scene(MeshReader *reader, const SceneFormat *format, const Buffer *contents);
