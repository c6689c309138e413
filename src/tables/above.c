// The table of a block, from those of its halves. A way from one half to the other passes the separator, so only its
// nodes need be pivots of the Floyd-Warshall algorithm.
#include "base/bytes.h"
#include "tables/build.h"

uint64_t wend__table_input(const Table* first, const Table* second) {
    return hash_mix(hash_mix(1, table_or_empty(first)->output), table_or_empty(second)->output);
}

// The nodes that both halves have.
static uint32_t halves_count_shared(const Table* const halves[2]) {
    uint32_t count = 0;
    for (uint32_t a = 0, b = 0; a < halves[0]->border_count && b < halves[1]->border_count;) {
        const uint64_t keys[2] = {table_keys(halves[0])[a], table_keys(halves[1])[b]};
        count += keys[0] == keys[1];
        a += keys[0] <= keys[1];
        b += keys[1] <= keys[0];
    }
    return count;
}

// Merges the halves' keys, and numbers the nodes.
static void table_number_nodes(Table* table, const Table* const halves[2]) {
    uint16_t* in_half = TABLE_ARRAY(uint16_t, table, table->parts);
    uint16_t* of_half = in_half + 2 * (size_t)table->count;
    uint32_t next[2] = {0, 0};
    uint32_t border = 0;
    uint32_t separator = table->border_count;
    for (uint32_t i = 0; i < table->count; i++) {
        uint64_t keys[2];
        for (uint32_t half = 0; half < 2; half++) {
            keys[half] = next[half] < table->half_counts[half] ? table_keys(halves[half])[next[half]] : UINT64_MAX;
        }
        const uint32_t node = keys[0] == keys[1] ? separator++ : border++;
        for (uint32_t half = 0; half < 2; half++) {
            const bool has = keys[half] <= keys[1 - half];
            in_half[half * table->count + node] = has ? (uint16_t)next[half] : (uint16_t)NO_NODE;
            if (has) {
                of_half[half * table->half_counts[0] + next[half]++] = (uint16_t)node;
            }
        }
        if (node < table->border_count) {
            TABLE_ARRAY(uint64_t, table, table->keys)[node] = keys[keys[1] < keys[0]];
        }
    }
}

enum {
    RUN_LENGTH = 8
};

typedef union CostRun {
    Cost costs[RUN_LENGTH];
    uint64_t words[2];
} CostRun;

// Copies a run over costs that are NO_COST, which has every bit set. Where `unused` is NO_COST, nothing changes.
static inline void costs_take_run(Cost* costs, const Cost* source, CostRun unused) {
    CostRun merged;
    CostRun run;
    memcpy(&merged, costs, sizeof merged);
    memcpy(&run, source, sizeof run);
    merged.words[0] &= run.words[0] | unused.words[0];
    merged.words[1] &= run.words[1] | unused.words[1];
    memcpy(costs, &merged, sizeof merged);
}

// The nodes of one side of a tile keep their order, so the columns are taken in runs.
static void costs_take_half(Cost* costs, size_t stride, const Table* table, const Table* half, uint32_t which) {
    const uint16_t* nodes = table_nodes_of_half(table, which);
    const uint32_t count = table->half_counts[which];
    const size_t half_stride = half->count;
    for (uint32_t first = 0, length = 0; first < count; first += length) {
        CostRun unused = {.words = {UINT64_MAX, UINT64_MAX}};
        for (length = 0;
             length < RUN_LENGTH && first + length < count && nodes[first + length] == nodes[first] + length;
             length++) {
            unused.costs[length] = 0;
        }
        Cost* column = costs + nodes[first];
        const Cost* source = table_costs_from(half, 0) + first;
        for (uint32_t i = 0; i < count; i++) {
            costs_take_run(column + nodes[i] * stride, source + i * half_stride, unused);
        }
    }
}

// Only the separator has costs in both halves. It gets the lower ones.
static void costs_take_separator(Cost* costs, size_t stride, const Table* table, const Table* const halves[2]) {
    const uint16_t* in_half[2] = {table_nodes_in_half(table, 0), table_nodes_in_half(table, 1)};
    const uint32_t first = table->border_count;
    const uint32_t end = table->count;
    for (uint32_t i = first; i < end; i++) {
        const Cost* rows[2] = {table_costs_from(halves[0], in_half[0][i]), table_costs_from(halves[1], in_half[1][i])};
        for (uint32_t k = first; k < end; k++) {
            costs[i * stride + k] = (Cost)min_u(rows[0][in_half[0][k]], rows[1][in_half[1][k]]);
        }
    }
}

// The separator's rows are closed first. Every other row then needs one product with them.
static void costs_close(Cost* costs, size_t stride, const Table* table, const Kernel* kernel) {
    const uint32_t first = table->border_count;
    for (uint32_t pivot = first; pivot < table->count; pivot++) {
        for (uint32_t i = first; i < table->count; i++) {
            const Cost added = costs[i * stride + pivot];
            if (added != NO_COST && i != pivot) {
                kernel->relax(costs + i * stride, table->count, (CostRows){costs + pivot * stride, stride, &added, 1});
            }
        }
    }
    Cost* added = costs + table->count * stride;
    for (uint32_t i = 0; i < first; i++) {
        memcpy(added, costs + i * stride + first, (table->count - first) * sizeof *added);
        kernel->relax(costs + i * stride, table->count,
                      (CostRows){costs + first * stride, stride, added, table->count - first});
    }
}

static bool table_is_directed(const Table* table) {
    return table->count > 0 && table->costs_to != sizeof *table;
}

bool wend__table_make_above(TableBuilder* builder, const Kernel* kernel, const Table* const halves[2], Block block,
                            Table** table) {
    *table = NULL;
    if (halves[0] == NULL && halves[1] == NULL) {
        return true;
    }
    const Table* const both[2] = {table_or_empty(halves[0]), table_or_empty(halves[1])};
    const uint32_t shared = halves_count_shared(both);
    const uint32_t count = (uint32_t)both[0]->border_count + both[1]->border_count - shared;
    Table shape = {.input = wend__table_input(halves[0], halves[1]),
                   .second = block_half(block, 1).index,
                   .longest = (uint16_t)max_u(both[0]->longest, both[1]->longest),
                   .widest = (uint16_t)max_u(max_u(both[0]->widest, both[1]->widest), count)};
    if (shape.widest <= MAX_TABLE_NODES) {
        shape.count = (uint16_t)count;
        shape.border_count = (uint16_t)(count - shared);
        shape.half_counts[0] = both[0]->border_count;
        shape.half_counts[1] = both[1]->border_count;
    }
    const size_t stride = ((size_t)shape.count / COST_LANES + 1) * COST_LANES;
    const size_t numbers = 2 * (size_t)shape.count + shape.half_counts[0] + shape.half_counts[1];
    if (!ARRAY_RESERVE(builder->allocator, builder->costs, stride * (shape.count + 1U))) {
        return false;
    }
    Table* made = wend__table_allocate(builder->allocator, shape, numbers * sizeof(uint16_t),
                                       table_is_directed(both[0]) || table_is_directed(both[1]));
    if (made == NULL) {
        return false;
    }
    table_number_nodes(made, both);
    Cost* costs = builder->costs.items;
    memset(costs, 0xFF, stride * shape.count * sizeof *costs);
    costs_take_half(costs, stride, made, both[0], 0);
    costs_take_half(costs, stride, made, both[1], 1);
    costs_take_separator(costs, stride, made, both);
    costs_close(costs, stride, made, kernel);
    for (size_t i = 0; i < shape.count; i++) {
        memcpy(TABLE_ARRAY(Cost, made, sizeof *made) + i * shape.count, costs + i * stride,
               shape.count * sizeof *costs);
    }
    wend__table_seal(made);
    *table = made;
    return true;
}
