// Laying out and finishing one table.
#include "base/bytes.h"
#include "tables/build.h"

static size_t size_rounded(size_t size) {
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

Table* wend__table_allocate(const wend_allocator* allocator, Table shape, size_t parts_size, bool directed) {
    const size_t costs_size = (size_t)shape.count * shape.count * sizeof(Cost);
    const size_t costs_to = sizeof shape + (directed ? costs_size : 0);
    const size_t parts = costs_to + costs_size;
    const size_t keys = size_rounded(parts + parts_size);
    const size_t end = keys + shape.border_count * sizeof(uint64_t);
    const size_t overrun = parts + COST_LANES * sizeof(Cost); // as far as a kernel may read
    shape.size = (uint32_t)(end > overrun ? end : overrun);
    shape.costs_to = (uint32_t)costs_to;
    shape.parts = (uint32_t)parts;
    shape.keys = (uint32_t)keys;
    Table* table = wend__allocate_zeroed(allocator, shape.size);
    if (table != NULL) {
        *table = shape;
    }
    return table;
}

void wend__table_seal(Table* table) {
    const size_t count = table->count;
    Cost* from = TABLE_ARRAY(Cost, table, sizeof *table);
    Cost* to = TABLE_ARRAY(Cost, table, table->costs_to);
    for (size_t i = 0; i < count; i++) {
        from[i * count + i] = NO_COST;
    }
    for (size_t i = 0; i < count && to != from; i++) {
        for (size_t k = 0; k < count; k++) {
            to[i * count + k] = from[k * count + i];
        }
    }
    Cost beyond = 0; // the longest plus one, which makes NO_COST the least
    for (size_t i = 0; i < count * count; i++) {
        const Cost next = (Cost)(from[i] + 1);
        beyond = next > beyond ? next : beyond;
    }
    table->longest = beyond > table->longest ? (uint16_t)(beyond - 1) : table->longest;
    table->widest = (uint16_t)max_u(table->widest, table->count);

    uint64_t hash = hash_mix(hash_mix(to != from, table->longest >= EXACT_COSTS), table->widest);
    for (uint32_t i = 0; i < table->border_count; i++) {
        const Cost* row = table_costs_from(table, i);
        uint64_t sum = 0;
        uint32_t k = 0;
        for (; k + 4 <= table->border_count; k += 4) {
            const Cost* four = row + k;
            sum =
                hash_mix(sum, four[0] | (uint64_t)four[1] << 16U | (uint64_t)four[2] << 32U | (uint64_t)four[3] << 48U);
        }
        for (; k < table->border_count; k++) {
            sum = hash_mix(sum, row[k]);
        }
        hash = hash_mix(hash_mix(hash, table_keys(table)[i]), sum);
    }
    table->output = hash;
}

void wend__table_builder_release(TableBuilder* builder) {
    flood_release(&builder->flood, builder->allocator);
    ARRAY_RELEASE(builder->allocator, builder->nodes);
    ARRAY_RELEASE(builder->allocator, builder->costs);
}
