#include "findings.h"

#include "common/format.h"

static void write_whole(Output* out, const char* before, uint32_t value) {
    char text[MAX_NUMBER_BYTES];
    write_text(out, before);
    output_bytes(out, text, (size_t)(format_whole(text, value) - text));
}

static void write_point(Output* out, wend_vec3 point, int decimals) {
    write_fixed(out, point.x, decimals);
    write_text(out, ", ");
    write_fixed(out, point.y, decimals);
    write_text(out, ", ");
    write_fixed(out, point.z, decimals);
}

static void write_quoted(Output* out, const char* before, const char* name) {
    write_text(out, before);
    write_text(out, "'");
    write_name(out, name);
    write_text(out, "'");
}

static void write_source(Output* out, const wend_finding* finding) {
    write_name(out, finding->file);
    if (finding->source.line != 0) {
        write_whole(out, ":", finding->source.line);
    }
    if (finding->source.column != 0) {
        write_whole(out, ":", finding->source.column);
    }
}

static const char* route_name(const wend_scene* scene, const wend_finding* finding) {
    const wend_scene_route* route = wend_scene_get_route(scene, finding->route);
    return route != NULL ? route->def.name : NULL;
}

static const char* schedule_name(const wend_scene* scene, const wend_finding* finding) {
    const wend_scene_schedule* schedule = wend_scene_get_schedule(scene, finding->schedule);
    return schedule != NULL ? schedule->name : NULL;
}

static ClockText slot_time(const wend_scene* scene, const wend_finding* finding) {
    return format_hour(wend_scene_get_schedule(scene, finding->schedule)->slots[finding->slot].hour);
}

static const char* filter_name(const wend_scene* scene, const wend_finding* finding) {
    const wend_scene_filter* filter = wend_scene_get_filter(scene, finding->filter);
    return filter != NULL ? filter->name : NULL;
}

// The route or the schedule, the body where there is a choice, and the filter.
static void write_context(Output* out, const wend_scene* scene, const wend_finding* finding) {
    const bool on_route = finding->route != WEND_NO_INDEX;
    const char* name = on_route ? route_name(scene, finding) : schedule_name(scene, finding);
    const bool names_body = wend_scene_get_info(scene).body_count > 1 && finding->kind != WEND_FINDING_LINK_UNUSABLE;
    const char* filter = filter_name(scene, finding);
    if (name != NULL) {
        write_quoted(out, on_route ? "route " : "schedule ", name);
        write_text(out, names_body || filter != NULL ? ", " : ": ");
    }
    if (names_body) {
        write_quoted(out, "body ", wend_scene_get_body(scene, finding->body)->name);
        write_text(out, filter != NULL ? ", " : ": ");
    }
    if (filter != NULL) {
        write_quoted(out, "filter ", filter);
        write_text(out, ": ");
    }
}

// Where the NPC should have got to.
static void write_goal(Output* out, const wend_scene* scene, const wend_finding* finding) {
    if (finding->route != WEND_NO_INDEX) {
        write_whole(out, "stop ", finding->stop);
    } else if (finding->schedule != WEND_NO_INDEX) {
        write_text(out, "slot ");
        write_text(out, slot_time(scene, finding).text);
    } else {
        write_quoted(out, "the destination of NPC ", wend_scene_get_group(scene, finding->group)->name);
    }
}

static void write_subject(Output* out, const wend_scene* scene, const wend_finding* finding) {
    const wend_scene_group* group = wend_scene_get_group(scene, finding->group);
    switch (finding->kind) {
    case WEND_FINDING_STOP_OFF_GROUND:
    case WEND_FINDING_PLACE_OFF_GROUND:
        write_goal(out, scene, finding);
        write_text(out, " is off the walkable ground");
        break;
    case WEND_FINDING_STOP_UNREACHABLE:
        write_whole(out, "stop ", finding->stop);
        write_whole(out, " cannot be reached from stop ", finding->from_stop);
        break;
    case WEND_FINDING_LINE_FAULTY:
        write_whole(out, "the line from stop ", finding->from_stop);
        write_whole(out, " to stop ", finding->stop);
        write_text(out, " cannot be walked");
        break;
    case WEND_FINDING_START_OFF_GROUND:
        write_quoted(out, "NPC ", group->name);
        write_text(out, " starts off the walkable ground");
        break;
    case WEND_FINDING_ROUTE_UNREACHABLE:
        write_quoted(out, "NPC ", group->name);
        write_text(out, " cannot reach ");
        write_goal(out, scene, finding);
        break;
    case WEND_FINDING_SLOT_UNREACHABLE:
        write_goal(out, scene, finding);
        write_text(out, " cannot be reached from the one before");
        break;
    case WEND_FINDING_SLOT_LATE:
        write_quoted(out, "NPC ", group->name);
        write_text(out, " is too slow for ");
        write_goal(out, scene, finding);
        break;
    case WEND_FINDING_LINK_UNUSABLE:
        write_quoted(out, "link ", wend_scene_get_link(scene, finding->link)->name);
        write_text(out, " cannot be used");
        break;
    case WEND_FINDING_WAY_BARRED:
        write_text(out, "the way");
        if (finding->from_stop != WEND_NO_INDEX) {
            write_whole(out, " from stop ", finding->from_stop);
        } else if (group != NULL) {
            write_quoted(out, " of NPC ", group->name);
        }
        write_text(out, " to ");
        write_goal(out, scene, finding);
        write_text(out, " is barred");
        break;
    case WEND_FINDING_TURN_TIGHT:
        write_quoted(out, "NPC ", group->name);
        write_text(out, " has no room to turn");
        break;
    case WEND_FINDING_SEAT_OFF_GROUND:
        write_text(out, "a seat is off the walkable ground");
        break;
    case WEND_FINDING_ROUTE_FAULTY:
        write_text(out, "a leg that wend planned fails the audit");
        break;
    }
}

// A cause's name, with spaces for its hyphens.
static void write_cause(Output* out, wend_cause cause) {
    for (const char* letter = wend_cause_name(cause); *letter != '\0'; letter++) {
        output_bytes(out, *letter == '-' ? " " : letter, 1);
    }
}

static void write_plain(Output* out, const wend_scene* scene, const wend_finding* finding) {
    const wend_explanation* why = &finding->explanation;
    const wend_scene_shape* shape = wend_scene_get_shape(scene, why->id);
    write_source(out, finding);
    write_text(out, finding->warning ? ": warning: " : ": error: ");
    write_context(out, scene, finding);
    write_subject(out, scene, finding);
    if (why->cause != WEND_CAUSE_NONE) {
        write_text(out, ": ");
        write_cause(out, why->cause);
    }
    write_text(out, " at (");
    write_point(out, why->position, 2);
    write_text(out, ")");
    if (shape != NULL) {
        write_quoted(out, ", shape ", shape->name);
    }
    if (shape != NULL && shape->solid != NULL) {
        write_whole(out, ", map line ", shape->solid->source.line);
    }
    write_text(out, ": ");
    write_name(out, why->problem);
    write_text(out, "\n");
    write_source(out, finding);
    write_text(out, ": note: ");
    write_name(out, why->remedy);
    write_text(out, "\n");
}

static void write_named(Output* out, const char* before, const char* text) {
    write_text(out, before);
    write_json_text(out, text);
}

static void write_index(Output* out, const char* before, uint32_t index) {
    if (index != WEND_NO_INDEX) {
        write_whole(out, before, index);
    } else {
        write_named(out, before, NULL);
    }
}

static void write_json(Output* out, const wend_scene* scene, const wend_finding* finding) {
    const wend_explanation* why = &finding->explanation;
    const wend_scene_shape* shape = wend_scene_get_shape(scene, why->id);
    const wend_scene_group* group = wend_scene_get_group(scene, finding->group);
    write_named(out, "  {\"kind\": ", wend_finding_kind_name(finding->kind));
    write_named(out, ", \"file\": ", finding->file);
    write_whole(out, ", \"line\": ", finding->source.line);
    write_whole(out, ", \"column\": ", finding->source.column);
    write_named(out, ", \"route\": ", route_name(scene, finding));
    write_named(out, ", \"body\": ", wend_scene_get_body(scene, finding->body)->name);
    write_named(out, ", \"npc\": ", group != NULL ? group->name : NULL);
    write_index(out, ", \"stop\": ", finding->stop);
    write_index(out, ", \"from_stop\": ", finding->from_stop);
    write_named(out, ", \"cause\": ", wend_cause_name(why->cause));
    write_text(out, ", \"place\": [");
    write_point(out, why->position, METRE_DECIMALS);
    write_text(out, "], \"measured\": ");
    write_fixed(out, why->measured, METRE_DECIMALS);
    write_text(out, ", \"needed\": ");
    write_fixed(out, why->needed, METRE_DECIMALS);
    write_named(out, ", \"shape\": ", shape != NULL ? shape->name : NULL);
    write_named(out, ", \"problem\": ", why->problem);
    write_named(out, ", \"remedy\": ", why->remedy);
    write_named(out, ", \"schedule\": ", schedule_name(scene, finding));
    write_named(out, ", \"slot\": ", finding->slot != WEND_NO_INDEX ? slot_time(scene, finding).text : NULL);
    const wend_scene_door* door = wend_scene_get_door(scene, finding->door);
    const wend_scene_obstacle* obstacle = wend_scene_get_obstacle(scene, finding->obstacle);
    const wend_scene_link* link = wend_scene_get_link(scene, finding->link);
    write_named(out, ", \"filter\": ", filter_name(scene, finding));
    write_named(out, ", \"door\": ", door != NULL ? door->def.name : NULL);
    write_named(out, ", \"obstacle\": ", obstacle != NULL ? obstacle->def.name : NULL);
    write_named(out, ", \"link\": ", link != NULL ? link->name : NULL);
    write_text(out, finding->warning ? ", \"warning\": true}" : ", \"warning\": false}");
}

uint32_t count_faults(const wend_check* check) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < wend_check_get_count(check); i++) {
        count += !wend_check_get_finding(check, i)->warning;
    }
    return count;
}

void write_findings(Output* out, const wend_scene* scene, const wend_check* check, bool json) {
    const uint32_t count = wend_check_get_count(check);
    const uint32_t routes = wend_scene_get_info(scene).route_count;
    const uint32_t schedules = wend_scene_get_info(scene).schedule_count;
    if (json) {
        write_whole(out, "{\"routes\": ", routes);
        write_text(out, ", \"findings\": [");
        for (uint32_t i = 0; i < count; i++) {
            write_text(out, i == 0 ? "\n" : ",\n");
            write_json(out, scene, wend_check_get_finding(check, i));
        }
        write_text(out, count == 0 ? "]}\n" : "\n]}\n");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        write_plain(out, scene, wend_check_get_finding(check, i));
    }
    write_whole(out, "", routes);
    write_text(out, routes == 1 ? " route" : " routes");
    if (schedules != 0) {
        write_whole(out, " and ", schedules);
        write_text(out, schedules == 1 ? " schedule" : " schedules");
    }
    const uint32_t faults = count_faults(check);
    write_whole(out, " checked, ", faults);
    write_text(out, faults == 1 ? " fault" : " faults");
    if (count != faults) {
        write_whole(out, ", ", count - faults);
        write_text(out, count - faults == 1 ? " warning" : " warnings");
    }
    write_text(out, "\n");
}
