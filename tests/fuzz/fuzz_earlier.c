// Any outputs and settings in a sound result that is given as billiards' `balls`. The bytes stand
// for what the result holds: each line is a name and then its values.
#include "config_with_file.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Buffer lines; // with a line end before the first

// A copy of the rest of the line that starts with the name; empty if there is no such line.
static const char *values_of(const char *name, Arena *arena, Error *error) {
    const char *start = arena_format(arena, error, "\n%s ", name);
    if (!start) {
        return NULL;
    }
    const char *line = strstr(buffer_text(&lines), start);
    const char *values = line ? line + strlen(start) : "";
    return arena_copy(arena, values, strcspn(values, "\n"), error);
}

static bool read_output(const EarlierResult *result, const char *name, Arena *arena,
                        RealList *numbers, Error *error) {
    (void)result;
    const char *text = values_of(name, arena, error);
    double *values = text ? ARENA_NEW(arena, double, strlen(text) + 1, error) : NULL;
    *numbers = (RealList){values, 0};
    while (values) {
        char *end = NULL;
        values[numbers->count] = strtod(text, &end);
        if (end == text) {
            return true;
        }
        numbers->count++;
        text = end;
    }
    return false;
}

static bool read_setting(const EarlierResult *result, const char *key, Arena *arena,
                         EarlierSetting *setting, Error *error) {
    (void)result;
    const char *text = values_of(key, arena, error);
    if (!text) {
        return false;
    }
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_word = *text && end == text;
    *setting = (EarlierSetting){end > text ? number : NAN, is_word ? text : NULL, is_word};
    return true;
}

static void close_result(EarlierResult *result) {
    (void)result;
}

static EarlierResult *open_result(const char *path, Error *error) {
    static EarlierResult result;
    (void)error;
    result = (EarlierResult){path, "billiards", read_output, read_setting, close_result};
    return &result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    buffer_print(&lines, "\n");
    buffer_append(&lines, data, size);
    read_config_with_file("{\"experiment\": \"billiards\", \"parameters\": {\"balls\": ", "}}",
                          RESULT_SIGNATURE, strlen(RESULT_SIGNATURE),
                          (InputSearch){.open_result = open_result});
    buffer_free(&lines);
    lines = (Buffer){0};
    return 0;
}
