// Finding neighbours. Each pass sorts the entities that take part into a spatial hash, by a counting sort. A query
// scans the nine squares round an entity, and keeps the nearest few. The few entities that look much further than the
// rest scan more squares, so that they do not make the squares large for all.
#include "avoid/neighbours.h"

enum {
    SHORTLIST = 64, // this times WEND_MAX_ENTITIES fits 32 bits
    ROW_STRIDE = 61,
    LEAST_BUCKETS = 256, // so that the nine squares round an entity are different buckets
};

// How far an NPC looks for neighbours: further the faster it goes.
static float neighbour_range(const Neighbour* self) {
    const float speed = fabsf(self->velocity_x) + fabsf(self->velocity_z);
    return min_f(max_f(9 * self->radius, 1.3F * speed), 30 * self->radius);
}

static uint32_t neighbour_square(const Neighbourhood* neighbourhood, const Neighbour* neighbour) {
    const double scale = 1.0 / neighbourhood->range;
    return (uint32_t)floor_i(neighbour->x * scale) + ROW_STRIDE * (uint32_t)floor_i(neighbour->z * scale);
}

// The furthest that the entities look, apart from those that look more than twice as far as the mean.
static float neighbours_usual_range(const Neighbour* all, uint32_t count) {
    uint64_t millimetres = 0; // whole, so that the order of the entities does not matter
    float furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float range = neighbour_range(&all[i]);
        millimetres += (uint32_t)(1000 * range) + 1;
        furthest = max_f(furthest, range);
    }
    const float limit = count > 0 ? (float)((double)millimetres / (500.0 * count)) : 0;
    float usual = 0;
    for (uint32_t i = 0; i < count && furthest > limit; i++) {
        const float range = neighbour_range(&all[i]);
        usual = range <= limit ? max_f(usual, range) : usual;
    }
    return furthest > limit ? usual : furthest;
}

bool wend__neighbours_sort(wend_world* world, Neighbourhood* neighbourhood) {
    Avoidance* avoidance = &world->avoidance;
    const uint32_t count = avoidance->gathered.count;
    uint32_t buckets = LEAST_BUCKETS;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    if (!ARRAY_RESERVE(&world->allocator, avoidance->sorted, count) ||
        !ARRAY_RESERVE(&world->allocator, avoidance->starts, (uint64_t)buckets + 1)) {
        return false;
    }
    Neighbour* gathered = avoidance->gathered.items;
    uint32_t* starts = avoidance->starts.items;
    *neighbourhood = (Neighbourhood){avoidance->sorted.items, starts, count, buckets - 1, 0};
    neighbourhood->range = neighbours_usual_range(gathered, count);
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        gathered[i].square = neighbour_square(neighbourhood, &gathered[i]);
        starts[gathered[i].square & neighbourhood->mask]++;
    }
    for (uint32_t i = 1; i <= buckets; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        avoidance->sorted.items[--starts[gathered[i].square & neighbourhood->mask]] = gathered[i];
    }
    return true;
}

// The entities within range so far. A key is a distance, then a slot so that the order of gathering does not matter,
// and then an index in `seen`. Nothing here branches on the keys, since a crowd gives a processor no pattern to learn.
typedef struct Shortlist {
    const Neighbour* seen[SHORTLIST];
    uint64_t keys[SHORTLIST];
    uint32_t count;
    uint32_t weighed; // how many of them have keys
} Shortlist;

// Keeps the nearest MAX_NEIGHBOURS, in order.
static void shortlist_cut(Shortlist* list) {
    WEND_ASSERT(list->weighed == list->count);
    uint64_t best[MAX_NEIGHBOURS];
    memset(best, 0xFF, sizeof best);
    for (uint32_t i = 0; i < list->count; i++) {
        uint64_t key = list->keys[i] | i;
        for (uint32_t k = 0; k < MAX_NEIGHBOURS; k++) {
            const uint64_t held = best[k];
            best[k] = key < held ? key : held;
            key = key < held ? held : key;
        }
    }
    const Neighbour* nearest[MAX_NEIGHBOURS] = {0};
    list->count = min_u(list->count, MAX_NEIGHBOURS);
    for (uint32_t i = 0; i < list->count; i++) {
        nearest[i] = list->seen[best[i] % SHORTLIST];
    }
    for (uint32_t i = 0; i < list->count; i++) {
        list->seen[i] = nearest[i];
        list->keys[i] = best[i] - best[i] % SHORTLIST;
    }
}

// Adds the entities of a run that are within range in XZ. Most are not, so all other tests wait for shortlist_weigh.
static inline uint32_t run_filter(const Neighbour** seen, const Neighbour* self, float range, const Neighbour* other,
                                  const Neighbour* end) {
    const float own_x = self->x;
    const float own_z = self->z;
    uint32_t count = 0;
    for (; other < end; other++) {
        const float x = other->x - own_x;
        const float z = other->z - own_z;
        seen[count] = other;
        count += x * x + z * z <= range * range;
    }
    return count;
}

// Gives keys to the entities that have none, and drops those above or below `self`, and `self` itself.
static inline void shortlist_weigh(Shortlist* list, const Neighbour* self) {
    const Neighbour own = *self;
    const uint32_t end = list->count;
    uint32_t count = list->weighed;
    for (uint32_t i = count; i < end; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): run_filter has set all that it counted
        const Neighbour* other = list->seen[i];
        const float x = other->x - own.x;
        const float z = other->z - own.z;
        const float squared = x * x + z * z;
        const float above = max_f(other->y - own.y - own.height, own.y - other->y - other->height);
        uint32_t bits = 0;
        memcpy(&bits, &squared, sizeof bits); // floats that are not negative are in the order of their bits
        list->seen[count] = other;
        list->keys[count] = (uint64_t)bits << 32U | (uint64_t)other->slot * SHORTLIST;
        count += (uint32_t)(above < 0) & (uint32_t)(other->slot != own.slot);
    }
    list->count = list->weighed = count;
}

static inline void shortlist_scan(Shortlist* list, const Neighbour* self, float range, const Neighbour* other,
                                  const Neighbour* end) {
    while (end - other > SHORTLIST - (ptrdiff_t)list->count) {
        const Neighbour* until = other + (SHORTLIST - list->count);
        list->count += run_filter(list->seen + list->count, self, range, other, until);
        other = until;
        shortlist_weigh(list, self);
        shortlist_cut(list);
        list->weighed = list->count;
    }
    list->count += run_filter(list->seen + list->count, self, range, other, end);
}

void wend__neighbours_find(const Neighbourhood* neighbourhood, const Neighbour* self, Neighbours* nearby) {
    Shortlist list;
    list.count = list.weighed = 0;
    const float range = neighbour_range(self);
    const Neighbour* all = neighbourhood->all;
    const uint32_t* starts = neighbourhood->starts;
    const uint32_t rings =
        range <= neighbourhood->range ? 1 : (uint32_t)min_f(range / neighbourhood->range, ROW_STRIDE) + 1;
    uint32_t rows = 2 * rings + 1;
    uint32_t width = rows;
    if (width > ROW_STRIDE || rows * ROW_STRIDE > neighbourhood->mask) { // some buckets would be scanned twice
        rows = 1;
        width = neighbourhood->mask + 1;
    }
    for (uint32_t row = 0; row < rows; row++) {
        // Squares in a row are buckets in a row, which may wrap round.
        const uint32_t first = (self->square + (row - rings) * ROW_STRIDE - rings) & neighbourhood->mask;
        const uint32_t end = min_u(first + width, neighbourhood->mask + 1);
        shortlist_scan(&list, self, range, all + starts[first], all + starts[end]);
        if (end < first + width) {
            shortlist_scan(&list, self, range, all, all + starts[first + width - end]);
        }
    }
    shortlist_weigh(&list, self);
    if (list.count > 1) {
        shortlist_cut(&list);
    }
    for (nearby->count = 0; nearby->count < list.count; nearby->count++) {
        nearby->items[nearby->count] = list.seen[nearby->count];
    }
}

void wend__neighbours_find_at(const Neighbourhood* neighbourhood, const Neighbour* self, wend_vec3 point,
                              Neighbours* nearby) {
    Neighbour probe = *self;
    probe.x = point.x;
    probe.y = point.y;
    probe.z = point.z;
    probe.square = neighbour_square(neighbourhood, &probe);
    wend__neighbours_find(neighbourhood, &probe, nearby);
}
