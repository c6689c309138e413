#include "observe/feed.h"

#include "base/error.h"
#include "wend/feed.h"

bool wend__feed_reserve(wend_world* world, uint32_t slot_count) {
    LegFeed* feed = &world->observers.feed;
    const uint32_t word_count = (slot_count + 63) / 64;
    if (!ARRAY_RESERVE(&world->allocator, feed->known, slot_count) ||
        !ARRAY_RESERVE(&world->allocator, feed->changed, word_count)) {
        return false;
    }
    while (feed->known.count < slot_count) {
        feed->known.items[feed->known.count++] = 0;
    }
    while (feed->changed.count < word_count) {
        feed->changed.items[feed->changed.count++] = 0;
    }
    return true;
}

void wend__feed_note_all(wend_world* world) {
    LegFeed* feed = &world->observers.feed;
    for (uint32_t slot = 0; slot < feed->known.count; slot++) {
        feed_note(feed, slot);
    }
}

// When the motion in a row's columns ends. The columns take a link one segment at a time, and only they know its end.
static wend_ticks row_end_time(const wend_world* world, uint32_t row) {
    const float end_time = world->fast.columns.end_times[row];
    const Progress* progress = &world->fast.progress[row];
    const Leg* leg = progress_leg(world, progress);
    if (end_time == NEVER || leg_is_invalid(leg)) {
        return WEND_FOREVER;
    }
    return leg_is_link(leg) ? world->epoch + (wend_ticks)((double)end_time * WEND_TICKS_PER_SECOND)
                            : progress->start + leg_time(leg, speed_pace(progress->speed));
}

static wend_leg entity_leg(const wend_world* world, uint32_t slot) {
    wend_leg leg = {
        .entity = {pool_handle(&world->entity_pool, slot)}, .user = world->entities.items[slot].user, .index = slot};
    if (entity_group(world, slot) == GROUP_FAST) {
        const uint32_t row = entity_row(world, slot);
        leg.kind = WEND_LEG_CLOCKED;
        leg.end_time = row_end_time(world, row);
        leg.end = world->fast.columns.ends[row];
        leg.velocity = world->fast.columns.velocities[row];
        leg.acceleration =
            row < world->eased.count ? vec_round(vec_scale(vec_from(world->eased.items[row]), 2)) : (wend_vec3){0};
    } else {
        leg.kind = WEND_LEG_STEPPED;
        leg.end_time = world->time;
        leg.end = entity_position(world, slot);
        leg.velocity = entity_agent(world, slot)->velocity;
    }
    return leg;
}

wend_vec3 wend_leg_get_position(const wend_leg* leg, wend_ticks time) {
    if (leg == NULL) {
        return (wend_vec3){0};
    }
    const double seconds =
        time < leg->end_time ? -(double)((uint64_t)leg->end_time - (uint64_t)time) / WEND_TICKS_PER_SECOND : 0;
    const Vec mean_velocity = vec_add_scaled(vec_from(leg->velocity), vec_from(leg->acceleration), seconds / 2);
    return vec_round(vec_add_scaled(vec_from(leg->end), mean_velocity, seconds));
}

wend_status wend_entity_get_leg(const wend_world* world, wend_entity entity, wend_leg* leg, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = leg != NULL ? wend__entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status == WEND_OK) {
        *leg = entity_leg(world, slot);
    }
    return status;
}

uint32_t wend_world_read_legs(const wend_world* world, uint32_t first, uint32_t count, wend_leg* out) {
    count = read_count(world, first, count, out != NULL);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = entity_leg(world, stored_progress(world, first + i)->slot);
    }
    return count;
}

uint32_t wend_world_take_legs(wend_world* world, wend_leg* out, uint32_t capacity) {
    if (world == NULL || out == NULL) {
        return 0;
    }
    LegFeed* feed = &world->observers.feed;
    const Pool* pool = &world->entity_pool;
    uint32_t count = 0;
    while (count < capacity && feed->changed_count > 0) {
        while (feed->changed.items[feed->first_word] == 0) {
            feed->first_word++;
        }
        uint64_t* word = &feed->changed.items[feed->first_word];
        const uint32_t slot = feed->first_word * 64 + lowest_bit64(*word);
        const uint32_t living =
            slot < pool->slots.count && pool_in_use(pool, slot) ? pool->slots.items[slot].generation : 0;
        uint32_t* known = &feed->known.items[slot];
        if (*known != 0 && *known != living) {
            out[count++] = (wend_leg){.entity = {(uint64_t)*known << 32U | slot}, .kind = WEND_LEG_GONE, .index = slot};
            *known = 0;
            continue;
        }
        if (living != 0) {
            out[count++] = entity_leg(world, slot);
            *known = living;
        }
        *word &= *word - 1;
        feed->changed_count--;
    }
    return count;
}
