#include "compare/suite.h"

#include "base/file.h"
#include "compare/table_file.h"
#include "compare/update.h"
#include "formats/junit.h"
#include "result/read/guard.h"
#include "result/sources.h"

#include <string.h>
#include <unistd.h>

enum { RESULTS_DIFFER = 1 };     // the exit code
enum { COMPARISON_BUFFERS = 3 }; // differences, notes and sketches

// What comes of one pair, apart from the comparison's texts.
typedef struct {
    Error error;
    Error junit_refusal; // set if the report would replace a file that a result needs
    uint64_t ignored_found;
    size_t sizes[COMPARISON_BUFFERS]; // of the comparison's buffers, which follow
} PairOutcome;

typedef struct {
    const SuiteRequest *request;
    const FilePair *pairs;
    size_t pair_count;
    bool *is_stale; // by pair: --update would write its golden
    size_t matching, goldens;
    uint64_t ignored_found;
    JunitReport junit;
    Error junit_refusal;
    int status;
    Arena arena;
} SuiteTally;

static bool open_side(const SuiteRequest *request, const char *path, ResultOpener *open,
                      Result **result, PairOutcome *outcome) {
    const char *junit = request->junit_path;
    if (path_is_table(path)) {
        if (junit && paths_are_one_file(junit, path)) {
            (void)FAIL_INPUT(&outcome->junit_refusal,
                             "%s: that is being compared; give --junit another name", junit);
        }
        return true;
    }
    *result = open(path, &outcome->error);
    if (*result && junit && !outcome->junit_refusal.kind) {
        output_spares_sources(junit, "--junit", *result, &outcome->junit_refusal);
    }
    return *result != NULL;
}

static bool check_pair(const SuiteRequest *request, const FilePair *pair, ResultOpener *open,
                       Comparison *comparison, PairOutcome *outcome) {
    Result *golden = NULL;
    Result *actual = NULL;
    bool ok = open_side(request, pair->golden, open, &golden, outcome);
    if (ok && access(pair->actual, F_OK) != 0 && access(pair->golden, F_OK) == 0) {
        buffer_print(&comparison->differences, "the file %s is missing\n", pair->actual);
    } else if (ok) {
        ok = open_side(request, pair->actual, open, &actual, outcome) &&
             compare_files((ComparedFile){pair->golden, golden},
                           (ComparedFile){pair->actual, actual}, &request->rules, comparison,
                           &outcome->error);
    }
    if (ok && paths_are_one_file(pair->golden, pair->actual)) {
        buffer_print(request->strict ? &comparison->differences : &comparison->notes,
                     "%s and %s are the same file, so it was only compared with itself\n",
                     pair->golden, pair->actual);
    }
    result_close(actual);
    result_close(golden);
    return ok && buffer_check(&comparison->differences, &outcome->error);
}

// This part may run in a child process, so all that it finds goes into `answer`.
static bool answer_for_pair(void *context, size_t index, ResultOpener *open, Buffer *answer) {
    const SuiteTally *tally = context;
    const FilePair *pair = &tally->pairs[index];
    if (pair->kind != PAIR_OF_FILES) {
        return true;
    }
    Comparison comparison = {0};
    PairOutcome outcome;
    memset(&outcome, 0, sizeof outcome);
    bool ok = check_pair(tally->request, pair, open, &comparison, &outcome);
    outcome.error.kind = ok ? ERROR_NONE : outcome.error.kind;
    outcome.ignored_found = comparison.ignored_found;
    const Buffer *parts[COMPARISON_BUFFERS] = {&comparison.differences, &comparison.notes,
                                               &comparison.sketches};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        outcome.sizes[i] = parts[i]->size;
    }
    buffer_append(answer, &outcome, sizeof outcome);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_append(answer, buffer_text(parts[i]), parts[i]->size);
    }
    comparison_free(&comparison);
    return ok;
}

static void worsen(SuiteTally *tally, int status) {
    tally->status = status > tally->status ? status : tally->status;
}

static void record_error(SuiteTally *tally, const char *name, const Error *error) {
    tally->request->failed(error);
    worsen(tally, (int)error->kind);
    junit_add(&tally->junit, name, JUNIT_BROKEN, error->message);
}

static void record(SuiteTally *tally, size_t index, const Comparison *comparison) {
    const SuiteRequest *request = tally->request;
    const FilePair *pair = &tally->pairs[index];
    bool matches = comparison->differences.size == 0;
    request->compared(request->listener, pair->name, comparison);
    junit_add(&tally->junit, pair->name, matches ? JUNIT_PASSED : JUNIT_FAILED,
              buffer_text(matches ? &comparison->notes : &comparison->differences));
    tally->matching += matches;
    tally->is_stale[index] = !matches && request->update && pair->kind != PAIR_UNCHECKED_CONFIG &&
                             path_is_file(pair->actual) &&
                             !paths_are_one_file(pair->golden, pair->actual);
    worsen(tally, matches || tally->is_stale[index] ? 0 : RESULTS_DIFFER);
}

static void record_answer(SuiteTally *tally, size_t index, const Buffer *answer) {
    PairOutcome outcome = {0};
    Comparison comparison = {0};
    if (buffer_check(answer, &outcome.error)) {
        memcpy(&outcome, answer->data, sizeof outcome);
        Buffer *parts[COMPARISON_BUFFERS] = {&comparison.differences, &comparison.notes,
                                             &comparison.sketches};
        for (size_t i = 0, offset = sizeof outcome; i < COUNT_OF(parts);
             offset += outcome.sizes[i++]) {
            buffer_append(parts[i], answer->data + offset, outcome.sizes[i]);
            buffer_check(parts[i], &outcome.error);
        }
    }
    tally->ignored_found |= outcome.ignored_found;
    if (outcome.junit_refusal.kind) {
        tally->junit_refusal = outcome.junit_refusal;
    }
    if (outcome.error.kind) {
        record_error(tally, tally->pairs[index].name, &outcome.error);
    } else {
        record(tally, index, &comparison);
    }
    comparison_free(&comparison);
}

static void receive_answer(void *context, size_t index, const Buffer *answer) {
    SuiteTally *tally = context;
    const FilePair *pair = &tally->pairs[index];
    tally->goldens += pair->kind == PAIR_OF_FILES || pair->kind == PAIR_BROKEN;
    if (pair->kind == PAIR_OF_FILES) {
        record_answer(tally, index, answer);
    } else if (pair->kind == PAIR_BROKEN) {
        Error error;
        (void)FAIL_INPUT(&error, "%s: %s", pair->golden, pair->remark);
        record_error(tally, pair->name, &error);
    } else if (pair->kind != PAIR_PASSED_OVER && tally->request->strict) {
        Comparison comparison = {0};
        buffer_print(&comparison.differences, "%s\n", pair->remark);
        record(tally, index, &comparison);
        comparison_free(&comparison);
    } else {
        tally->request->noted(pair->name, pair->remark);
        tally->is_stale[index] = pair->kind == PAIR_WITHOUT_GOLDEN && tally->request->update;
    }
}

static bool list_pairs(const SuiteRequest *request, Arena *arena, Buffer *pairs, Error *error) {
    const char *golden = request->golden;
    const char *actual = request->actual;
    bool is_new = request->update && !path_is_taken(golden);
    if (access(golden, F_OK) == 0 && access(actual, F_OK) == 0 &&
        path_is_folder(golden) != path_is_folder(actual)) {
        bool golden_is_folder = path_is_folder(golden);
        return FAIL_INPUT(error, "%s is a folder and %s is not; give two files or two folders",
                          golden_is_folder ? golden : actual, golden_is_folder ? actual : golden);
    }
    if (path_is_folder(is_new ? actual : golden)) {
        return pairs_find(golden, actual, arena, pairs, error);
    }
    FilePair pair = {is_new ? PAIR_WITHOUT_GOLDEN : PAIR_OF_FILES, golden, golden, actual,
                     "it has no golden"};
    buffer_append(pairs, &pair, sizeof pair);
    return buffer_check(pairs, error);
}

// A slip in --ignore would otherwise go unseen, until the day that it mattered.
static bool check_ignored_names(const SuiteTally *tally, Error *error) {
    const CompareRules *rules = &tally->request->rules;
    for (size_t i = 0; i < rules->ignored_count; i++) {
        if (!(tally->ignored_found >> i & 1) && !is_ignorable_name(rules->ignored[i])) {
            return FAIL_INPUT(error,
                              "--ignore: there is no parameter, output or column '%.100s'; "
                              "'gedanken show' lists those of a result",
                              rules->ignored[i]);
        }
    }
    return true;
}

static bool compare_pairs(SuiteTally *tally, Error *error) {
    const SuiteRequest *request = tally->request;
    tally->is_stale = ARENA_NEW(&tally->arena, bool, tally->pair_count, error);
    if (!tally->is_stale) {
        return false;
    }
    results_read_guarded(tally->pair_count, answer_for_pair, receive_answer, tally);
    if (tally->goldens > 0 && path_is_folder(request->golden)) {
        request->counted(tally->matching, tally->goldens);
    }
    if (tally->goldens == 0 && !memchr(tally->is_stale, true, tally->pair_count)) {
        return FAIL_INPUT(error, "%s: there is no golden file here, so nothing was compared",
                          request->golden);
    }
    return check_ignored_names(tally, error);
}

static void update_goldens(SuiteTally *tally) {
    for (size_t i = 0; i < tally->pair_count; i++) {
        const FilePair *pair = &tally->pairs[i];
        Error error = {0};
        if (tally->is_stale[i] && golden_update(pair, &error)) {
            tally->request->updated(pair->golden, pair->kind == PAIR_WITHOUT_GOLDEN);
        } else if (tally->is_stale[i]) {
            record_error(tally, pair->name, &error);
        }
    }
}

static bool write_junit(SuiteTally *tally, Error *error) {
    const char *path = tally->request->junit_path;
    if (tally->junit_refusal.kind) {
        *error = tally->junit_refusal;
        return false;
    }
    const char *target = path_follow_links(&tally->arena, path, error);
    const char *folder = target ? path_folder(&tally->arena, target, error) : NULL;
    if (!folder || !output_spares_configs(path, "--junit", error)) {
        return false;
    }
    if (path_has_suffix(path, ".h5") || path_has_suffix(target, ".h5") ||
        paths_are_one_file(path, tally->request->golden) ||
        paths_are_one_file(path, tally->request->actual)) {
        return FAIL_INPUT(error, "%s: --junit takes a name for the report, such as report.xml",
                          path);
    }
    return folder_create(folder, error) && junit_write(&tally->junit, path, error);
}

int suite_compare(const SuiteRequest *request) {
    SuiteTally tally = {.request = request};
    Error error = {0};
    Buffer pairs = {0};
    bool ok = list_pairs(request, &tally.arena, &pairs, &error);
    tally.pairs = (const void *)pairs.data;
    tally.pair_count = pairs.size / sizeof(FilePair);
    if (ok && compare_pairs(&tally, &error)) {
        update_goldens(&tally);
    } else {
        record_error(&tally, request->golden, &error);
    }
    if (request->junit_path && !write_junit(&tally, &error)) {
        record_error(&tally, request->junit_path, &error);
    }
    buffer_free(&pairs);
    buffer_free(&tally.junit.cases);
    arena_free(&tally.arena);
    return tally.status;
}
