// Lets the water rise around a mesh, and tells the sea from holds and sealed spaces.
//
// Each stretch gets the least level at which water reaches it from outside, lowest first, as one
// fills the hollows of a terrain. A stretch whose level is above its floor lies in a basin.
#include "geometry/columns.h"

#include "numerics/scalar.h"

// A basin is a hold if it takes this share of the volume that the mesh encloses. A smaller one is a
// dent or a well in the deck, which fills and harms nothing, unless it reaches so far down to the
// keel that it may be under the waterline.
static const double HOLD_SHARE = 0.1, DEEP_HOLD_SHARE = 2e-4;

// A smaller sealed space may be no more than a crevice that the grid has cut off.
static const double SEALED_SHARE = 1e-3;

// A floor that slopes more than this is a wall: water runs down it whatever the boat's heel.
static const double WALL_SLOPE = 0.5;

typedef struct {
    Columns *columns;
    double *levels;  // by stretch; infinite where no water comes
    uint32_t *order; // the stretches that water reaches, by rising level
    size_t reached;
    uint32_t *queue; // room for every stretch
    bool *seen;
    uint32_t *first_link, *links; // each stretch's neighbors in the four next columns
} Flooding;

// Lists the stretches of a column that share more than a column's width of height with `own`.
// `*from` moves up the column, as `own` does from call to call.
static uint32_t *link_column(const Columns *columns, const Stretch *own, uint32_t *from,
                             uint32_t *links) {
    while (columns->stretches[*from].ceiling <= own->floor) {
        ++*from;
    }
    for (uint32_t at = *from;; at++) {
        const Stretch *other = &columns->stretches[at];
        *links = at;
        links += lesser(other->ceiling, own->ceiling) >
                 greater(other->floor, own->floor) + columns->width;
        if (other->ceiling >= own->ceiling) {
            return links;
        }
    }
}

// Columns of m and n stretches have fewer than m + n links. Each column has four neighbors, and a
// link is listed from both its ends.
enum { MAX_LINKS_PER_STRETCH = 8 };

// A step across the grid's edge in y comes out at the other edge. That does no harm, as both are
// empty.
static void link_stretches(Flooding *flood) {
    const Columns *columns = flood->columns;
    size_t count = columns->count_x * columns->count_y;
    uint32_t *links = flood->links;
    for (size_t column = 0; column < count; column++) {
        size_t sides[4] = {column + 1, column - 1, column + columns->count_y,
                           column - columns->count_y};
        uint32_t from[4];
        for (size_t k = 0; k < 4; k++) {
            from[k] = sides[k] < count ? columns->first[sides[k]] : 0;
        }
        for (uint32_t own = columns->first[column]; own < columns->first[column + 1]; own++) {
            for (size_t k = 0; k < 4; k++) {
                if (sides[k] < count) {
                    links = link_column(columns, &columns->stretches[own], &from[k], links);
                }
            }
            flood->first_link[own + 1] = (uint32_t)(links - flood->links);
        }
    }
}

// `queue` is a binary heap of stretches, with the lowest level first.
static void heap_push(Flooding *flood, size_t count, uint32_t stretch) {
    size_t at = count;
    for (; at > 0 && flood->levels[flood->queue[(at - 1) / 2]] > flood->levels[stretch];
         at = (at - 1) / 2) {
        flood->queue[at] = flood->queue[(at - 1) / 2];
    }
    flood->queue[at] = stretch;
}

static uint32_t heap_pop(Flooding *flood, size_t count) {
    uint32_t *heap = flood->queue;
    uint32_t lowest = heap[0];
    uint32_t last = heap[--count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && flood->levels[heap[child + 1]] < flood->levels[heap[child]];
        if (flood->levels[heap[child]] >= flood->levels[last]) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return lowest;
}

// What the water reaches at its present level goes straight into `order`; the rest waits.
static void raise_water(Flooding *flood) {
    const Columns *columns = flood->columns;
    for (size_t i = 0; i < columns->stretch_count; i++) {
        flood->levels[i] = INFINITY;
    }
    flood->levels[0] = -INFINITY;
    flood->order[flood->reached++] = 0;
    size_t waiting = 0;
    for (size_t done = 0; done < flood->reached; done++) {
        double level = flood->levels[flood->order[done]];
        for (uint32_t k = flood->first_link[flood->order[done]];
             k < flood->first_link[flood->order[done] + 1]; k++) {
            uint32_t next = flood->links[k];
            if (flood->levels[next] < INFINITY) {
                continue;
            }
            flood->levels[next] = greater(level, columns->stretches[next].floor);
            if (flood->levels[next] > level) {
                heap_push(flood, waiting++, next);
            } else {
                flood->order[flood->reached++] = next;
            }
        }
        if (done + 1 == flood->reached && waiting > 0) {
            flood->order[flood->reached++] = heap_pop(flood, waiting--);
        }
    }
}

// How much of the stretch's height stays dry while the sea outside is higher.
static double dry_height(const Flooding *flood, size_t index) {
    const Stretch *stretch = &flood->columns->stretches[index];
    double level = flood->levels[index];
    return level > stretch->floor ? lesser(level, stretch->ceiling) - stretch->floor : 0;
}

// The volume of the blocks and the basins, over a column's area. Basins are measured so too.
static double enclosed_volume(const Flooding *flood) {
    const Stretch *stretches = flood->columns->stretches;
    double volume = 0;
    for (size_t i = 1; i < flood->columns->stretch_count; i++) {
        if (stretches[i].floor > -INFINITY) {
            volume += stretches[i].floor - stretches[i - 1].ceiling + dry_height(flood, i);
        }
    }
    return volume;
}

typedef struct {
    size_t count; // of stretches, which stand in `queue`
    double volume, bottom;
} Basin;

static Basin survey_basin(Flooding *flood, uint32_t seed) {
    Basin basin = {1, 0, INFINITY};
    flood->queue[0] = seed;
    flood->seen[seed] = true;
    for (size_t i = 0; i < basin.count; i++) {
        basin.volume += dry_height(flood, flood->queue[i]);
        basin.bottom = lesser(basin.bottom, flood->columns->stretches[flood->queue[i]].floor);
        for (uint32_t k = flood->first_link[flood->queue[i]];
             k < flood->first_link[flood->queue[i] + 1]; k++) {
            uint32_t next = flood->links[k];
            if (!flood->seen[next] && dry_height(flood, next) > 0) {
                flood->seen[next] = true;
                flood->queue[basin.count++] = next;
            }
        }
    }
    return basin;
}

static void mark_basins(Flooding *flood, double keel, double deep_share) {
    Columns *columns = flood->columns;
    double whole = enclosed_volume(flood);
    for (uint32_t seed = 0; seed < columns->stretch_count; seed++) {
        if (flood->seen[seed] || dry_height(flood, seed) == 0) {
            continue;
        }
        Basin basin = survey_basin(flood, seed);
        double rim = flood->levels[seed];
        bool deep = rim - basin.bottom > deep_share * (rim - keel);
        double least = rim == INFINITY ? SEALED_SHARE : deep ? DEEP_HOLD_SHARE : HOLD_SHARE;
        if (basin.volume < least * whole) {
            continue;
        }
        for (size_t i = 0; i < basin.count; i++) {
            columns->stretches[flood->queue[i]].space = rim == INFINITY ? SPACE_SEALED : SPACE_HOLD;
        }
        columns->dry_volume += basin.volume * columns->width * columns->width;
        columns->hold_count += rim < INFINITY;
        columns->lowest_rim = lesser(columns->lowest_rim, rim);
    }
}

static bool is_step_down(const Columns *columns, uint32_t from, uint32_t to) {
    return columns->stretches[to].floor <
           columns->stretches[from].floor - WALL_SLOPE * columns->width;
}

// A hold's walls belong to it all the way up, also where the rim is higher than its lowest point.
static void climb_walls(const Flooding *flood) {
    Stretch *stretches = flood->columns->stretches;
    for (size_t i = 0; i < flood->reached; i++) {
        uint32_t at = flood->order[i];
        uint32_t lowest = at;
        for (uint32_t k = flood->first_link[at]; k < flood->first_link[at + 1]; k++) {
            uint32_t next = flood->links[k];
            lowest = stretches[next].floor < stretches[lowest].floor ? next : lowest;
        }
        if (stretches[lowest].space == SPACE_HOLD && is_step_down(flood->columns, at, lowest)) {
            stretches[at].space = SPACE_HOLD;
        }
    }
}

// Spreads a space to all that is not yet marked. The sea does not go down walls.
static void spread(Flooding *flood, Space space) {
    Stretch *stretches = flood->columns->stretches;
    size_t count = 0;
    for (uint32_t i = 0; i < flood->columns->stretch_count; i++) {
        if (stretches[i].space == space) {
            flood->queue[count++] = i;
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = flood->first_link[flood->queue[i]];
             k < flood->first_link[flood->queue[i] + 1]; k++) {
            uint32_t next = flood->links[k];
            if (stretches[next].space == SPACE_NARROW &&
                !(space == SPACE_SEA && is_step_down(flood->columns, flood->queue[i], next))) {
                stretches[next].space = space;
                flood->queue[count++] = next;
            }
        }
    }
}

bool columns_flood(Columns *columns, double keel, double deep_share, Error *error) {
    Arena scratch = {0};
    size_t count = columns->stretch_count;
    Flooding flood = {columns,
                      ARENA_NEW(&scratch, double, count, error),
                      ARENA_NEW(&scratch, uint32_t, count, error),
                      0,
                      ARENA_NEW(&scratch, uint32_t, count, error),
                      ARENA_NEW(&scratch, bool, count, error),
                      ARENA_NEW(&scratch, uint32_t, count + 1, error),
                      ARENA_NEW(&scratch, uint32_t, MAX_LINKS_PER_STRETCH * count, error)};
    bool good =
        flood.levels && flood.order && flood.queue && flood.seen && flood.first_link && flood.links;
    columns->lowest_rim = INFINITY;
    if (good) {
        link_stretches(&flood);
        raise_water(&flood);
        mark_basins(&flood, keel, deep_share);
    }
    if (good && columns->hold_count > 0) { // thwarts and cabin tops stand within a hold
        climb_walls(&flood);
        columns->stretches[0].space = SPACE_SEA;
        spread(&flood, SPACE_SEA);
        spread(&flood, SPACE_HOLD);
    }
    for (size_t i = 0; i < flood.reached; i++) {
        Stretch *stretch = &columns->stretches[flood.order[i]];
        stretch->space = stretch->space == SPACE_NARROW ? SPACE_SEA : stretch->space;
    }
    arena_free(&scratch);
    return good;
}
