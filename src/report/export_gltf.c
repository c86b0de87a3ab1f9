// A boat and its motion in glTF 2.0, as text with its numbers embedded or as binary GLB.
#include "report/boat_scene.h"
#include "report/export.h"

#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are written as they lie");

enum { GLTF_FLOAT = 5126, GLB_VERSION = 2, GLB_HEADER_BYTES = 12, GLB_CHUNK_HEADER_BYTES = 8 };
enum { MAX_VECTOR_WIDTH = 4 }; // a quaternion

// Each array has one view of the buffer and one accessor, both with its number.
typedef struct {
    Buffer bytes, views, accessors;
    size_t count;
} GltfArrays;

static void print_vector(Buffer *out, const char *key, const float *values, size_t width) {
    buffer_print(out, ",\"%s\":", key);
    for (size_t k = 0; k < width; k++) {
        buffer_print(out, "%c%.17g", k == 0 ? '[' : ',', (double)values[k]);
    }
    buffer_print(out, "]");
}

// glTF wants the least and the greatest value of each column.
static void print_bounds(Buffer *out, const float *values, size_t rows, size_t width) {
    float least[MAX_VECTOR_WIDTH];
    float greatest[MAX_VECTOR_WIDTH];
    for (size_t k = 0; k < width; k++) {
        least[k] = greatest[k] = values[k];
        for (size_t row = 1; row < rows; row++) {
            least[k] = fminf(least[k], values[row * width + k]);
            greatest[k] = fmaxf(greatest[k], values[row * width + k]);
        }
    }
    print_vector(out, "min", least, width);
    print_vector(out, "max", greatest, width);
}

static size_t add_array(GltfArrays *arrays, const float *values, size_t rows, size_t width) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    const char *comma = arrays->count > 0 ? "," : "";
    size_t size = rows * width * sizeof *values;
    buffer_print(&arrays->views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", comma,
                 arrays->bytes.size, size);
    buffer_append(&arrays->bytes, values, size);
    buffer_print(&arrays->accessors,
                 "%s{\"bufferView\":%zu,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"", comma,
                 arrays->count, GLTF_FLOAT, rows, types[width]);
    print_bounds(&arrays->accessors, values, rows, width);
    buffer_print(&arrays->accessors, "}");
    return arrays->count++;
}

// glTF has y up: our x, y and z are its x, −z and y.
static void turn_y_up(float *vectors, size_t count, size_t stride) {
    for (float *v = vectors; v < vectors + count * stride; v += stride) {
        float y = v[1];
        v[1] = v[2];
        v[2] = -y;
    }
}

// Our quaternions start with w, and those of glTF end with it.
static void convert_scene(BoatScene *scene) {
    turn_y_up(scene->corners, 3 * (scene->skin_count + scene->inside_count), 3);
    for (size_t i = 0; i < scene->sample_count; i++) {
        float *q = &scene->orientations[4 * i];
        memcpy(q, (float[]){q[1], q[2], q[3], q[0]}, 4 * sizeof *q);
        turn_y_up(q, 1, 4);
        turn_y_up(&scene->positions[3 * i], 1, 3);
    }
}

static void print_mesh(Buffer *json, GltfArrays *arrays, const BoatScene *scene) {
    buffer_print(json, "\"materials\":[");
    for (int inside = 0; inside < 2; inside++) {
        buffer_print(json,
                     "%s{\"name\":\"%s\",\"doubleSided\":true,\"pbrMetallicRoughness\":{"
                     "\"baseColorFactor\":[%s,1],\"metallicFactor\":0}}",
                     inside ? "," : "", inside ? "inside" : "skin",
                     inside ? "0.5,0.3,0.15" : "0.8,0.8,0.8");
    }
    buffer_print(json,
                 "],\"meshes\":[{\"name\":\"hull\",\"primitives\":["
                 "{\"attributes\":{\"POSITION\":%zu},\"material\":0}",
                 add_array(arrays, scene->corners, 3 * scene->skin_count, 3));
    if (scene->inside_count > 0) {
        buffer_print(
            json, ",{\"attributes\":{\"POSITION\":%zu},\"material\":1}",
            add_array(arrays, scene->corners + 9 * scene->skin_count, 3 * scene->inside_count, 3));
    }
    buffer_print(json, "]}],");
}

static void print_node(Buffer *json, GltfArrays *arrays, const BoatScene *scene) {
    buffer_print(json, "\"nodes\":[{\"name\":\"boat\",\"mesh\":0");
    if (scene->sample_count == 0) {
        buffer_print(json, "}],");
        return;
    }
    print_vector(json, "translation", scene->positions, 3);
    print_vector(json, "rotation", scene->orientations, 4);
    size_t times = add_array(arrays, scene->times, scene->sample_count, 1);
    size_t positions = add_array(arrays, scene->positions, scene->sample_count, 3);
    size_t orientations = add_array(arrays, scene->orientations, scene->sample_count, 4);
    buffer_print(json,
                 "}],\"animations\":[{\"name\":\"motion\",\"samplers\":["
                 "{\"input\":%zu,\"output\":%zu},{\"input\":%zu,\"output\":%zu}],\"channels\":["
                 "{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}},"
                 "{\"sampler\":1,\"target\":{\"node\":0,\"path\":\"rotation\"}}]}],",
                 times, positions, times, orientations);
}

static void print_base64(Buffer *out, const Buffer *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->size; at += 3) {
        unsigned char in[3] = {0};
        size_t count = bytes->size - at < 3 ? bytes->size - at : 3;
        memcpy(in, bytes->data + at, count);
        unsigned bits = (unsigned)in[0] << 16 | (unsigned)in[1] << 8 | in[2];
        char text[4] = {'=', '=', '=', '='};
        for (size_t k = 0; k <= count; k++) {
            text[k] = digits[bits >> (18 - 6 * k) & 63];
        }
        buffer_append(out, text, sizeof text);
    }
}

static void print_document(Buffer *json, GltfArrays *arrays, const BoatScene *scene, bool embed) {
    buffer_print(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"gedanken\"},"
                       "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],");
    print_mesh(json, arrays, scene);
    print_node(json, arrays, scene);
    buffer_print(json, "\"bufferViews\":[%s],\"accessors\":[%s],\"buffers\":[{\"byteLength\":%zu",
                 buffer_text(&arrays->views), buffer_text(&arrays->accessors), arrays->bytes.size);
    if (embed) {
        buffer_print(json, ",\"uri\":\"data:application/octet-stream;base64,");
        print_base64(json, &arrays->bytes);
        buffer_print(json, "\"");
    }
    buffer_print(json, "}]}\n");
    json->failed |= arrays->bytes.failed || arrays->views.failed || arrays->accessors.failed;
}

static bool write_chunk(const OutputFile *file, const char *type, const Buffer *bytes,
                        Error *error) {
    uint32_t size = (uint32_t)bytes->size;
    return output_file_write(file, &size, sizeof size, error) &&
           output_file_write(file, type, 4, error) &&
           output_file_write(file, bytes->data, bytes->size, error);
}

static bool write_binary(const OutputFile *file, Buffer *json, const Buffer *bytes, Error *error) {
    buffer_append(json, "   ", -json->size % 4); // a chunk's size is a multiple of 4
    size_t size = GLB_HEADER_BYTES + 2 * GLB_CHUNK_HEADER_BYTES + json->size + bytes->size;
    uint32_t header[2] = {GLB_VERSION, (uint32_t)size};
    return buffer_check(json, error) && output_file_write(file, "glTF", 4, error) &&
           output_file_write(file, header, sizeof header, error) &&
           write_chunk(file, "JSON", json, error) && write_chunk(file, "BIN", bytes, error);
}

static bool write_gltf(ExportJob *job, Error *error) {
    bool binary = job->request->format == &glb_export;
    const ResultAxis *samples = result_axis(job->selection.result, "sample");
    if (job->request->name_count > 0 ||
        (samples && selection_length(&job->selection, samples) != samples->length)) {
        return FAIL_INPUT(error, "glTF holds the hull and all its motion; name no dataset or time");
    }
    BoatScene scene;
    if (!boat_scene_read(&job->selection, &job->arena, &scene, error)) {
        return false;
    }
    convert_scene(&scene);
    GltfArrays arrays = {0};
    Buffer json = {0};
    print_document(&json, &arrays, &scene, !binary);
    bool ok = buffer_check(&json, error) &&
              (binary ? write_binary(&job->file, &json, &arrays.bytes, error)
                      : output_file_write(&job->file, json.data, json.size, error));
    buffer_free(&json);
    buffer_free(&arrays.bytes);
    buffer_free(&arrays.views);
    buffer_free(&arrays.accessors);
    return ok;
}

const ExportFormat gltf_export = {.name = "gltf", .suffix = ".gltf", .write = write_gltf};
const ExportFormat glb_export = {
    .name = "glb", .suffix = ".glb", .write = write_gltf, .is_binary = true};
