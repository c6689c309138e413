// A throng: many NPCs that come to one place together, to stay there.
//
// If each made straight for the place, they would wedge one another on the way, and come to rest on its near side. So
// the throng moves as a whole until its middle is at the place, and those in front go on past it.
#include "avoid/pass.h"
#include "base/sort.h"

// In radii of the disc that a throng will fill: how far behind the first NPC the last may be, and how near to the place
// its middle must come.
#define THRONG_DEPTH 3.0
#define THRONG_ARRIVAL 0.2

// The time in which an NPC means to close the last of the distance to its own point.
#define EASING_SECONDS 0.5

enum {
    LEAST_THRONG = 20
};

static double throng_distance(const Throng* throng) {
    return vec2_length((Vec2){throng->x, throng->z});
}

static bool throng_goes_before(const Throng* a, const Throng* b) {
    return a->key != b->key ? a->key < b->key : a->slot < b->slot;
}

DEFINE_SORT(throngs_sort, Throng, throng_goes_before)

// Sums up the NPCs of one place that are not far behind the first.
static Throng throng_of(const Throng* npcs, uint32_t count) {
    double limit = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        limit = min_d(limit, throng_distance(&npcs[i]) + THRONG_DEPTH * crowd_radii(count) * npcs[i].radius);
    }
    Vec sum = {0}; // with the radii in y
    uint32_t near = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (throng_distance(&npcs[i]) <= limit) {
            sum = vec_add(sum, (Vec){npcs[i].x, npcs[i].radius, npcs[i].z});
            near++;
        }
    }
    const wend_vec3 mean = vec_round(vec_scale(sum, 1.0 / near));
    return (Throng){npcs->key, near, .x = mean.x, .z = mean.z, .radius = (float)(mean.y * crowd_radii(near))};
}

bool wend__throngs_find(wend_world* world) {
    Avoidance* avoidance = &world->avoidance;
    avoidance->throngs.count = 0;
    for (uint32_t i = 0; avoidance->staying_count >= LEAST_THRONG && i < avoidance->gathered.count; i++) {
        const Neighbour* npc = &avoidance->gathered.items[i];
        const Intent* intent = &avoidance->intents.items[npc->intent];
        if (intent->to_stay && !ARRAY_PUSH(&world->allocator, avoidance->throngs,
                                           (Throng){intent_place_key(intent), 1, npc->slot, npc->x - intent->place_x,
                                                    npc->z - intent->place_z, npc->radius})) {
            return false;
        }
    }
    Throng* throngs = avoidance->throngs.items;
    const uint32_t count = avoidance->throngs.count;
    throngs_sort(throngs, count);
    avoidance->throngs.count = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && throngs[end].key == throngs[first].key) {
            end++;
        }
        const Throng throng = end - first >= LEAST_THRONG ? throng_of(throngs + first, end - first) : (Throng){0};
        if (throng.count >= LEAST_THRONG && throng_distance(&throng) > THRONG_ARRIVAL * throng.radius) {
            throngs[avoidance->throngs.count++] = throng;
        }
    }
    return true;
}

static const Throng* decision_throng(const Decision* decision) {
    const Avoidance* avoidance = &decision->pass->world->avoidance;
    const uint32_t key = intent_place_key(decision->intent);
    for (uint32_t low = 0, high = avoidance->throngs.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const Throng* throng = &avoidance->throngs.items[middle];
        if (throng->key == key) {
            return throng;
        }
        low = throng->key < key ? middle + 1 : low;
        high = throng->key < key ? high : middle;
    }
    return NULL;
}

bool wend__march(Decision* decision) {
    const Throng* throng = decision->intent->to_stay ? decision_throng(decision) : NULL;
    const double speed = decision->preference.speed;
    if (throng == NULL || !vec2_equal(decision->preference.aim, intent_place(decision->intent)) ||
        decision->agent->avoid.strain_seconds > WEDGED_SECONDS + 2 * throng->radius / speed) {
        return false;
    }
    // The NPC's own point is as far from the place as the NPC is from the throng's middle, but within the disc.
    const Vec2 from_place = vec2_sub(neighbour_xz(decision->self), intent_place(decision->intent));
    const Vec2 offset = vec2_sub(from_place, (Vec2){throng->x, throng->z});
    const double share = min_d(0.9, throng->radius / max_d(vec2_length(offset), AT_POINT));
    const Vec2 way = vec2_sub(vec2_scale(offset, share), from_place);
    if (!decision_has_room(decision, vec2_unit(way))) {
        return false;
    }
    decision->is_patient = true;
    decision->preference.velocity = vec2_scale(vec2_unit(way), min_d(speed, vec2_length(way) / EASING_SECONDS));
    return true;
}
