#include "view/sim/faults.h"

#include "common/report.h"
#include "view/support/text.h"
#include "wend/check.h"

void write_explanation(char* text, size_t capacity, const wend_scene* scene, const wend_explanation* why) {
    const wend_scene_shape* shape = wend_scene_get_shape(scene, why->id);
    if (shape != NULL) {
        (void)snprintf(text, capacity, "at '%.100s', %s; %s", shape->name, why->problem, why->remedy);
    } else {
        (void)snprintf(text, capacity, "%s; %s", why->problem, why->remedy);
    }
}

static Fault fault_from(const wend_scene* scene, const wend_finding* finding) {
    Fault fault = {
        .place = {.position = finding->explanation.position, .id = finding->explanation.id},
        .body = wend_scene_get_body(scene, finding->body)->body,
    };
    const wend_scene_route* route = wend_scene_get_route(scene, finding->route);
    WRITE(fault.message, "line %u", finding->source.line);
    if (route != NULL) {
        APPEND(fault.message, ", route '%.100s'", route->def.name);
    }
    if (route != NULL && finding->stop != WEND_NO_INDEX) {
        APPEND(fault.message, ", stop %u", finding->stop);
    }
    APPEND(fault.message, ": ");
    const size_t length = strlen(fault.message);
    write_explanation(fault.message + length, sizeof fault.message - length, scene, &finding->explanation);
    return fault;
}

void faults_find(Faults* faults, const Sim* sim) {
    faults->count = 0;
    if (sim->navgrid == NULL) {
        return;
    }
    wend_check* check = NULL;
    wend_error error;
    if (wend_scene_check(sim->scene, &check, &error) != WEND_OK) {
        report("%s", error.message);
        return;
    }
    for (uint32_t i = 0; i < wend_check_get_count(check); i++) {
        LIST_PUSH(*faults, fault_from(sim->scene, wend_check_get_finding(check, i)));
    }
    wend_check_destroy(check);
}
