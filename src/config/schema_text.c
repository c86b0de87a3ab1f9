// Small pieces of a JSON Schema.
#include "config/schema_parts.h"

#include "base/number.h"

void schema_put(Buffer *out, const char *text) {
    for (; *text; text++) {
        buffer_append(out, *text == '\'' ? "\"" : text, 1);
    }
}

void schema_number(Buffer *out, const char *type, Range range) {
    buffer_print(out, "{\"type\": \"%s\", \"%s\": %s, \"%s\": %s}", type,
                 range.above_min ? "exclusiveMinimum" : "minimum", number_text(range.min).text,
                 range.below_max ? "exclusiveMaximum" : "maximum", number_text(range.max).text);
}

void schema_choices(Buffer *out, const char *const *choices) {
    schema_put(out, "{'enum': ['");
    buffer_print_list(out, choices, "\", \"");
    schema_put(out, "']}");
}

void schema_open_array(Buffer *out, size_t min_count, size_t max_count) {
    buffer_print(out, "{\"type\": \"array\", \"minItems\": %zu, \"maxItems\": %zu, \"items\": ",
                 min_count, max_count);
}

void schema_reference(Buffer *out, const Experiment *experiment, const char *key) {
    buffer_print(out, "{\"$ref\": \"#/definitions/%s.%s\"}", experiment->name, key);
}
