#include "study/reuse.h"

#include "base/memory_limit.h"
#include "engine/additions.h"
#include "store/point_key.h"
#include "study/sweep_points.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct DonorMatch {
    uint32_t donor; // counted from 1; 0 if the point must be computed
    uint32_t point;
} DonorMatch;

// The good points of a donor, by open addressing on their keys.
typedef struct {
    PointKey key;
    uint32_t point;
    bool used;
    bool met; // the new sweep has this point too
} KeyEntry;

typedef struct {
    KeyEntry *entries;
    size_t capacity;
    uint64_t count, met_count;
} KeyTable;

static KeyEntry *find_entry(const KeyTable *table, PointKey key) {
    size_t at = (size_t)(key.words[0] % table->capacity);
    while (table->entries[at].used && !point_keys_equal(table->entries[at].key, key)) {
        at = at + 1 < table->capacity ? at + 1 : 0;
    }
    return &table->entries[at];
}

// Gives the keys of a sweep's points in turn.
typedef struct {
    KeyMaker maker;
    Arena arena;
    Cursor cursor;
    void *parameters;
} KeyWalk;

static bool walk_start(KeyWalk *walk, const Config *config, Error *error) {
    *walk = (KeyWalk){.maker.config = config};
    walk->parameters = arena_alloc(&walk->arena, 1, config->experiment->parameters_size, error);
    return walk->parameters && cursor_start(&walk->cursor, config, 0, &walk->arena, error);
}

static bool walk_key(KeyWalk *walk, PointKey *key, Error *error) {
    return cursor_read(&walk->cursor, walk->parameters, error) &&
           point_key(&walk->maker, walk->parameters, cursor_replicate(&walk->cursor), key, error);
}

static void walk_end(KeyWalk *walk) {
    key_maker_free(&walk->maker);
    arena_free(&walk->arena);
}

static bool list_good_points(Donor *donor, KeyTable *table, Error *error) {
    KeyWalk walk;
    bool ok = walk_start(&walk, donor->config, error);
    for (uint64_t point = 0; ok && point < donor->config->sweep.point_count; point++) {
        bool good = false;
        PointKey key = {0};
        ok = donor->is_good(donor, point, &good, error) && (!good || walk_key(&walk, &key, error));
        KeyEntry *entry = ok && good ? find_entry(table, key) : NULL;
        if (entry && !entry->used) {
            *entry = (KeyEntry){key, (uint32_t)point, true, false};
            table->count++;
        }
        cursor_advance(&walk.cursor);
    }
    walk_end(&walk);
    return ok;
}

static bool match_points(Reuse *reuse, KeyTable *table, Donation *donation, Error *error) {
    const Layout *layout = reuse->checkpoint->layout;
    KeyWalk walk;
    bool ok = walk_start(&walk, layout->config, error);
    for (uint64_t point = 0; ok && point < layout->config->sweep.point_count; point++) {
        uint64_t batch = point / layout->batch_size;
        bool is_ours = shard_has_batch(reuse->shard, layout, batch);
        PointKey key = {0};
        ok = !is_ours || walk_key(&walk, &key, error);
        KeyEntry *entry = ok && is_ours ? find_entry(table, key) : NULL;
        if (entry && entry->used) {
            table->met_count += !entry->met;
            entry->met = true;
            if (reuse->checkpoint->places[batch].size == 0 && reuse->matches[point].donor == 0) {
                reuse->matches[point] = (DonorMatch){(uint32_t)reuse->donor_count, entry->point};
                donation->taken++;
            }
        }
        cursor_advance(&walk.cursor);
    }
    walk_end(&walk);
    return ok;
}

static bool is_same_text(const Config *ours, const Config *theirs,
                         void (*write)(Buffer *, const Config *)) {
    Buffer one = {0};
    Buffer other = {0};
    write(&one, ours);
    write(&other, theirs);
    bool same = !one.failed && !other.failed && strcmp(buffer_text(&one), buffer_text(&other)) == 0;
    buffer_free(&one);
    buffer_free(&other);
    return same;
}

// NULL if the donor has them all.
static const char *first_lacking(const Donor *donor, const OutputSet *outputs) {
    for (size_t i = 0; i < outputs->count; i++) {
        if (!donor->has_output(donor, &outputs->slots[i])) {
            return outputs->slots[i].output->name;
        }
    }
    return NULL;
}

// Sets what the donor gives. Derived outputs are taken if their formulas are the same, and are
// otherwise worked out again, which cannot be done after a search.
static bool check_outputs(const Layout *layout, Donor *donor, Error *error) {
    const Config *ours = layout->config;
    bool derives_alike =
        !json_get(ours->json, "derived") || is_same_text(ours, donor->config, config_write_derived);
    const char *lacking = first_lacking(donor, &layout->outputs);
    donor->gives = derives_alike && !lacking ? RECALLED_ALL : RECALLED_SOURCES;
    if (donor->gives == RECALLED_SOURCES && !additions_search(ours->experiment)) {
        lacking = first_lacking(donor, &layout->sources);
    } else if (!derives_alike) {
        return FAIL_POINT(error, "its search had other derived outputs");
    }
    return !lacking || FAIL_POINT(error, "it lacks the output %s", lacking);
}

static bool check_alike(const Layout *layout, Donor *donor, Error *error) {
    const Config *ours = layout->config;
    const Config *theirs = donor->config;
    if (additions_base(theirs->experiment) != additions_base(ours->experiment)) {
        return FAIL_POINT(error, "it is of another experiment, %s", theirs->experiment->name);
    }
    if (theirs->seed != ours->seed) {
        return FAIL_POINT(error, "it has another seed, %" PRIu64, theirs->seed);
    }
    if (!is_same_text(ours, theirs, config_write_search)) {
        return FAIL_POINT(error, "its \"search\" is not the same");
    }
    return check_outputs(layout, donor, error);
}

// Sets an error that says why the donor shares no point with the sweep.
static void explain(const Reuse *reuse, const Donor *donor, const KeyTable *table, Error *error) {
    const Config *config = reuse->checkpoint->layout->config;
    for (const Input *input = config->inputs.first; input; input = input->next) {
        if (provenance_input_has_changed(donor->provenance->inputs, &input->file)) {
            (void)FAIL_POINT(error, "the input file %s has changed since", input->file.name);
            return;
        }
    }
    KeyWalk ours;
    KeyWalk theirs = {0};
    if (walk_start(&ours, config, error) && walk_start(&theirs, donor->config, error) &&
        cursor_read(&ours.cursor, ours.parameters, error) &&
        cursor_read(&theirs.cursor, theirs.parameters, error)) {
        const Parameter *unlike =
            point_first_difference(&ours.maker, ours.parameters, theirs.parameters);
        (void)(table->count == 0 ? FAIL_POINT(error, "it has no good point")
               : unlike
                   ? FAIL_POINT(error, "its points have other parameters, such as %s", unlike->key)
                   : FAIL_POINT(error, "its good points are not among these"));
    }
    walk_end(&ours);
    walk_end(&theirs);
}

static bool make_room(Reuse *reuse, const Donor *donor, KeyTable *table, Error *error) {
    size_t ours = (size_t)reuse->checkpoint->layout->config->sweep.point_count;
    size_t theirs = (size_t)donor->config->sweep.point_count;
    table->capacity = theirs + theirs / 2 + 1; // so that a third of it stays empty
    if ((double)(table->capacity * sizeof(KeyEntry) + ours * sizeof(DonorMatch)) >
        memory_limit() / 2) {
        return FAIL_POINT(error, "there are too many points to match in the memory here");
    }
    if (!reuse->matches) {
        reuse->matches = calloc(ours, sizeof(DonorMatch));
        pthread_mutex_init(&reuse->lock, NULL);
    }
    table->entries = calloc(table->capacity, sizeof(KeyEntry));
    return (reuse->matches && table->entries) || FAIL_MEMORY(error);
}

bool reuse_add(Reuse *reuse, Donor *donor, Donation *donation, Error *error) {
    *donation = (Donation){0};
    if (reuse->donor_count == MAX_DONORS) {
        donor->close(donor);
        return FAIL_INPUT(error, "points are taken from at most %d files; name fewer", MAX_DONORS);
    }
    reuse->donors[reuse->donor_count++] = donor;
    KeyTable table = {0};
    bool ok = check_alike(reuse->checkpoint->layout, donor, error) &&
              make_room(reuse, donor, &table, error) && list_good_points(donor, &table, error) &&
              match_points(reuse, &table, donation, error);
    if (ok && table.met_count == 0) {
        explain(reuse, donor, &table, error);
        ok = false;
    }
    donation->has_no_more = ok && table.met_count == table.count;
    reuse->match_count += donation->taken;
    free(table.entries);
    return ok;
}

bool reuse_has_any(const Reuse *reuse, uint64_t first, size_t count) {
    for (size_t i = 0; reuse->match_count > 0 && i < count; i++) {
        if (reuse->matches[first + i].donor > 0) {
            return true;
        }
    }
    return false;
}

Recalled reuse_recall(Reuse *reuse, uint64_t point, Point *to) {
    DonorMatch match = reuse->matches[point];
    if (match.donor == 0) {
        return RECALLED_NOTHING;
    }
    const Layout *layout = reuse->checkpoint->layout;
    Donor *donor = reuse->donors[match.donor - 1];
    const OutputSet *outputs = donor->gives == RECALLED_ALL ? &layout->outputs : &layout->sources;
    pthread_mutex_lock(&reuse->lock);
    bool settled = donor->read(donor, match.point, outputs, to) || to->error->kind != ERROR_NONE;
    pthread_mutex_unlock(&reuse->lock);
    // A point that must be computed after all starts from blank outputs.
    for (size_t i = 0; !settled && i < outputs->count; i++) {
        const OutputSlot *slot = &outputs->slots[i];
        output_fill(slot->output->type, to->outputs[slot->index],
                    output_element_count(slot, to->lengths));
    }
    return to->error->kind != ERROR_NONE ? RECALLED_ALL : settled ? donor->gives : RECALLED_NOTHING;
}

void reuse_free(Reuse *reuse) {
    while (reuse->donor_count > 0) {
        Donor *donor = reuse->donors[--reuse->donor_count];
        donor->close(donor);
    }
    free(reuse->matches);
    reuse->matches = NULL;
    reuse->match_count = 0;
}
