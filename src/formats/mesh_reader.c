#include "formats/mesh_reader.h"

#include "base/number.h"

#include <string.h>

static const char BLANKS[] = " \t\v\f";

// Clipping ears takes cubic time at worst, so a polygon with more corners is cut into a fan of
// triangles whatever its shape. Where those overlap, they cancel in every volume and pressure.
enum { MAX_CONCAVE_CORNERS = 256 };

bool mesh_next_line(MeshReader *reader) {
    if (!reader->rest_of_file) {
        return false;
    }
    reader->rest_of_line = strsep(&reader->rest_of_file, "\n");
    reader->line++;
    return true;
}

static bool at_end_of_line(MeshReader *reader) {
    if (!reader->rest_of_line) {
        return true;
    }
    reader->rest_of_line += strspn(reader->rest_of_line, BLANKS);
    return *reader->rest_of_line == '\0' || *reader->rest_of_line == '#';
}

const char *mesh_next_word(MeshReader *reader) {
    while (!at_end_of_line(reader)) {
        char *word = strsep(&reader->rest_of_line, BLANKS);
        char *last = word + strlen(word) - 1;
        if (reader->joins_lines && *last == '\\' && at_end_of_line(reader)) {
            *last = '\0';
            mesh_next_line(reader);
        }
        if (*word) {
            return word;
        }
    }
    return NULL;
}

// Takes a decimal comma, and Fortran's D for an exponent's E.
static bool parse_coordinate(MeshReader *reader, const char *word, double *value) {
    reader->has_points = reader->has_points || strchr(word, '.');
    if (number_parse(word, value)) {
        return true;
    }
    char text[64];
    size_t length = strlen(word);
    size_t mark = strcspn(word, ",");
    if (length >= sizeof text || mark + 1 == length) {
        return false;
    }
    for (size_t i = 0; i <= length; i++) {
        text[i] = (char)(word[i] == ',' ? '.' : word[i] == 'D' || word[i] == 'd' ? 'e' : word[i]);
    }
    reader->has_commas |= mark < length;
    return number_parse(text, value);
}

bool mesh_read_coordinate(MeshReader *reader, const char *word, double *value) {
    if (!parse_coordinate(reader, word, value)) {
        return FAIL_MESH(reader, "'%.40s' is not a finite number%s", word,
                         strchr(word, ',') ? "; put spaces between the numbers, not commas" : "");
    }
    if (reader->has_points && reader->has_commas) {
        return FAIL_MESH(reader,
                         "with '%.40s' the numbers have both points and commas; export the mesh "
                         "with decimal points and no commas",
                         word);
    }
    if (fabs(*value) > MESH_MAX_COORDINATE) {
        return FAIL_MESH(reader, "the coordinate %.40s is past the limit of %g", word,
                         MESH_MAX_COORDINATE);
    }
    return true;
}

static bool read_coordinate(MeshReader *reader, double *value) {
    const char *word = mesh_next_word(reader);
    return word ? mesh_read_coordinate(reader, word, value)
                : FAIL_MESH(reader, "a vertex needs three coordinates on its line");
}

bool mesh_read_point(MeshReader *reader, Vec3 *point) {
    return read_coordinate(reader, &point->x) && read_coordinate(reader, &point->y) &&
           read_coordinate(reader, &point->z);
}

// Positive where a, b, c run counterclockwise about `normal`.
static double turn(Vec3 a, Vec3 b, Vec3 c, Vec3 normal) {
    return vec3_dot(triangle_area_vector(&(Triangle){{a, b, c}}), normal);
}

static bool fan_folds_back(const Vec3 *corners, size_t count, Vec3 normal) {
    for (size_t i = 2; i < count; i++) {
        if (turn(corners[0], corners[i - 1], corners[i], normal) < 0) {
            return true;
        }
    }
    return false;
}

// Whether the triangle at corner `tip` is convex and holds no other corner.
static bool is_ear(const Vec3 *corners, size_t count, size_t tip, Vec3 normal) {
    Vec3 a = corners[tip - 1];
    Vec3 b = corners[tip];
    Vec3 c = corners[tip + 1];
    if (turn(a, b, c, normal) <= 0) {
        return false;
    }
    for (size_t step = 2; step < count - 1; step++) {
        Vec3 p = corners[(tip + step) % count];
        if (turn(a, b, p, normal) > 0 && turn(b, c, p, normal) > 0 && turn(c, a, p, normal) >= 0) {
            return false;
        }
    }
    return true;
}

// Cuts off ears until a fan from the first corner covers the rest. Returns the corners left.
static size_t clip_ears(Buffer *triangles, Vec3 *corners, size_t count) {
    Vec3 normal = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        Triangle blade = {{corners[0], corners[i - 1], corners[i]}};
        normal = vec3_add(normal, triangle_area_vector(&blade));
    }
    while (fan_folds_back(corners, count, normal)) {
        size_t tip = 1;
        while (tip < count - 1 && !is_ear(corners, count, tip, normal)) {
            tip++;
        }
        if (tip == count - 1) {
            break;
        }
        buffer_append(triangles, &corners[tip - 1], sizeof(Triangle));
        count--;
        memmove(&corners[tip], &corners[tip + 1], (count - tip) * sizeof *corners);
    }
    return count;
}

bool mesh_add_polygon(MeshReader *reader, Vec3 *corners, size_t count) {
    if (count < 3) {
        return FAIL_MESH(reader, "a face needs at least three vertices, and this has %zu", count);
    }
    if (reader->triangles->size / sizeof(Triangle) + count - 2 > MESH_MAX_TRIANGLES) {
        return FAIL_MESH(reader, "the mesh is past the limit of %d triangles; simplify it",
                         MESH_MAX_TRIANGLES);
    }
    if (count > 3 && count <= MAX_CONCAVE_CORNERS) {
        count = clip_ears(reader->triangles, corners, count);
    }
    for (size_t i = 2; i < count; i++) {
        Triangle blade = {{corners[0], corners[i - 1], corners[i]}};
        buffer_append(reader->triangles, &blade, sizeof blade);
    }
    return buffer_check(reader->triangles, reader->error);
}
