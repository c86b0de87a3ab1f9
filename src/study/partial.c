#include "study/partial.h"

#include "base/file.h"
#include "result/write/writer.h"
#include "store/destination.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Unfinished points cost time and disk too, so a larger sweep is cut where its run has reached.
enum { MAX_UNCUT_POINTS = 1000 * 1000 };

// Only the slowest axes are shortened, so each point keeps its number and its batch.
static void cut_sweep(Snapshot *snapshot) {
    Layout *layout = &snapshot->description.layout;
    Sweep *sweep = &snapshot->description.config.sweep;
    uint64_t last = layout->batch_count - 1;
    while (snapshot->checkpoint.places[last].size == 0) {
        last--;
    }
    uint64_t reached = last * layout->batch_size + layout_batch_points(layout, last);
    for (SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        uint64_t stride = sweep->point_count / axis->length;
        axis->length = (size_t)((reached + stride - 1) / stride);
        sweep->point_count = axis->length * stride;
        if (axis->length > 1) {
            break;
        }
    }
    layout->batch_count = (sweep->point_count + layout->batch_size - 1) / layout->batch_size;
}

// The file is gone once the result is closed.
static Result *open_as_result(const Snapshot *snapshot, const char *path, Arena *arena,
                              Error *error) {
    char *temporary = path_temporary_pattern(arena, error);
    int file = temporary ? mkstemp(temporary) : -1;
    if (file < 0) {
        (void)(temporary && FAIL_FILE(error, "create", temporary));
        return NULL;
    }
    close(file);
    const RunDescription *description = &snapshot->description;
    ResultValues values = {&description->layout, &snapshot->checkpoint};
    Result *result = result_write(temporary, &description->provenance, &values, NULL, error)
                         ? result_open(temporary, error)
                         : NULL;
    unlink(temporary);
    if (result && !result_rename(result, path, error)) {
        result_close(result);
        return NULL;
    }
    return result;
}

static Result *open_snapshot(Snapshot *snapshot, const char *path, Arena *arena, Error *error) {
    const Sweep *sweep = &snapshot->description.config.sweep;
    uint64_t finished = snapshot->checkpoint.totals.points;
    uint64_t planned = sweep->point_count;
    if (planned > MAX_UNCUT_POINTS) {
        cut_sweep(snapshot);
    }
    Result *result = open_as_result(snapshot, path, arena, error);
    if (!result || finished == planned) {
        return result;
    }
    result->sweep_is_cut = sweep->point_count < planned;
    result->partial =
        arena_format(&result->arena, error, "%" PRIu64 " of %" PRIu64 " points", finished, planned);
    if (!result->partial) {
        result_close(result);
        return NULL;
    }
    return result;
}

static Result *open_checkpoint(const char *checkpoint, const char *path, Arena *arena,
                               Error *error) {
    struct stat status;
    bool is_empty = stat(checkpoint, &status) == 0 && status.st_size == 0;
    Snapshot *snapshot = is_empty ? NULL : snapshot_open(checkpoint, error);
    Result *result = NULL;
    if (snapshot && snapshot->checkpoint.totals.points > 0) {
        result = open_snapshot(snapshot, path, arena, error);
    } else if (snapshot || is_empty) {
        (void)FAIL_INPUT(error, "%s: no point has finished yet; try again later", path);
    } else if (access(checkpoint, F_OK) != 0) { // the run has just ended
        result = result_open(path, error);
    }
    snapshot_close(snapshot);
    return result;
}

static bool is_before(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

// NULL if there is none. One that is older than the result was left by a run that was given up.
static const char *later_checkpoint(const char *path, Arena *arena) {
    PathList checkpoints;
    Error ignored; // opening the result meets the same fault, and reports it
    struct stat checkpoint;
    struct stat result;
    bool is_later = destination_list(path, CHECKPOINT_SUFFIX, arena, &checkpoints, &ignored) &&
                    checkpoints.count > 0 && stat(checkpoints.paths[0], &checkpoint) == 0 &&
                    (stat(path, &result) != 0 || !is_before(checkpoint.st_mtim, result.st_mtim));
    return is_later ? checkpoints.paths[0] : NULL;
}

bool result_has_later_run(const char *path) {
    Arena arena = {0};
    bool found = later_checkpoint(path, &arena) != NULL;
    arena_free(&arena);
    return found;
}

Result *result_open_as_asked(const char *path, bool partial, Error *error) {
    Arena arena = {0};
    const char *checkpoint =
        partial || access(path, F_OK) != 0 ? later_checkpoint(path, &arena) : NULL;
    Result *result = NULL;
    if (!checkpoint) {
        result = result_open(path, error);
    } else if (partial) {
        result = open_checkpoint(checkpoint, path, &arena, error);
    } else {
        (void)FAIL_INPUT(error,
                         "%s: its run has not finished; add --partial to read the points that have",
                         path);
    }
    arena_free(&arena);
    return result;
}
