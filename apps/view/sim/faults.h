// What is wrong with a scene, and where: the findings of `wend check`, in its order.
#ifndef WEND_VIEW_FAULTS_H
#define WEND_VIEW_FAULTS_H

#include "view/sim/sim.h"
#include "view/support/list.h"
#include "wend/explain.h"

typedef struct Fault {
    wend_fault place; // As the debug drawing takes it.
    wend_body body;
    char message[WEND_ERROR_CAPACITY];
} Fault;

typedef LIST(Fault) Faults;

// Replaces the list with the scene's faults.
void faults_find(Faults* faults, const Sim* sim);

// Writes what is wrong, at which shape, and what would mend it.
void write_explanation(char* text, size_t capacity, const wend_scene* scene, const wend_explanation* why);

#endif
