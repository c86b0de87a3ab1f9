// What is said of the rows and columns that only one side has.
#include "compare/tables.h"

#include "base/suggestion.h"

#include <math.h>
#include <string.h>

void report_unknown_column(Review *review, const Csv *csv, size_t column, const CsvName *names,
                           size_t name_count) {
    const char *name = csv->columns[column].name;
    if (review_ignores(review, name)) {
        return;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < name_count; i++) {
        suggestion_consider(&suggestion, names[i].name);
    }
    REVIEW_FAIL(review, "%s:%zu: unknown column \"%.80s\"%s; rename it, or name it in --ignore\n",
                csv->name, csv->header_line, name, suggestion_hint(&suggestion, "\"").text);
}

void table_side_describe(const TableSide *side, size_t row, Buffer *out) {
    bool has_keys = side->rows.key_count > 0;
    if (side->csv) {
        buffer_print(out, "line %u of %s%s", side->csv->lines[row], side->path,
                     has_keys ? ", " : "");
    }
    row_describe(&side->rows, row, out);
}

typedef struct {
    size_t count, first;
} UnmetRows;

static UnmetRows find_unmet(const TableSide *side, const bool *met) {
    UnmetRows unmet = {0};
    for (size_t row = 0; row < side->rows.count; row++) {
        if (!met[row] && !(side->is_padding && side->is_padding[row]) && unmet.count++ == 0) {
            unmet.first = row;
        }
    }
    return unmet;
}

// The first row whose point is in the golden and whose time is not; else the number of rows.
static size_t row_at_another_time(const TablePair *pair, const RowJoin *join) {
    const RowSet *rows = &pair->actual.rows;
    const RowField *last = rows->key_count > 0 ? &rows->keys[rows->key_count - 1] : NULL;
    if (!last || !last->reals || strcmp(last->name, "time") != 0) {
        return rows->count;
    }
    size_t before_time = rows->key_count - 1;
    for (size_t k = before_time; k-- > 0;) { // a sample's number says no more than its time
        before_time = strcmp(rows->keys[k].name, "sample") == 0 ? k : before_time;
    }
    size_t row = 0;
    while (row < rows->count &&
           (join->keys_found[row] < before_time || join->keys_found[row] == rows->key_count ||
            isnan(last->reals[row]))) {
        row++;
    }
    return row;
}

static void append_for_shell(Buffer *out, const char *path) {
    bool is_plain =
        !path[strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
    buffer_print(out, "%s", is_plain ? "" : "'");
    for (; *path; path++) {
        buffer_append(out, *path == '\'' ? "'\\''" : path, *path == '\'' ? 4 : 1);
    }
    buffer_print(out, "%s", is_plain ? "" : "'");
}

// Appends how to get the result at the table's times, if its experiment can.
static void append_cure(const Review *review, Buffer *out) {
    ComparedFile result = review->golden.result ? review->golden : review->actual;
    ComparedFile table = review->golden.result ? review->actual : review->golden;
    if (!result.result || !review->experiment ||
        !experiment_parameter(review->experiment, "output_times")) {
        buffer_print(out, "; --common compares the rows that both hold");
        return;
    }
    buffer_print(
        out, "; nothing is interpolated, so make the result at the table's times: gedanken run ");
    append_for_shell(out, result.path);
    buffer_print(out, " --set output_times=");
    append_for_shell(out, table.path);
    buffer_print(out, " -o at_my_times.h5");
}

static bool report_other_times(Review *review, const TablePair *pair, size_t row, Error *error) {
    Buffer text = {0};
    buffer_print(&text, "%s is sampled at other times than %s, first at ", pair->actual.path,
                 pair->golden.path);
    table_side_describe(&pair->actual, row, &text);
    append_cure(review, &text);
    // Against a golden result, the user's table has the wrong times, which is an error. Against a
    // golden table, the times may have moved because the result has changed, which is a difference.
    bool ok = !review->golden.result || FAIL_INPUT(error, "%s", buffer_text(&text));
    REVIEW_FAIL(review, "%s\n", buffer_text(&text));
    buffer_free(&text);
    return ok;
}

static void report_unmet(Review *review, const TableSide *side, UnmetRows unmet, const char *what) {
    if (unmet.count > 0) {
        REVIEW_FAIL(review, "%zu row%s %s%s", unmet.count, unmet.count == 1 ? " is" : "s are", what,
                    unmet.count == 1 ? ": " : ", first ");
        table_side_describe(side, unmet.first, &review->comparison->differences);
        REVIEW_FAIL(review, "%s\n",
                    review->rules->common ? "" : "; --common compares the rows that both hold");
    }
}

bool report_unmatched_rows(Review *review, const TablePair *pair, const RowJoin *join,
                           Error *error) {
    UnmetRows missing = find_unmet(&pair->golden, join->golden_met);
    UnmetRows surplus = find_unmet(&pair->actual, join->actual_met);
    if (review->rules->common && join->match_count > 0) {
        REVIEW_NOTE(
            review, "%zu row%s in common; %zu only in the golden and %zu only in the actual\n",
            join->match_count, join->match_count == 1 ? "" : "s", missing.count, surplus.count);
        return true;
    }
    size_t other_time = row_at_another_time(pair, join);
    bool is_subset = !review->golden.result && missing.count == 0;
    if (other_time < pair->actual.rows.count && !is_subset && !review->rules->common) {
        return report_other_times(review, pair, other_time, error);
    }
    if (review->rules->common) {
        REVIEW_FAIL(review, "no row is in common\n");
    }
    bool repeats =
        surplus.count > 0 && join->keys_found[surplus.first] == pair->actual.rows.key_count;
    report_unmet(review, &pair->golden, missing, "missing");
    report_unmet(review, &pair->actual, surplus,
                 repeats ? "repeated, or not in the golden" : "not in the golden");
    return true;
}
