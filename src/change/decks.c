// Carrying entities on the decks, and moving them out of the decks' way.
#include "change/decks.h"

#include "change/change.h"
#include "collide/cast.h"
#include "collide/ground.h"
#include "entity/eject.h"
#include "observe/observe.h"

enum {
    MAX_DECK_MOVES = 1 << 12
}; // into which a long step is cut for one entity

bool wend__decks_reserve(wend_world* world) {
    return world->overlay->platform_pool.used == 0 ||
           (ARRAY_RESERVE(&world->allocator, world->members, world->entity_pool.used) &&
            ARRAY_RESERVE(&world->allocator, world->found, world->entity_pool.used));
}

// One deck, which the world's level does not show meanwhile, and one entity near it.
typedef struct DeckMove {
    wend_world* world;
    uint32_t platform;
    Prop* deck;
    BvhNode leaf;
    Bvh tree; // of the deck alone
    Agent agent;
    bool carried, ejected;
} DeckMove;

static void deck_move_to(DeckMove* move, Vec offset) {
    const wend_world* world = move->world;
    const Shapes deck = {world->level, &move->tree};
    Agent* agent = &move->agent;
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const bool stands = wend__mover_stands_on(&agent->mover, world->level, metrics, deck);
    const Vec feet = vec_add(agent->mover.feet, vec_sub(offset, move->deck->offset));
    const bool moves = vec_distance(feet, agent->mover.feet) > 0;
    if (moves && !stands && agent->mover.footing == FOOTING_GROUND &&
        wend__body_leans_on(world, metrics, agent->mover.feet, deck)) {
        agent->mover.footing = FOOTING_UNKNOWN;
        move->carried = true;
    }
    move->deck->offset = offset;
    if (moves && stands) {
        const bool has_room = !wend__body_is_in_way(metrics, feet, level_shapes(world->level)) &&
                              level_absent_sector(world->level, bounds_around(feet, feet)) == NO_INDEX;
        agent->mover = has_room ? (Mover){feet, 0, FOOTING_GROUND} : (Mover){.feet = agent->mover.feet};
        move->carried = true;
    }
    const Vec2 before = vec2_xz(agent->mover.feet);
    if (!agent->interrupts.trapped && wend__agent_eject(world, agent, deck)) {
        // A deck that comes up under the feet only lifts them.
        const bool lifts = !agent->interrupts.trapped && vec2_equal(before, vec2_xz(agent->mover.feet));
        *(lifts ? &move->carried : &move->ejected) = true;
    }
}

static void deck_move_through(DeckMove* move, Interval interval) {
    const Platform* platform = &move->world->overlay->platforms.items[move->platform];
    const wend_ticks period = platform_period(platform);
    // A second period would only do again what the first has.
    const wend_ticks from = interval.to - interval.from > 2 * period
                                ? interval.to - (interval.to - interval.from) % period - period
                                : interval.from;
    const double metres = platform->speed * wend_ticks_to_seconds(interval.to - from);
    const double stride = progress_metrics(move->world, &move->agent.progress)->radius / 2;
    const int32_t count = ceil_i(clamp_d(metres / stride, 1, MAX_DECK_MOVES));
    move->deck->offset = wend__platform_state(platform, from).offset;
    for (int32_t i = count; i-- > 0;) {
        deck_move_to(move, wend__platform_state(platform, interval.to - (interval.to - from) / count * i).offset);
    }
}

// A player is changed where it is stored. An NPC counts as pushed, so it finds its way once it is at rest.
static void deck_move_commit(DeckMove* move, Interval interval) {
    wend_world* world = move->world;
    Agent* agent = &move->agent;
    const uint32_t slot = agent->progress.slot;
    const Vec before = entity_agent(world, slot)->mover.feet;
    if (interval.to > interval.from && !move->ejected) {
        const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
        agent->velocity =
            vec_round(vec_add_scaled(vec_from(agent->velocity), vec_sub(agent->mover.feet, before), 1 / seconds));
    }
    if (world->observers.interpolates && world->observers.last_step.before.items[slot].step_end != world->time) {
        observe_before(world, slot, vec_round(before));
    }
    if (entity_group(world, slot) == GROUP_SLIDERS && !move->ejected) {
        *entity_agent(world, slot) = *agent;
        observe_entity(world, slot);
        return;
    }
    agent->interrupts.pushed |= entity_has_flag(world, slot, WEND_WAYPOINTS);
    RESERVED(wend__agent_store(world, agent, world->entities.items[slot].flags));
    if (move->ejected) {
        wend__raise_event(world, slot,
                          (wend_event){.kind = agent->interrupts.trapped ? WEND_EVENT_TRAPPED : WEND_EVENT_DISPLACED,
                                       .platform = {pool_handle(&world->overlay->platform_pool, move->platform)}});
    }
}

// Room must have been made for the entity to be stored, and to raise two events.
static void deck_move_entity(wend_world* world, uint32_t index, uint32_t slot, Interval interval) {
    Props* props = &world->overlay->props;
    const uint32_t deck = world->overlay->platforms.items[index].deck;
    DeckMove move = {.world = world, .platform = index, .deck = &props->items.items[deck]};
    move.leaf = (BvhNode){move.deck->bounds, 1, deck << (uint32_t)PROP_SHIFT};
    move.tree = (Bvh){.items = &move.leaf, .count = 1, .props = props, .holds_props = true};
    move.agent = wend__agent_load(world, slot);
    const bool was_trapped = move.agent.interrupts.trapped;
    // An NPC that has got up in this step is still in MODE_SEATED. Its outing puts it on a free place later.
    if (move.agent.interrupts.transit.link.id != 0 || move.agent.mode == MODE_SEATED ||
        !wend__agent_is_solid(world, &move.agent, world->entities.items[slot].flags)) {
        return;
    }
    wend__props_show(props, deck, false);
    deck_move_through(&move, interval);
    wend__props_show(props, deck, true);
    if (was_trapped) {
        wend__entity_try_escape(world, slot);
    } else if (move.carried || move.ejected) {
        deck_move_commit(&move, interval);
    }
}

static bool agent_is_near(const wend_world* world, uint32_t slot, const wend_bounds* box) {
    if (entity_group(world, slot) == GROUP_FAST) {
        return false;
    }
    const Agent* agent = entity_agent(world, slot);
    const wend_bounds body =
        bounds_of_segment(agent->mover.feet, agent->mover.feet, progress_metrics(world, &agent->progress)->headroom);
    return bounds_overlap(&body, box);
}

void wend__deck_appear(wend_world* world, uint32_t platform) {
    const Prop* deck = &world->overlay->props.items.items[world->overlay->platforms.items[platform].deck];
    for (uint32_t i = 0; i < world->members.count; i++) {
        entity_wake(world, world->members.items[i]);
        if (agent_is_near(world, world->members.items[i], &deck->bounds)) {
            deck_move_entity(world, platform, world->members.items[i], (Interval){world->time, world->time});
        }
    }
}

// No agent near a deck sleeps.
static void world_list_agents_near_decks(wend_world* world) {
    world->members.count = 0;
    for (Group group = GROUP_WALKERS; group < GROUP_FAST; group++) {
        const Agents* agents = &world->agents[group];
        for (uint32_t row = 0; (row = group_next_awake(world, group, row, agents->count)) < agents->count; row++) {
            if (agent_is_near_deck(world, &agents->items[row])) {
                WEND_ASSERT(world->members.count < world->members.capacity);
                world->members.items[world->members.count++] = agents->items[row].progress.slot;
            }
        }
    }
}

void wend__decks_move(wend_world* world, Interval interval) {
    const Overlay* overlay = world->overlay;
    if (overlay->platform_pool.used == 0) {
        return;
    }
    wend__riders_take_places(world);
    world_list_agents_near_decks(world);
    for (uint32_t i = 0; i < overlay->platforms.count; i++) {
        const Platform* platform = &overlay->platforms.items[i];
        if (!pool_in_use(&overlay->platform_pool, i) ||
            wend__platform_state(platform, interval.from).wait >= interval.to - interval.from) {
            continue;
        }
        Prop* deck = &overlay->props.items.items[platform->deck];
        for (uint32_t k = 0; k < world->members.count; k++) {
            if (agent_is_near(world, world->members.items[k], &deck->bounds) && wend__world_reserve_stores(world, 2)) {
                deck_move_entity(world, i, world->members.items[k], interval);
            }
        }
        deck->offset = wend__platform_state(platform, interval.to).offset;
    }
}
