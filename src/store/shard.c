#include "store/shard.h"

#include <stdlib.h>
#include <string.h>

bool shard_parse(const char *text, Shard *shard) {
    size_t before = strspn(text, "0123456789");
    size_t after = text[before] == '/' ? strspn(text + before + 1, "0123456789") : 0;
    if (before == 0 || after == 0 || text[before + 1 + after] != '\0') {
        return false;
    }
    *shard = (Shard){strtoull(text, NULL, 10), strtoull(text + before + 1, NULL, 10)};
    return shard->index < shard->count && shard->count <= MAX_SHARDS;
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

// Batches are dealt to the shards in turn. An inner axis of the sweep repeats every `period`
// batches. If that has a factor in common with the number of shards, the same shards would always
// get the axis's costly end. So the deal skips one shard after each `cycle`, the least common
// multiple of the two.
bool shard_has_batch(Shard shard, const Layout *layout, uint64_t batch) {
    if (shard.count <= 1) {
        return true;
    }
    const Sweep *sweep = &layout->config->sweep;
    uint64_t turn = batch;
    uint64_t points = 1;
    uint64_t last_cycle = 0;
    for (size_t i = sweep->axis_count; i-- > 1;) {
        points *= sweep->axes[i].length;
        uint64_t period = points / greatest_common_divisor(points, layout->batch_size);
        uint64_t common = greatest_common_divisor(period, shard.count);
        uint64_t cycle = period / common * shard.count;
        if (common > 1 && cycle != last_cycle) {
            turn += batch / cycle;
            last_cycle = cycle;
        }
    }
    return turn % shard.count == shard.index;
}

uint64_t shard_point_count(Shard shard, const Layout *layout) {
    uint64_t count = 0;
    for (uint64_t batch = 0; batch < layout->batch_count; batch++) {
        count += shard_has_batch(shard, layout, batch) ? layout_batch_points(layout, batch) : 0;
    }
    return count;
}
