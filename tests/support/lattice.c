#include "support/lattice.h"

#include <stdlib.h>

enum {
    STOREYS = 4,
    SPARE_CELLS = 2
};

#define NO_CELL UINT32_MAX

typedef struct Cell {
    wend_vec3 feet, normal;
    bool exists, clear, roomy;
    bool settled; // this and the next belong to the search
    double cost;
} Cell;

typedef struct Entry {
    double estimate;
    uint32_t cell;
} Entry;

struct Lattice {
    const Scene* scene;
    int side;
    uint32_t count;
    Cell* cells; // by row, column and storey from the top
    Entry* heap; // from 1. A cell enters at most once for each neighbour
    uint32_t heap_count;
};

static bool is_free(const Scene* scene, wend_vec3 feet, double low, double high, double radius) {
    const wend_capsule capsule = {plus(feet, xyz(0, low, 0)), plus(feet, xyz(0, high, 0)), (float)radius};
    return wend_level_overlap_capsule(scene->level, capsule, NULL, 0) == 0;
}

static void sample_column(const Scene* scene, wend_vec3 top, double depth, Cell* cells) {
    const wend_body* body = &scene->body;
    wend_hit hit;
    for (int storey = 0;
         storey < STOREYS && wend_level_sample_ground(scene->level, top, 0, (float)depth, body->slope, &hit);) {
        top.y = hit.point.y - 0.01F;
        if (is_free(scene, hit.point, 0.005, body->step + 0.05, 0.001)) {
            const double head = headroom(body) + SPARE_CELLS * scene->cell - body->radius;
            const bool clear = is_free(scene, hit.point, body->step + body->radius, head, body->radius);
            cells[storey++] = (Cell){.feet = hit.point, .normal = hit.normal, .exists = true, .clear = clear};
        }
    }
}

// The cell that is a step away, in a neighbouring column.
static uint32_t lattice_step(const Lattice* lattice, uint32_t from, int dx, int dz) {
    if (from == NO_CELL || (dx == 0 && dz == 0)) {
        return from;
    }
    const int x = (int)(from / STOREYS) % lattice->side + dx;
    const int z = (int)(from / STOREYS) / lattice->side + dz;
    for (int storey = 0; storey < STOREYS && x >= 0 && z >= 0 && x < lattice->side && z < lattice->side; storey++) {
        const uint32_t index = (uint32_t)((z * lattice->side + x) * STOREYS + storey);
        const Cell* cell = &lattice->cells[index];
        if (cell->exists && fabsf(cell->feet.y - lattice->cells[from].feet.y) <= lattice->scene->body.step) {
            return index;
        }
    }
    return NO_CELL;
}

// What the ground round a cell is like.
typedef struct Survey {
    bool smooth; // each cell lies where the planes of its neighbours put it
    bool stairs; // all is level, and no higher or lower than a flight at half the slope
    float low, high;
} Survey;

static void survey_step(const Lattice* lattice, Survey* survey, const Cell* center, const Cell* from, const Cell* to) {
    const wend_body* body = &lattice->scene->body;
    const wend_vec3 move = minus(to->feet, from->feet);
    const double flight = body->step / 2 + tan(body->slope / 2 * DEGREE) * distance_in_plan(center->feet, to->feet);
    survey->smooth &= dot(move, from->normal) * dot(move, to->normal) <= 1e-8 && dot(from->normal, to->normal) > 0.85;
    survey->stairs &= to->normal.y > 0.9999F && fabsf(to->feet.y - center->feet.y) <= flight;
    survey->low = fminf(survey->low, to->feet.y);
    survey->high = fmaxf(survey->high, to->feet.y);
}

// Walks straight out to a cell. False if the ground ends on the way, or if the body is not clear near the start.
static bool survey_spoke(const Lattice* lattice, Survey* survey, uint32_t center, int dx, int dz) {
    const int steps = abs(dx) > abs(dz) ? abs(dx) : abs(dz);
    uint32_t cell = center;
    for (int i = 1; i <= steps; i++) {
        const uint32_t next =
            lattice_step(lattice, cell, dx * i / steps - dx * (i - 1) / steps, dz * i / steps - dz * (i - 1) / steps);
        if (next == NO_CELL) {
            return false;
        }
        survey_step(lattice, survey, &lattice->cells[center], &lattice->cells[cell], &lattice->cells[next]);
        cell = next;
    }
    return steps > SPARE_CELLS || lattice->cells[cell].clear;
}

static bool cell_is_roomy(const Lattice* lattice, uint32_t index) {
    const Cell* cell = &lattice->cells[index];
    const double radius = lattice->scene->body.radius / lattice->scene->cell + SPARE_CELLS + 0.5;
    const int reach = (int)radius;
    Survey survey = {true, true, cell->feet.y, cell->feet.y};
    for (int dz = -reach; dz <= reach; dz++) {
        for (int dx = -reach; dx <= reach; dx++) {
            if (dx * dx + dz * dz <= radius * radius && !survey_spoke(lattice, &survey, index, dx, dz)) {
                return false;
            }
        }
    }
    return survey.smooth || survey.stairs || survey.high - survey.low <= lattice->scene->body.step;
}

Lattice* lattice_create(const Scene* scene, double half) {
    Lattice* lattice = test_calloc(1, sizeof *lattice);
    const int side = (int)(2 * half / scene->cell);
    *lattice = (Lattice){.scene = scene, .side = side, .count = (uint32_t)(side * side * STOREYS)};
    lattice->cells = test_calloc(lattice->count, sizeof(Cell));
    lattice->heap = test_malloc((8 * (size_t)lattice->count + 2) * sizeof(Entry));
    for (int z = 0; z < side; z++) {
        for (int x = 0; x < side; x++) {
            const wend_vec3 top = at(scene, (x + 0.5) * scene->cell - half, half, (z + 0.5) * scene->cell - half);
            sample_column(scene, top, 2 * half, &lattice->cells[(z * side + x) * STOREYS]);
        }
    }
    for (uint32_t i = 0; i < lattice->count; i++) {
        lattice->cells[i].roomy = lattice->cells[i].clear && cell_is_roomy(lattice, i);
    }
    return lattice;
}

void lattice_destroy(Lattice* lattice) {
    test_free(lattice->heap);
    test_free(lattice->cells);
    test_free(lattice);
}

bool lattice_draw(const Lattice* lattice, uint64_t* seed, uint32_t* cell) {
    for (uint32_t i = 0; i < lattice->count; i++) {
        *cell = random_below(seed, lattice->count);
        if (lattice->cells[*cell].roomy) {
            return true;
        }
    }
    return false;
}

wend_vec3 lattice_position(const Lattice* lattice, uint32_t cell) {
    return lattice->cells[cell].feet;
}

static void heap_push(Lattice* lattice, Entry entry) {
    uint32_t slot = ++lattice->heap_count;
    for (; slot > 1 && lattice->heap[slot / 2].estimate > entry.estimate; slot /= 2) {
        lattice->heap[slot] = lattice->heap[slot / 2];
    }
    lattice->heap[slot] = entry;
}

static uint32_t heap_pop(Lattice* lattice) {
    Entry* heap = lattice->heap;
    const uint32_t best = heap[1].cell;
    const Entry last = heap[lattice->heap_count--];
    uint32_t slot = 1;
    for (uint32_t child = 2; child <= lattice->heap_count; child = 2 * slot) {
        child += child < lattice->heap_count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= last.estimate) {
            break;
        }
        heap[slot] = heap[child];
        slot = child;
    }
    heap[slot] = last;
    return best;
}

static void lattice_expand(Lattice* lattice, uint32_t index, wend_vec3 goal) {
    Cell* cell = &lattice->cells[index];
    cell->settled = true;
    for (int i = 0; i < 9; i++) {
        const uint32_t next = lattice_step(lattice, index, i % 3 - 1, i / 3 - 1);
        if (next == NO_CELL || !lattice->cells[next].roomy) {
            continue;
        }
        Cell* neighbour = &lattice->cells[next];
        const double cost = cell->cost + distance(cell->feet, neighbour->feet);
        if (cost < neighbour->cost) {
            neighbour->cost = cost;
            heap_push(lattice, (Entry){cost + distance(neighbour->feet, goal), next});
        }
    }
}

double lattice_search(Lattice* lattice, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < lattice->count; i++) {
        lattice->cells[i].cost = i == from ? 0 : INFINITY;
        lattice->cells[i].settled = false;
    }
    lattice->heap_count = 0;
    heap_push(lattice, (Entry){0, from});
    while (lattice->heap_count > 0 && !lattice->cells[to].settled) {
        const uint32_t index = heap_pop(lattice);
        if (!lattice->cells[index].settled) {
            lattice_expand(lattice, index, lattice->cells[to].feet);
        }
    }
    return lattice->cells[to].cost;
}
