// Finds the .bin files that the glTF files among the inputs name.
#include "config/inputs.h"

#include "base/file.h"
#include "formats/mesh.h"
#include "formats/text.h"

#include <endian.h>
#include <limits.h>
#include <string.h>
#include <zlib.h>

// A GLB file starts with "glTF", a version and its size, then the size and type of its first chunk,
// which is the JSON. Each field has 4 bytes (glTF 2.0, "GLB File Format Specification").
enum { GLB_JSON_SIZE_AT = 12, GLB_JSON_AT = 20 };
enum { PIECE_BYTES = 1 << 16 };

// Appends the next piece of the file. False at its end.
static bool read_piece(gzFile file, Buffer *bytes) {
    char piece[PIECE_BYTES];
    int size = gzread(file, piece, sizeof piece);
    buffer_append(bytes, piece, size > 0 ? (size_t)size : 0);
    return size > 0 && !bytes->failed;
}

// The JSON of a glTF or GLB file, gzipped or not, as text within `bytes`. A file with a
// byte-order mark is taken for one. Of any other file it reads only the start, and gives "".
static const char *read_gltf_json(const char *path, Buffer *bytes) {
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        return "";
    }
    read_piece(file, bytes);
    const char *text = buffer_text(bytes);
    size_t start = 0;
    bool has_mark = text_is_utf16(bytes) || text_starts_with(text, UTF8_BYTE_ORDER_MARK);
    size_t end = has_mark || text[strspn(text, " \t\r\n")] == '{' ? INPUT_FILE_MAX_BYTES : 0;
    if (bytes->size >= GLB_JSON_AT && strncmp(text, "glTF", strlen("glTF")) == 0) {
        uint32_t size = 0;
        memcpy(&size, text + GLB_JSON_SIZE_AT, sizeof size);
        start = GLB_JSON_AT;
        end = start + le32toh(size);
    }
    while (bytes->size < end && bytes->size < INPUT_FILE_MAX_BYTES && read_piece(file, bytes)) {
    }
    gzclose(file);
    buffer_truncate(bytes, end < bytes->size ? end : bytes->size);
    Error ignored;
    return !has_mark || text_decode(bytes, path, &ignored) ? buffer_text(bytes) + start : "";
}

// The JSON string that `text` starts with. NULL if there is none, or if it is too long to be a
// path. Only this string is parsed, since the rest may hold the whole mesh, or JSON that Assimp
// accepts and a config's parser does not.
static const char *leading_string(const char *text, Arena *arena) {
    if (*text != '"') {
        return NULL;
    }
    size_t end = 1;
    while (end < PATH_MAX && text[end] && text[end] != '"') {
        end += text[end] == '\\' && text[end + 1] ? 2 : 1;
    }
    Error ignored;
    const char *quoted = text[end] == '"' ? arena_copy(arena, text, end + 1, &ignored) : NULL;
    const Json *json = quoted ? json_parse(quoted, "uri", arena, &ignored) : NULL;
    return json ? json->string : NULL;
}

// A companion is listed under the folder that the config gives for its mesh.
static const Input *add_companion(Inputs *inputs, const InputFile *mesh, const char *path,
                                  Arena *arena, Error *error) {
    int folder_length = (int)strlen(mesh->name);
    while (folder_length > 0 && !strchr("/\\", mesh->name[folder_length - 1])) {
        folder_length--;
    }
    Json name = {JSON_STRING, .place.source = mesh->path,
                 .string = arena_format(arena, error, "%.*s%s", folder_length, mesh->name,
                                        path_file_name(path))};
    const char *kept_path = arena_format(arena, error, "%s", path);
    return name.string && kept_path ? inputs_add_at(inputs, &name, kept_path, arena, error) : NULL;
}

// A fault in the mesh, or a companion that is missing, is left for the reader of meshes to report.
static bool add_companions_of(Inputs *inputs, InputFile *mesh, Arena *arena, Error *error) {
    static const char key[] = "\"uri\"";
    Buffer bytes = {0};
    Buffer checksums = {0};
    bool ok = true;
    for (const char *at = read_gltf_json(mesh->path, &bytes); ok && (at = strstr(at, key));) {
        Arena scratch = {0};
        Error ignored;
        at += strlen(key);
        const char *uri = leading_string(at + strspn(at, ": \t\r\n"), &scratch);
        const char *path = uri ? mesh_companion(mesh->path, uri, &scratch, &ignored) : NULL;
        const Input *companion = path ? add_companion(inputs, mesh, path, arena, error) : NULL;
        if (companion) {
            buffer_print(&checksums, "%s ", companion->file.checksum.hex);
        }
        ok = companion || !path;
        arena_free(&scratch);
    }
    if (checksums.size > 0) {
        buffer_print(&checksums, "%s", mesh->checksum.hex);
        mesh->with_companions = sha256_of(checksums.data, checksums.size);
    }
    ok = ok && buffer_check(&bytes, error) && buffer_check(&checksums, error);
    buffer_free(&checksums);
    buffer_free(&bytes);
    return ok;
}

bool inputs_add_companions(Inputs *inputs, Arena *arena, Error *error) {
    bool ok = true;
    for (Input *input = inputs->first; ok && input && !inputs->search.detached_cases;
         input = input->next) {
        ok = add_companions_of(inputs, &input->file, arena, error);
    }
    return ok;
}
