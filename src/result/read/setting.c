#include "result/read/setting.h"

#include "result/read/failures.h"

bool result_setting(const Result *result, const char *key, const Position *point, Arena *arena,
                    Cell *cell, Error *error) {
    const Dataset *swept = result_dataset(result, key);
    if (swept) {
        return dataset_get(swept, point, arena, cell, error);
    }
    cell_from_json(result_parameter(result, key), cell);
    return !cell->text || (cell->text = arena_format(arena, error, "%s", cell->text)) != NULL;
}

bool result_check_point(const Result *result, const Position *point, Error *error) {
    Failures failures;
    const char *reason = failures_open(&failures, result, error)
                             ? failures_reason_at(&failures, point, error)
                             : NULL;
    bool good = reason && (!*reason || FAIL_INPUT(error, "%s: that point failed: %.300s",
                                                  result->path, reason));
    failures_close(&failures);
    return good;
}
