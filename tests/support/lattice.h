// The search's reference: plain A* over cells, judged by level queries and never by a navgrid.
//
// The cells lie along the scene's axes and not the bake's. A cell is roomy where the promise leaves no doubt: the body
// has two cells to spare on all sides and above, and the ground round it is smooth, a single step or gentle stairs.
#ifndef WEND_TESTS_LATTICE_H
#define WEND_TESTS_LATTICE_H

#include "support/scene.h"

typedef struct Lattice Lattice;

// Covers a square round the scene's origin, at heights from -half to half. The scene's `cell` must be set.
Lattice* lattice_create(const Scene* scene, double half);
void lattice_destroy(Lattice* lattice);

// A random roomy cell. False if there seems to be none.
bool lattice_draw(const Lattice* lattice, uint64_t* seed, uint32_t* cell);

// In the world's coordinates.
wend_vec3 lattice_position(const Lattice* lattice, uint32_t cell);

// The length of the shortest eight-way path over roomy cells, or infinity.
double lattice_search(Lattice* lattice, uint32_t from, uint32_t to);

#endif
