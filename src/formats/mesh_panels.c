// The meshes of panel codes: WAMIT's low-order GDF, and Nemoh's. Both hold quadrilaterals, in which
// a repeated corner makes a triangle, and both may hold just one side of a symmetric body.
#include "formats/mesh_reader.h"

#include <stdlib.h>
#include <string.h>

// Fortran reads numbers apart at commas as well as at blanks.
static const char SEPARATORS[] = " \t\v\f,";

enum { MOST_ON_A_LINE = 5 }; // one more than any line needs, so that too many are noticed

// The numbers that a line starts with. Words after them are a comment.
typedef struct {
    double values[MOST_ON_A_LINE];
    size_t count;
} LeadingNumbers;

static LeadingNumbers leading_numbers(const char *line) {
    LeadingNumbers numbers = {0};
    while (line && numbers.count < MOST_ON_A_LINE) {
        line += strspn(line, SEPARATORS);
        size_t length = strspn(line, "0123456789+-.eEdD");
        char *end = NULL;
        numbers.values[numbers.count] = length > 0 ? strtod(line, &end) : 0;
        if (length == 0 || end == line) {
            break;
        }
        numbers.count++;
        line += length;
    }
    return numbers;
}

// Counted from 0. NULL if the text is shorter.
static const char *line_of(const char *text, size_t number) {
    for (; text && number > 0; number--) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text;
}

// Those of the next line that is not blank. There are none at the end of the file.
static LeadingNumbers next_numbers(MeshReader *reader) {
    while (mesh_next_line(reader)) {
        const char *line = reader->rest_of_line;
        if (line[strspn(line, SEPARATORS)] != '\0') {
            return leading_numbers(line);
        }
    }
    return (LeadingNumbers){0};
}

static bool is_whole(double value, double least, double most) {
    return value >= least && value <= most && value == floor(value);
}

static void start_panels(MeshReader *reader) {
    *reader->frame = (MeshFrame){.up.z = 1, .water_at_zero = true};
    for (char *comma = reader->rest_of_file; (comma = strchr(comma, ','));) {
        *comma = ' ';
    }
}

// Adds the other side of the body if its flag of symmetry is set.
static bool mirror(MeshReader *reader, double flag, Vec3 flip) {
    if (flag == 0) {
        return true;
    }
    if (reader->triangles->size / sizeof(Triangle) > MESH_MAX_TRIANGLES / 2) {
        return FAIL_MESH(reader,
                         "mirrored, the mesh is past the limit of %d triangles; simplify it",
                         MESH_MAX_TRIANGLES);
    }
    triangles_mirror(reader->triangles, flip);
    return buffer_check(reader->triangles, reader->error);
}

static bool add_panel(MeshReader *reader, const Vec3 corners[4]) {
    Vec3 distinct[4];
    size_t count = 0;
    for (size_t k = 0; k < 4; k++) {
        if (vec3_length(vec3_subtract(corners[k], corners[(k + 1) % 4])) > 0) {
            distinct[count++] = corners[k];
        }
    }
    return count < 3 || mesh_add_polygon(reader, distinct, count);
}

// A title; ULEN and GRAV; ISX and ISY; the number of panels; and four corners for each.
bool mesh_is_gdf(const char *text) {
    return leading_numbers(line_of(text, 1)).count == 2 &&
           leading_numbers(line_of(text, 2)).count == 2 &&
           leading_numbers(line_of(text, 3)).count > 0;
}

static const char *next_word_of_file(MeshReader *reader) {
    const char *word = mesh_next_word(reader);
    while (!word && mesh_next_line(reader)) {
        word = mesh_next_word(reader);
    }
    return word;
}

static bool read_gdf_panel(MeshReader *reader, size_t number, size_t count) {
    double v[12];
    for (size_t i = 0; i < 12; i++) {
        const char *word = next_word_of_file(reader);
        if (!word) {
            return FAIL_MESH(reader, "the file ends in panel %zu of %zu; it was cut short",
                             number + 1, count);
        }
        if (!mesh_read_coordinate(reader, word, &v[i])) {
            return false;
        }
    }
    return add_panel(
        reader,
        (Vec3[]){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, {v[6], v[7], v[8]}, {v[9], v[10], v[11]}});
}

// ULEN only scales WAMIT's results: the coordinates are lengths as they stand.
bool mesh_read_gdf(MeshReader *reader) {
    start_panels(reader);
    mesh_next_line(reader);
    mesh_next_line(reader);
    LeadingNumbers symmetry = next_numbers(reader);
    if (!is_whole(symmetry.values[0], 0, 1) || !is_whole(symmetry.values[1], 0, 1)) {
        return FAIL_MESH(reader, "in a GDF file the flags of symmetry, ISX and ISY, are 0 or 1");
    }
    LeadingNumbers size = next_numbers(reader);
    if (size.count > 1 && size.values[1] != 0) {
        return FAIL_MESH(reader,
                         "this GDF file holds higher-order patches (IGDEF is %g); export "
                         "the hull as low-order panels",
                         size.values[1]);
    }
    if (!is_whole(size.values[0], 1, MESH_MAX_TRIANGLES)) {
        return FAIL_MESH(reader, "a GDF file has from 1 to %d panels", MESH_MAX_TRIANGLES);
    }
    size_t count = (size_t)size.values[0];
    reader->rest_of_line = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!read_gdf_panel(reader, i, count)) {
            return false;
        }
    }
    if (leading_numbers(next_word_of_file(reader)).count > 0) {
        return FAIL_MESH(reader, "more numbers follow the %zu panels that line 4 states", count);
    }
    return mirror(reader, symmetry.values[0], (Vec3){-1, 1, 1}) &&
           mirror(reader, symmetry.values[1], (Vec3){1, -1, 1});
}

// The number 2 and the flag of symmetry in y; numbered nodes; panels by their nodes. A line of
// zeros ends each list.
bool mesh_is_nemoh(const char *text) {
    LeadingNumbers first = leading_numbers(text);
    return first.count == 2 && first.values[0] == 2 && leading_numbers(line_of(text, 1)).count == 4;
}

static bool read_nemoh_nodes(MeshReader *reader, Buffer *nodes) {
    for (;;) {
        LeadingNumbers numbers = next_numbers(reader);
        size_t expected = nodes->size / sizeof(Vec3) + 1;
        if (numbers.count > 0 && numbers.values[0] == 0) {
            return true;
        }
        if (numbers.count != 4 || numbers.values[0] != (double)expected) {
            return FAIL_MESH(reader,
                             "a Nemoh mesh needs node %zu and its three coordinates here, "
                             "or a line of zeros after its last node",
                             expected);
        }
        Vec3 node;
        if (!mesh_next_word(reader) || !mesh_read_point(reader, &node)) {
            return false;
        }
        buffer_append(nodes, &node, sizeof node);
        if (!buffer_check(nodes, reader->error)) {
            return false;
        }
    }
}

static bool read_nemoh_panels(MeshReader *reader, const Vec3 *nodes, size_t count) {
    for (;;) {
        LeadingNumbers numbers = next_numbers(reader);
        if (numbers.count != 4) {
            return FAIL_MESH(reader, "a Nemoh mesh needs a panel's four nodes here, or four zeros "
                                     "after its last panel; it may have been cut short");
        }
        if (numbers.values[0] == 0 && numbers.values[1] == 0) {
            return true;
        }
        Vec3 corners[4];
        for (size_t k = 0; k < 4; k++) {
            if (!nodes || !is_whole(numbers.values[k], 1, (double)count)) {
                return FAIL_MESH(reader, "a panel names node %g, but there are %zu, counted from 1",
                                 numbers.values[k], count);
            }
            corners[k] = nodes[(size_t)numbers.values[k] - 1];
        }
        if (!add_panel(reader, corners)) {
            return false;
        }
    }
}

bool mesh_read_nemoh(MeshReader *reader) {
    start_panels(reader);
    double symmetry = next_numbers(reader).values[1];
    if (!is_whole(symmetry, 0, 1)) {
        return FAIL_MESH(reader, "in a Nemoh mesh the flag of symmetry is 0 or 1");
    }
    Buffer nodes = {0};
    bool good = read_nemoh_nodes(reader, &nodes) &&
                read_nemoh_panels(reader, (const Vec3 *)nodes.data, nodes.size / sizeof(Vec3)) &&
                mirror(reader, symmetry, (Vec3){1, -1, 1});
    buffer_free(&nodes);
    return good;
}
