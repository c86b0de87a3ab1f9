#include "study/shard_set.h"

#include "result/shard_file.h"

#include <inttypes.h>
#include <string.h>

// So that the message stays readable: foreign or repeated shards, and ranges of missing ones.
enum { MOST_NAMED = 4, MOST_RANGES = 40 };

// What a shard says of its run, in short.
typedef struct {
    Shard shard;
    Sha256 config, inputs, build;
} Origin;

static Sha256 hash_text(const char *text) {
    return sha256_of(text, strlen(text));
}

static bool read_origin(const char *path, Origin *origin, Error *error) {
    ShardFile file;
    bool ok = shard_file_open(path, &file, error);
    if (ok) {
        *origin = (Origin){file.shard, hash_text(file.config), hash_text(file.inputs),
                           hash_text(file.build)};
    }
    result_close(file.file);
    return ok;
}

// NULL if both are of one run.
static const char *difference(const Origin *a, const Origin *b) {
    return strcmp(a->config.hex, b->config.hex) != 0   ? "another config"
           : strcmp(a->inputs.hex, b->inputs.hex) != 0 ? "other input files"
           : strcmp(a->build.hex, b->build.hex) != 0   ? "another build of gedanken"
           : a->shard.count != b->shard.count          ? "another number of shards"
                                                       : NULL;
}

// The run that most of the shards belong to, by Boyer and Moore's vote.
static size_t majority(const Origin *origins, size_t count) {
    size_t leader = 0;
    size_t lead = 0;
    for (size_t i = 0; i < count; i++) {
        leader = lead == 0 ? i : leader;
        lead = difference(&origins[leader], &origins[i]) ? lead - 1 : lead + 1;
    }
    return leader;
}

// As Slurm's --array takes them: 1,4-7.
static void write_missing(Buffer *faults, const char *const *holders, uint64_t count) {
    size_t runs = 0;
    for (uint64_t i = 0; i < count && runs < MOST_RANGES; i++) {
        uint64_t start = i;
        while (!holders[i] && i + 1 < count && !holders[i + 1]) {
            i++;
        }
        if (!holders[i]) {
            buffer_print(faults, "%s%" PRIu64, runs++ == 0 ? "\n  missing: shard " : ",", start);
        }
        if (i > start) {
            buffer_print(faults, "-%" PRIu64, i);
        }
    }
    if (runs > 0) {
        buffer_print(faults, "%s of %" PRIu64 "; run each with --shard I/%" PRIu64,
                     runs == MOST_RANGES ? ",..." : "", count, count);
    }
}

static bool check_set(const char *const *paths, size_t path_count, const Origin *origins,
                      size_t leader, Arena *arena, Error *error) {
    uint64_t count = origins[leader].shard.count;
    const char **holders = ARENA_NEW(arena, const char *, (size_t)count, error);
    if (!holders) {
        return false;
    }
    Buffer strays = {0};
    size_t foreign = 0;
    size_t repeated = 0;
    for (size_t i = 0; i < path_count; i++) {
        const char *unlike = difference(&origins[leader], &origins[i]);
        uint64_t index = origins[i].shard.index;
        if (unlike && foreign++ < MOST_NAMED) {
            buffer_print(&strays, "\n  foreign: %s comes from %s than %s; leave it out", paths[i],
                         unlike, paths[leader]);
        } else if (!unlike && holders[index] && repeated++ < MOST_NAMED) {
            buffer_print(&strays,
                         "\n  repeated: shard %" PRIu64 " is both %s and %s; leave one out", index,
                         holders[index], paths[i]);
        } else if (!unlike && !holders[index]) {
            holders[index] = paths[i];
        }
    }
    Buffer missing = {0};
    write_missing(&missing, holders, count);
    bool ok =
        missing.size + foreign + repeated == 0 ||
        FAIL_INPUT(error, "these shards do not make one whole run%s:%s%s",
                   foreign > MOST_NAMED || repeated > MOST_NAMED ? " (first faults only)" : "",
                   buffer_text(&missing), buffer_text(&strays));
    buffer_free(&missing);
    buffer_free(&strays);
    return ok;
}

bool shard_set_check(const char *const *paths, size_t path_count, Error *error) {
    Arena arena = {0};
    Origin *origins = ARENA_NEW(&arena, Origin, path_count, error);
    bool ok = origins != NULL;
    for (size_t i = 0; ok && i < path_count; i++) {
        ok = read_origin(paths[i], &origins[i], error);
    }
    ok = ok && check_set(paths, path_count, origins, majority(origins, path_count), &arena, error);
    arena_free(&arena);
    return ok;
}
