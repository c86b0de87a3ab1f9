#include "base/number.h"
#include "cli/commands.h"
#include "compare/suite.h"
#include "plot/differences.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { RTOL, ATOL, EXACT, IGNORE, COMMON, SIGMA, STRICT, UPDATE, DIFF, JUNIT };

static const Option options[] = {
    [RTOL] = {"--rtol", NULL, "X", "the relative tolerance of every output", false},
    [ATOL] = {"--atol", NULL, "X", "the absolute tolerance of every output", false},
    [EXACT] = {"--exact", NULL, NULL, "allow no difference at all", false},
    [IGNORE] = {"--ignore", NULL, "KEY,...", "these parameters or outputs, or the seed, may differ",
                true},
    [COMMON] = {"--common", NULL, NULL, "compare only the points that both hold", false},
    [SIGMA] = {"--sigma", NULL, "N",
               "let random estimates differ by N standard errors, with any seed", false},
    [STRICT] = {"--strict", NULL, NULL, "an actual file with no golden is a failure", false},
    [UPDATE] = {"--update", NULL, NULL,
                "afterwards replace the goldens that fail, and add missing ones", false},
    [DIFF] = {"--diff", NULL, "DIR", "draw each output that fails, and write DIR/index.html",
              false},
    [JUNIT] = {"--junit", NULL, "FILE", "also write the report as JUnit XML", false},
};

// The listener is the page of --diff.
static void print_comparison(void *listener, const char *name, const Comparison *comparison) {
    bool matches = comparison->differences.size == 0;
    Buffer text = {0};
    buffer_print(&text, "%s  %s\n", matches ? "ok  " : "FAIL", name);
    write_lines(&text, "  ", buffer_text(&comparison->differences));
    write_lines(&text, "  note: ", buffer_text(&comparison->notes));
    print_output(&text);
    fflush(stdout); // errors and the JUnit report may go to the same place
    difference_page_add(listener, name, comparison);
}

static void print_remark(const char *name, const char *remark) {
    Buffer text = {0};
    buffer_print(&text, "note: %s was not compared: %s\n", name, remark);
    print_output(&text);
    fflush(stdout);
}

static void print_update(const char *golden, bool is_new) {
    Buffer text = {0};
    buffer_print(&text, "%s %s\n", is_new ? "added" : "updated", golden);
    print_output(&text);
    fflush(stdout);
}

static void print_failure(const Error *error) {
    report_error(error);
}

static void print_count(size_t matching, size_t total) {
    printf("%zu of %zu golden files match\n", matching, total);
    fflush(stdout);
}

static bool read_tolerance(const Arguments *arguments, size_t option, double *value, Error *error) {
    const char *text = option_value(arguments, option);
    bool exact = option_value(arguments, EXACT) != NULL;
    *value = exact ? 0 : NAN;
    if (text && exact) {
        return FAIL_INPUT(error, "give --exact or %s, not both", options[option].name);
    }
    return !text || (number_parse(text, value) && *value >= 0) ||
           FAIL_INPUT(error, "%s takes a number from 0 up, such as 1e-9, not '%.100s'",
                      options[option].name, text);
}

static bool read_ignored(const WordList *lists, Arena *arena, CompareRules *rules, Error *error) {
    for (size_t i = 0; i < lists->count; i++) {
        char *rest = arena_format(arena, error, "%s", lists->values[i]);
        if (!rest) {
            return false;
        }
        for (const char *name = NULL; (name = strsep(&rest, ", "));) {
            if (*name && rules->ignored_count == MAX_IGNORED_NAMES) {
                return FAIL_INPUT(error, "--ignore takes at most %d names", MAX_IGNORED_NAMES);
            }
            if (*name) {
                rules->ignored[rules->ignored_count++] = name;
            }
        }
    }
    return lists->count == 0 || rules->ignored_count > 0 ||
           FAIL_INPUT(error, "--ignore takes names, such as seed,integrator");
}

static bool read_rules(const Arguments *arguments, Arena *arena, CompareRules *rules,
                       Error *error) {
    const char *sigma = option_value(arguments, SIGMA);
    rules->common = option_value(arguments, COMMON) != NULL;
    rules->wants_sketches = option_value(arguments, DIFF) != NULL;
    if (sigma && !(number_parse(sigma, &rules->sigma) && rules->sigma > 0)) {
        return FAIL_INPUT(error, "--sigma takes a number above 0, such as 4, not '%.100s'", sigma);
    }
    if (sigma && option_value(arguments, EXACT)) {
        return FAIL_INPUT(error, "give --exact or --sigma, not both");
    }
    return read_tolerance(arguments, RTOL, &rules->tolerance.rtol, error) &&
           read_tolerance(arguments, ATOL, &rules->tolerance.atol, error) &&
           read_ignored(&arguments->options[IGNORE], arena, rules, error);
}

static int write_page(DifferencePage *page, int status) {
    Error error = {0};
    const char *path = difference_page_write(page, &error);
    if (path) {
        report("wrote %s", path);
    }
    return error.kind ? worse_status(status, report_error(&error)) : status;
}

static int run_compare(const Arguments *arguments) {
    DifferencePage page = {.folder = option_value(arguments, DIFF)};
    SuiteRequest request = {
        .golden = arguments->operands.values[0],
        .actual = arguments->operands.values[1],
        .strict = option_value(arguments, STRICT) != NULL,
        .update = option_value(arguments, UPDATE) != NULL,
        .junit_path = option_value(arguments, JUNIT),
        .listener = &page,
        .compared = print_comparison,
        .noted = print_remark,
        .failed = print_failure,
        .counted = print_count,
        .updated = print_update,
    };
    Arena arena = {0};
    Error error = {0};
    bool ok = read_rules(arguments, &arena, &request.rules, &error);
    int status = ok ? suite_compare(&request) : report_error(&error);
    status = ok && page.folder ? write_page(&page, status) : status;
    difference_page_free(&page);
    arena_free(&arena);
    return status;
}

const Command compare_command = {
    .name = "compare",
    .operands = "GOLDEN ACTUAL",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "check results or tables against golden files",
    .description =
        "Compares ACTUAL with GOLDEN, a file that you trust. Each may be a result, or a CSV or\n"
        "TSV table from any program. Given two folders, it compares each file under GOLDEN with\n"
        "its match under ACTUAL. Exits with 1 if anything differs.\n\n"
        "A value passes when |actual - golden| <= atol + rtol * |golden|; NaN equals NaN. The\n"
        "flags override the golden's \"tolerances\", which override each output's own. Shapes,\n"
        "types, axes and parameters must be the same.",
    .example = "gedanken compare golden results --junit report.xml --diff differences\n"
               "gedanken compare golden/jump.h5 mine.csv --atol 0.01\n"
               "gedanken compare golden/shell.h5 other_seed.h5 --sigma 4",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run_compare,
};
