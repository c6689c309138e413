// The result of a check, as its caller reads it.
#include "scene/check/checker.h"

void wend_check_destroy(wend_check* check) {
    if (check != NULL) {
        wend__io_release(&check->arena);
    }
}

uint32_t wend_check_get_count(const wend_check* check) {
    return check != NULL ? COUNT_IN(check->findings, wend_finding) : 0;
}

const wend_finding* wend_check_get_finding(const wend_check* check, uint32_t index) {
    return index < wend_check_get_count(check) ? (const wend_finding*)check->findings.data + index : NULL;
}

const char* wend_finding_kind_name(wend_finding_kind kind) {
    static const char* const names[] = {"stop-off-ground",   "stop-unreachable", "line-faulty",      "start-off-ground",
                                        "route-unreachable", "place-off-ground", "slot-unreachable", "slot-late",
                                        "link-unusable",     "way-barred",       "route-faulty",     "turn-tight",
                                        "seat-off-ground"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : "unknown";
}
