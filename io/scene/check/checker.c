// What the parts of a scene's check share: its status, its findings, and the paths that it keeps.
#include "scene/check/checker.h"

bool wend__io_check_goes_on(Checker* checker, wend_status status) {
    checker->status = checker->status == WEND_OK ? status : checker->status;
    return checker->status == WEND_OK;
}

void wend__io_check_keep(Checker* checker, Buffer* buffer, const void* item, size_t size) {
    if (checker->status == WEND_OK && !wend__io_append(&checker->scratch, buffer, item, size)) {
        checker->status = FAIL_MEMORY(checker->error);
    }
}

void wend__io_add_finding(Checker* checker, const wend_finding* finding) {
    wend_finding added = *finding;
    // The shapes in a .wnav have the ids of the scene that it was baked from.
    if (checker->scene->loaded != NULL && added.kind != WEND_FINDING_WAY_BARRED) {
        added.explanation.id = 0;
    }
    wend_check* check = checker->check;
    if (checker->status == WEND_OK && !wend__io_append(&check->arena, &check->findings, &added, sizeof added)) {
        checker->status = FAIL_MEMORY(checker->error);
    }
}

bool wend__io_check_compiled(Checker* checker, wend_status status, const wend_error* cause) {
    if (status != WEND_OK && (status != WEND_ERROR_NO_PATH || wend_check_get_count(checker->check) == 0)) {
        checker->status = FAIL_IN(checker->error, status, NULL, "%s", cause->message);
    }
    return status == WEND_OK;
}

wend_finding wend__io_finding_at(const Checker* checker, wend_finding_kind kind, wend_source source, Walker walker,
                                 wend_vec3 point) {
    return (wend_finding){.kind = kind,
                          .file = checker->scene->def.path,
                          .source = source,
                          .route = WEND_NO_INDEX,
                          .body = walker.body,
                          .group = WEND_NO_INDEX,
                          .stop = WEND_NO_INDEX,
                          .from_stop = WEND_NO_INDEX,
                          .from = point,
                          .to = point,
                          .schedule = WEND_NO_INDEX,
                          .slot = WEND_NO_INDEX,
                          .filter = walker.filter,
                          .door = WEND_NO_INDEX,
                          .obstacle = WEND_NO_INDEX,
                          .link = WEND_NO_INDEX};
}

static bool can_bar(const wend_scene* scene) {
    bool can = scene->obstacle_count != 0;
    for (uint32_t i = 0; i < scene->door_count && !can; i++) {
        can = !scene->doors[i].def.open;
    }
    return can;
}

void wend__io_keep_way(Checker* checker, Way way) {
    if (!can_bar(checker->scene)) {
        return;
    }
    Buffer points = {0};
    Buffer links = {0};
    wend__io_check_keep(checker, &points, way.line.points, way.line.count * sizeof *way.line.points);
    if (way.line.links != NULL) {
        wend__io_check_keep(checker, &links, way.line.links, way.line.count * sizeof *way.line.links);
    }
    way.line.points = points.data;
    way.line.links = links.data;
    wend__io_check_keep(checker, &checker->ways, &way, sizeof way);
}
