#include "formats/mesh_reader.h"

#include "formats/gzip.h"
#include "formats/text.h"

#include <string.h>
#include <strings.h>

static bool has_utf8_mark(const Buffer *contents) {
    return text_starts_with(buffer_text(contents), UTF8_BYTE_ORDER_MARK);
}

// A binary STL may start with "solid" too, but the top byte of its triangle count is zero. Text
// has zeros only as UTF-16, where they take every other byte.
static bool is_binary_stl(const Buffer *contents) {
    if (contents->size < STL_HEADER_BYTES || !memchr(contents->data, 0, STL_HEADER_BYTES) ||
        text_is_utf16(contents)) {
        return false;
    }
    for (size_t i = 0; i + 1 < contents->size && i < 2 * STL_HEADER_BYTES; i += 2) {
        if ((contents->data[i] == 0) == (contents->data[i + 1] == 0)) {
            return true;
        }
    }
    return false;
}

// Only names and comments hold more than ASCII, often in a local code page that text_decode would
// refuse. Neither is used, so such bytes become '?'.
static void mask_foreign_bytes(Buffer *text) {
    if (text->size == 0 || memchr(text->data, 0, text->size)) {
        return;
    }
    for (size_t i = has_utf8_mark(text) ? strlen(UTF8_BYTE_ORDER_MARK) : 0; i < text->size; i++) {
        if (text->data[i] & 0x80) {
            text->data[i] = '?';
        }
    }
}

static bool read_text(MeshReader *reader, Buffer *text) {
    mask_foreign_bytes(text);
    if (!text_decode(text, reader->name, reader->error)) {
        return false;
    }
    reader->rest_of_file = text->data;
    const char *first = buffer_text(text) + strspn(buffer_text(text), " \t\n");
    if (mesh_is_nemoh(buffer_text(text))) {
        return mesh_read_nemoh(reader);
    }
    if (mesh_is_gdf(buffer_text(text))) {
        return mesh_read_gdf(reader);
    }
    bool is_stl = strncasecmp(first, "solid", 5) == 0 || strncasecmp(first, "facet", 5) == 0;
    return is_stl ? mesh_read_ascii_stl(reader) : mesh_read_obj(reader);
}

static bool read_any(MeshReader *reader, Buffer *contents) {
    // The header of a binary STL may hold any words, so it is known by its length.
    bool is_stl = is_binary_stl(contents);
    if (is_stl && mesh_stl_is_whole(contents)) {
        return mesh_read_binary_stl(reader, contents);
    }
    // Assimp takes no byte-order mark, and no UTF-16.
    if ((text_is_utf16(contents) || (has_utf8_mark(contents) && mesh_scene_format(contents))) &&
        !text_decode(contents, reader->name, reader->error)) {
        return false;
    }
    const SceneFormat *format = mesh_scene_format(contents);
    if (format) {
        return mesh_read_scene(reader, format, contents);
    }
    return is_stl ? mesh_read_binary_stl(reader, contents) : read_text(reader, contents);
}

bool mesh_read(Buffer *contents, const char *path, Buffer *triangles, MeshFrame *frame,
               Error *error) {
    *frame = (MeshFrame){0};
    if (gzip_is(contents) && !gzip_unpack(contents, path, error)) {
        return false;
    }
    MeshReader reader = {path, triangles, frame, error};
    if (!read_any(&reader, contents)) {
        return false;
    }
    return triangles->size > 0 ||
           FAIL_INPUT(error, "%s: it holds no faces; export the hull as a mesh of polygons", path);
}

void triangles_mirror(Buffer *triangles, Vec3 flip) {
    size_t count = triangles->size / sizeof(Triangle);
    for (size_t i = 0; i < count; i++) {
        const Vec3 *c = ((const Triangle *)triangles->data)[i].corners;
        Triangle image = {{vec3_times(c[0], flip), vec3_times(c[2], flip), vec3_times(c[1], flip)}};
        buffer_append(triangles, &image, sizeof image);
    }
}
