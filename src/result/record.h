// A finished batch of points as bytes: the unit of checkpoints and shards. In order:
//
//     header | status of each point | axis lengths of each point | a section for each output |
//     the reason of each failed point, each ending with NUL
//
// A section holds its points' arrays end to end. Each part starts at a multiple of 8 bytes.
#pragma once

#include "result/layout.h"

typedef struct {
    uint32_t checksum; // CRC-32 of the rest of the record, started from its run's fingerprint
    uint32_t unused;
    uint64_t size; // with the header
    uint64_t batch;
} RecordHeader;

// The parts of a record, or of its head alone.
typedef struct {
    size_t point_count;
    int8_t *status;
    size_t *lengths; // Layout.length_count for each point
    size_t head_size;
    size_t sections[MAX_OUTPUTS + 1]; // offsets in the record; the last is that of the reasons
} RecordView;

// What the final file needs to know of all the records. Start it with record_totals_init.
typedef struct {
    uint64_t points, failed_points;
    size_t shortest[MAX_AXES], longest[MAX_AXES];
    bool has_fill[MAX_OUTPUTS]; // by index in the layout; kept for integers only
} RecordTotals;

// The size of what comes before the first section.
size_t record_head_size(const Layout *layout, size_t point_count);

// `bytes` holds at least the head, with its lengths filled in.
void record_view(const Layout *layout, void *bytes, size_t point_count, RecordView *view);

// Sets the checksum.
void record_seal(void *bytes, uint32_t seed);

// Whether bytes from a disk are a whole record of this run. Nothing in them is trusted.
bool record_is_sound(const Layout *layout, void *bytes, size_t size, uint32_t seed);

void record_totals_init(RecordTotals *totals);
void record_totals_add(RecordTotals *totals, const Layout *layout, void *bytes);
