// glTF, PLY, COLLADA and FBX, through Assimp. The meshes of all nodes, each in its place, make one.
// A damaged file can crash or hang Assimp, so it runs in a process of its own.
#include "formats/mesh_reader.h"

#include "base/isolate.h"
#include "base/shared_library.h"
#include "formats/mesh_scene_files.h"
#include "formats/text.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ASSIMP_FUNCTIONS(F)                                                                        \
    F(aiImportFileExWithProperties)                                                                \
    F(aiGetErrorString) F(aiCreatePropertyStore) F(aiSetImportPropertyInteger)
SHARED_LIBRARY(Assimp, assimp_load, SONAME_assimp, ASSIMP_FUNCTIONS)

// What Assimp may use: far more than a sound file needs.
static const double LEAST_SECONDS = 5, SECONDS_PER_BYTE = 2e-6;
static const double LEAST_MEMORY = 2e9, MEMORY_PER_BYTE = 40;
static const double COMPANION_SECONDS = 30; // for a glTF file's buffers, whose size is not known

enum { SIGNATURE_REACH = 4096 }; // bytes: what counts as near the start of a file

// What a file says about its coordinates.
typedef struct {
    Vec3 up;     // zero if it does not say
    double unit; // m
} SceneAxes;

struct SceneFormat {
    const char *name;
    const char *alias; // Assimp picks its reader by the suffix
    const char *start; // of the file, after any blanks
    const char *mark;  // must also stand near the start; may be NULL
    bool has_companions;
    SceneAxes (*axes)(const struct aiScene *scene, const Buffer *contents); // NULL if it has none
    bool (*check)(const Buffer *contents, Error *error); // for faults that Assimp misses, or NULL
    const char *unrecognized; // the cause when Assimp does not know the file for one; may be NULL
};

static const char BROKEN_GLTF[] =
    "its JSON has a syntax error, is cut short, or does not state the version under \"asset\"";

static const char *find_near_start(const Buffer *contents, const char *text) {
    return memmem(buffer_text(contents),
                  contents->size < SIGNATURE_REACH ? contents->size : SIGNATURE_REACH, text,
                  strlen(text));
}

// The standard fixes them.
static SceneAxes gltf_axes(const struct aiScene *scene, const Buffer *contents) {
    (void)scene, (void)contents;
    return (SceneAxes){.up.y = 1, .unit = 1};
}

// Assimp has put the unit into the root's transform.
static SceneAxes collada_axes(const struct aiScene *scene, const Buffer *contents) {
    (void)scene;
    return (SceneAxes){{find_near_start(contents, ">X_UP<") != NULL,
                        find_near_start(contents, ">Y_UP<") != NULL,
                        find_near_start(contents, ">Z_UP<") != NULL},
                       .unit = 1};
}

static double scene_number(const struct aiScene *scene, const char *key, double otherwise) {
    const struct aiMetadata *data = scene->mMetaData;
    for (size_t i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : otherwise;
        }
    }
    return otherwise;
}

static SceneAxes fbx_axes(const struct aiScene *scene, const Buffer *contents) {
    (void)contents;
    double axis = scene_number(scene, "UpAxis", -1);
    double sign = scene_number(scene, "UpAxisSign", 1) < 0 ? -1 : 1;
    double centimeters = scene_number(scene, "UnitScaleFactor", 1);
    return (SceneAxes){vec3_scale((Vec3){axis == 0, axis == 1, axis == 2}, sign),
                       centimeters / 100};
}

static const SceneFormat formats[] = {
    {"glTF", "mesh.glb", "glTF", NULL, true, gltf_axes, NULL, BROKEN_GLTF},
    {"glTF", "mesh.gltf", "{", NULL, true, gltf_axes, NULL, BROKEN_GLTF},
    {"PLY", "mesh.ply", "ply", NULL, false, NULL, mesh_check_ply},
    {"COLLADA", "mesh.dae", "<", "<COLLADA", false, collada_axes},
    {"FBX", "mesh.fbx", "Kaydara FBX", NULL, false, fbx_axes},
    {"FBX", "mesh.fbx", "", "FBXHeaderExtension", false, fbx_axes},
};

const SceneFormat *mesh_scene_format(const Buffer *contents) {
    const char *start = buffer_text(contents);
    start += strspn(start, UTF8_BYTE_ORDER_MARK " \t\r\n");
    for (const SceneFormat *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (strncasecmp(start, format->start, strlen(format->start)) == 0 &&
            (!format->mark || find_near_start(contents, format->mark)) &&
            !mesh_is_gdf(buffer_text(contents))) { // whose title may be any words
            return format;
        }
    }
    return NULL;
}

// Where a node's axes and origin lie.
typedef struct {
    Vec3 x, y, z, origin;
} Placement;

static Vec3 turned(const Placement *placement, double x, double y, double z) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(placement->x, x), placement->y, y),
                           placement->z, z);
}

static Placement place_within(const Placement *parent, const struct aiMatrix4x4 *m) {
    return (Placement){turned(parent, m->a1, m->b1, m->c1), turned(parent, m->a2, m->b2, m->c2),
                       turned(parent, m->a3, m->b3, m->c3),
                       vec3_add(parent->origin, turned(parent, m->a4, m->b4, m->c4))};
}

static bool add_face(MeshReader *reader, const struct aiMesh *mesh, const struct aiFace *face,
                     const Placement *placement, Buffer *corners) {
    buffer_truncate(corners, 0);
    for (size_t k = 0; k < face->mNumIndices; k++) {
        if (face->mIndices[k] >= mesh->mNumVertices) {
            return FAIL_INPUT(reader->error, "a face names vertex %u of %u", face->mIndices[k],
                              mesh->mNumVertices);
        }
        struct aiVector3D v = mesh->mVertices[face->mIndices[k]];
        Vec3 corner = vec3_add(placement->origin, turned(placement, v.x, v.y, v.z));
        if (!(vec3_length(corner) <= MESH_MAX_COORDINATE)) {
            return FAIL_INPUT(reader->error, "a coordinate is not a number within ±%g",
                              MESH_MAX_COORDINATE);
        }
        buffer_append(corners, &corner, sizeof corner);
    }
    if (reader->triangles->size / sizeof(Triangle) + face->mNumIndices > MESH_MAX_TRIANGLES + 2) {
        return FAIL_INPUT(reader->error, "it is past the limit of %d triangles",
                          MESH_MAX_TRIANGLES);
    }
    return buffer_check(corners, reader->error) &&
           (face->mNumIndices < 3 ||
            mesh_add_polygon(reader, (Vec3 *)corners->data, face->mNumIndices));
}

static bool add_node(MeshReader *reader, const struct aiScene *scene, const struct aiNode *node,
                     const Placement *parent, Buffer *corners) {
    Placement placement = place_within(parent, &node->mTransformation);
    bool good = true;
    for (size_t i = 0; good && i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        for (size_t f = 0; good && f < mesh->mNumFaces; f++) {
            good = add_face(reader, mesh, &mesh->mFaces[f], &placement, corners);
        }
    }
    for (size_t i = 0; good && i < node->mNumChildren; i++) {
        good = add_node(reader, scene, node->mChildren[i], &placement, corners);
    }
    return good;
}

typedef struct {
    Assimp assimp;
    const SceneFormat *format;
    const char *path;
    const Buffer *contents;
} SceneImport;

static const struct aiScene *import_scene(const SceneImport *import, Error *error) {
    static const struct {
        const char *key;
        int value;
    } options[] = {
        {AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1},
        {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1},
        {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0},
        {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, 0},
    };
    const Assimp *assimp = &import->assimp;
    struct aiPropertyStore *store = assimp->aiCreatePropertyStore();
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        assimp->aiSetImportPropertyInteger(store, options[i].key, options[i].value);
    }
    SceneFiles files = {.alias = import->format->alias,
                        .contents = import->contents,
                        .path = import->format->has_companions ? import->path : NULL};
    scene_files_connect(&files);
    const struct aiScene *scene =
        assimp->aiImportFileExWithProperties(files.alias, 0, &files.io, store);
    if (!scene) {
        const char *reason =
            files.refusal.kind ? files.refusal.message : assimp->aiGetErrorString();
        if (import->format->unrecognized && text_starts_with(reason, "No suitable reader")) {
            reason = import->format->unrecognized;
        }
        (void)FAIL_INPUT(error, "%.*s", (int)fmin(300, (double)strcspn(reason, "\r\n")), reason);
    }
    return scene;
}

// Its answer is the triangles, and then the MeshFrame.
static bool read_in_isolation(void *context, Buffer *answer, Error *error) {
    const SceneImport *import = context;
    const SceneFormat *format = import->format;
    bool is_sound = !format->check || format->check(import->contents, error);
    const struct aiScene *scene = is_sound ? import_scene(import, error) : NULL;
    if (!scene) {
        return false;
    }
    SceneAxes axes = format->axes ? format->axes(scene, import->contents) : (SceneAxes){.unit = 1};
    MeshFrame frame = {.up = axes.up};
    MeshReader reader = {import->path, answer, &frame, error};
    Placement whole = {{axes.unit, 0, 0}, {0, axes.unit, 0}, {0, 0, axes.unit}};
    Buffer corners = {0};
    bool good = !scene->mRootNode || add_node(&reader, scene, scene->mRootNode, &whole, &corners);
    buffer_free(&corners);
    buffer_append(answer, &frame, sizeof frame);
    return good && buffer_check(answer, error);
}

bool mesh_read_scene(MeshReader *reader, const SceneFormat *format, const Buffer *contents) {
    SceneImport import = {.format = format, .path = reader->name, .contents = contents};
    if (!assimp_load(&import.assimp, "read glTF, PLY, COLLADA and FBX", reader->error)) {
        return false;
    }
    double size = (double)contents->size;
    IsolationLimits limits = {LEAST_SECONDS + SECONDS_PER_BYTE * size +
                                  COMPANION_SECONDS * format->has_companions,
                              LEAST_MEMORY + MEMORY_PER_BYTE * size};
    Buffer *answer = reader->triangles;
    if (!isolate(read_in_isolation, &import, limits, answer, reader->error)) {
        char reason[sizeof reader->error->message];
        memcpy(reason, reader->error->message, sizeof reason);
        return reader->error->kind == ERROR_INPUT &&
               FAIL_INPUT(
                   reader->error,
                   "%s: it cannot be read as %s (%.600s); export it again, as one GLB or STL "
                   "file if you can",
                   reader->name, format->name, reason);
    }
    size_t end = answer->size - sizeof *reader->frame;
    memcpy(reader->frame, answer->data + end, sizeof *reader->frame);
    buffer_truncate(answer, end);
    return true;
}
