#include "study/run.h"

#include "store/state_file.h"
#include "study/execute.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A sweep that ends sooner than this may do without a checkpoint, since it has little to lose.
#define LONGEST_DIRECT_SECONDS 5.0

typedef struct {
    const Study *study;
    RunSettings settings;
    const RunContext *context;
    const RunObserver *observer;
    Arena *arena;
    Destination destination;
    const char *checkpoint_path;
    PathList checkpoints; // of earlier runs; once they are read, those that this one replaces
    PathList saved_points;
    Checkpoint checkpoint;
    Reuse reuse;
} Run;

double study_disk_allowance(const char *output, Shard shard) {
    Arena arena = {0};
    Error ignored;
    PathList checkpoints = {0};
    double bytes = destination_free_bytes(output);
    destination_list(output, CHECKPOINT_SUFFIX, &arena, &checkpoints, &ignored);
    for (size_t i = 0; i < checkpoints.count; i++) {
        struct stat status;
        bytes += stat(checkpoints.paths[i], &status) == 0 ? (double)status.st_size : 0;
    }
    arena_free(&arena);
    return bytes * (shard.count > 0 ? (double)shard.count : 1);
}

// Named after the run, so that a run of another config neither mixes with it nor destroys it.
static bool name_checkpoint(Run *run, Error *error) {
    Shard shard = run->settings.shard;
    const char *fingerprint = run->study->fingerprint.text;
    const char *tag = shard.count == 0 ? fingerprint
                                       : arena_format(run->arena, error, "%s-%" PRIu64 "-%" PRIu64,
                                                      fingerprint, shard.index, shard.count);
    run->checkpoint_path =
        tag ? destination_checkpoint(run->destination.path, tag, run->arena, error) : NULL;
    return run->checkpoint_path != NULL;
}

static void remove_all(PathList *list) {
    while (list->count > 0) {
        unlink(list->paths[--list->count]);
    }
}

static bool find_leftovers(Run *run, Error *error) {
    const char *path = run->destination.path;
    PathList torn;
    if (!destination_list(path, CHECKPOINT_SUFFIX, run->arena, &run->checkpoints, error) ||
        !destination_list(path, SAVED_POINT_SUFFIX, run->arena, &run->saved_points, error) ||
        !destination_list(path, SAVED_POINT_SUFFIX STATE_FILE_UNFINISHED, run->arena, &torn,
                          error)) {
        return false;
    }
    remove_all(&torn);
    if (run->settings.restart) {
        remove_all(&run->checkpoints);
        remove_all(&run->saved_points);
    }
    return true;
}

// False if the run must stop. A donor that is merely of no use gives true, and leaves its reason in
// `error` with the kind ERROR_POINT.
static bool ask_donor(Run *run, Donor *donor, Donation *donation, Error *error) {
    *donation = (Donation){0};
    if (donor && reuse_add(&run->reuse, donor, donation, error)) {
        error->kind = ERROR_NONE;
    }
    return error->kind == ERROR_NONE || error->kind == ERROR_POINT;
}

static bool take_from_checkpoints(Run *run, Error *error) {
    size_t replaced = 0;
    for (size_t i = 0; i < run->checkpoints.count; i++) {
        const char *path = run->checkpoints.paths[i];
        struct stat status;
        Donation donation;
        if (strcmp(path, run->checkpoint_path) == 0) {
            continue;
        }
        if (stat(path, &status) == 0 && status.st_size == 0) {
            unlink(path);
            continue;
        }
        if (!ask_donor(run, donor_open_checkpoint(path, error), &donation, error)) {
            return false;
        }
        if (error->kind == ERROR_POINT) {
            observer_say(run->observer,
                         "warning: the checkpoint %s is from another config, input file or build, "
                         "so it is not used (%s); --restart discards it",
                         path, error->message);
        } else if (donation.has_no_more) {
            run->checkpoints.paths[replaced++] = path;
        }
    }
    run->checkpoints.count = replaced;
    return true;
}

static bool take_from_results(Run *run, uint64_t points, Error *error) {
    for (size_t i = 0; i < run->settings.reuse_count; i++) {
        const char *path = run->settings.reuse[i];
        Donation donation;
        if (!ask_donor(run, donor_open_result(path, &run->study->provenance, error), &donation,
                       error)) {
            return false;
        }
        if (error->kind == ERROR_POINT) {
            observer_say(run->observer, "warning: %s: took no points from %s: %s",
                         run->destination.path, path, error->message);
        } else {
            observer_say(run->observer, "%s: took %" PRIu64 " of %" PRIu64 " points from %s",
                         run->destination.path, donation.taken, points, path);
        }
    }
    return true;
}

static bool fill_checkpoint(Run *run, uint64_t points, Error *error) {
    Execution execution = {.context = *run->context,
                           .checkpoint = &run->checkpoint,
                           .shard = run->settings.shard,
                           .reuse = &run->reuse,
                           .build = run->study->provenance.build,
                           .result_path = run->destination.target,
                           .has_saved_points = run->saved_points.count > 0};
    if (!state_file_interval(&execution.save_interval, error) ||
        !take_from_checkpoints(run, error)) {
        return false;
    }
    uint64_t own = run->checkpoint.totals.points;
    if (own + run->reuse.match_count > 0) {
        observer_say(run->observer,
                     "%s: resuming from a checkpoint, with %" PRIu64 " of %" PRIu64
                     " points already finished",
                     run->destination.path, own + run->reuse.match_count, points);
    }
    if (!take_from_results(run, points, error)) {
        return false;
    }
    run->observer->watch(run->observer->listener,
                         (RunStatus){run->destination.path, points, own, run->destination.partial,
                                     run->checkpoint_path, true});
    return execute_batches(&execution, error);
}

static void mention_unused_saves(const Run *run) {
    for (size_t i = 0; i < run->saved_points.count; i++) {
        if (access(run->saved_points.paths[i], F_OK) == 0) {
            observer_say(run->observer,
                         "warning: %s is the saved state of a point that is not in this run; "
                         "--restart discards it",
                         run->saved_points.paths[i]);
            return;
        }
    }
}

static bool run_through_checkpoint(Run *run, RunOutcome *outcome, Error *error) {
    const Study *study = run->study;
    Checkpoint *checkpoint = &run->checkpoint;
    if (!name_checkpoint(run, error) ||
        !checkpoint_open(checkpoint, run->checkpoint_path, &study->provenance,
                         &study->survey.layout, study->fingerprint.seed, error)) {
        return false;
    }
    run->reuse.checkpoint = checkpoint;
    run->reuse.shard = run->settings.shard;
    bool ok = fill_checkpoint(run, outcome->points, error);
    reuse_free(&run->reuse);
    if (ok) {
        remove_all(&run->checkpoints);
        mention_unused_saves(run);
        ok = publish(&run->destination, &study->provenance,
                     &(ResultValues){checkpoint->layout, checkpoint}, run->settings.shard,
                     run->context->workers, run->observer, error);
    }
    outcome->failed_points = checkpoint->totals.failed_points;
    outcome->kept = !ok && checkpoint->totals.points > 0 ? run->checkpoint_path : NULL;
    checkpoint_close(checkpoint, !ok);
    return ok;
}

// Points that go as columns cannot fail, and are quicker to compute than to write twice.
static bool can_run_directly(const Run *run) {
    const SurveyFindings *findings = &run->study->survey.findings;
    return !findings->has_points_apart && findings->total_seconds < LONGEST_DIRECT_SECONDS &&
           run->study->config.sweep.axis_count > 0 && run->settings.shard.count == 0 &&
           run->settings.reuse_count == 0 && run->checkpoints.count == 0;
}

static bool run_directly(Run *run, uint64_t points, Error *error) {
    DirectExecution direct = {*run->context, &run->study->survey.layout};
    ResultValues values = {direct.layout, .scalars = execute_directly, .context = &direct};
    run->observer->watch(run->observer->listener, (RunStatus){run->destination.path, points,
                                                              .partial = run->destination.partial});
    return publish(&run->destination, &run->study->provenance, &values, run->settings.shard,
                   run->context->workers, run->observer, error);
}

bool study_run(const Study *study, const char *output, RunSettings settings,
               const RunContext *context, const RunObserver *observer, Arena *arena,
               RunOutcome *outcome, Error *error) {
    *outcome = (RunOutcome){.points = shard_point_count(settings.shard, &study->survey.layout)};
    Run run = {study, settings, context, observer, arena};
    if (!publish_claim(&run.destination, output, observer, arena, error)) {
        return false;
    }
    bool ok = find_leftovers(&run, error) &&
              (can_run_directly(&run) ? run_directly(&run, outcome->points, error)
                                      : run_through_checkpoint(&run, outcome, error));
    observer->watch(observer->listener, (RunStatus){0});
    destination_release(&run.destination);
    return ok;
}
