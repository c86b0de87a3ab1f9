#include "store/point_key.h"

#include "config/table.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool is_in_force(KeyMaker *maker, size_t index, const void *parameters) {
    const Experiment *experiment = maker->config->experiment;
    for (size_t i = 0; !maker->knows_needs && i < experiment->parameter_count; i++) {
        maker->needs[i] = selections_of(experiment, &experiment->parameters[i]);
    }
    maker->knows_needs = true;
    return selections_hold(&maker->needs[index], parameters);
}

// A part of varying size states its size, so that no two points give the same bytes.
static void append_part(Buffer *out, char kind, const void *bytes, size_t size) {
    buffer_append(out, &kind, 1);
    buffer_append(out, &size, sizeof size);
    buffer_append(out, bytes, size);
}

static void append_file(Buffer *out, const InputFile *file) {
    append_part(out, 'f', input_file_identity(file), sizeof(Sha256));
}

static void append_parameter(KeyMaker *maker, size_t index, const void *parameters) {
    const Parameter *parameter = &maker->config->experiment->parameters[index];
    const void *member = (const char *)parameters + parameter->offset;
    Buffer *out = &maker->bytes;
    const InputFile *file = value_file(parameter, member);
    if (!is_in_force(maker, index, parameters)) {
        buffer_append(out, "x", 1);
    } else if (file) {
        append_file(out, file);
    } else if (!value_is_set(parameter, member)) {
        buffer_append(out, "-", 1);
    } else if (parameter->type == PARAMETER_REALS) {
        const RealList *list = member;
        append_part(out, 'l', list->values, list->count * sizeof(double));
    } else if (parameter->type == PARAMETER_TABLE) {
        const Table *table = member;
        size_t width = 0;
        for (size_t i = 0; i < parameter->table->field_count; i++) {
            width += table_field_width(&parameter->table->fields[i]);
        }
        append_part(out, 't', table->values, table->row_count * width * sizeof(double));
    } else {
        append_part(out, 'v', member, value_size(parameter));
    }
}

bool point_key(KeyMaker *maker, const void *parameters, uint32_t replicate, PointKey *key,
               Error *error) {
    const Config *config = maker->config;
    const Experiment *experiment = config->experiment;
    Buffer *bytes = &maker->bytes;
    buffer_truncate(bytes, 0);
    append_part(bytes, 'e', experiment->name, strlen(experiment->name));
    buffer_append(bytes, &config->seed, sizeof config->seed);
    buffer_append(bytes, &replicate, sizeof replicate);
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        append_parameter(maker, i, parameters);
    }
    if (config->fit_file) {
        append_file(bytes, config->fit_file);
    }
    XXH128_hash_t hash = XXH3_128bits(buffer_text(bytes), bytes->size);
    *key = (PointKey){{hash.low64, hash.high64}};
    return buffer_check(bytes, error);
}

PointKey point_key_in_run(PointKey key, const char *build, const bool wanted[MAX_OUTPUTS]) {
    const XXH128_hash_t parts[] = {{key.words[0], key.words[1]},
                                   XXH3_128bits(build, strlen(build)),
                                   XXH3_128bits(wanted, MAX_OUTPUTS * sizeof *wanted)};
    XXH128_hash_t hash = XXH3_128bits(parts, sizeof parts);
    return (PointKey){{hash.low64, hash.high64}};
}

void key_maker_free(KeyMaker *maker) {
    buffer_free(&maker->bytes);
}

const Parameter *point_first_difference(KeyMaker *maker, const void *one, const void *other) {
    Buffer *bytes = &maker->bytes;
    for (size_t i = 0; i < maker->config->experiment->parameter_count; i++) {
        buffer_truncate(bytes, 0);
        append_parameter(maker, i, one);
        size_t size = bytes->size;
        append_parameter(maker, i, other);
        if (bytes->size != 2 * size ||
            memcmp(buffer_text(bytes), buffer_text(bytes) + size, size) != 0) {
            return &maker->config->experiment->parameters[i];
        }
    }
    return NULL;
}
