#include "view/hud/hud.h"

#include "view/controls/keys.h"
#include "view/hud/describe.h"
#include "view/hud/slider.h"
#include "view/render/daylight.h"
#include "view/render/layers.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_FAULTS_LISTED = 4,
    MAX_FAULTS_NUMBERED = 99,
};

static const wend_color PANEL = {20, 25, 36, 218};
static const wend_color ALARM_PANEL = {128, 22, 28, 235};
static const wend_color TRACK = {255, 255, 255, 36};
static const wend_color BRIGHT = {245, 247, 250, 255};
static const wend_color DIM = {170, 180, 196, 255};
static const wend_color GOLD = {255, 208, 92, 255};
static const wend_color GREEN = {104, 220, 140, 255};
static const wend_color DAY = {132, 184, 236, 255};
static const wend_color NIGHT = {52, 62, 116, 255};
static const wend_color RED = {255, 110, 100, 255};

// Rows from the top down, on a box that grows to hold them.
typedef struct Panel {
    Overlay* overlay;
    uint32_t box;  // Its patch, which the contents follow.
    float width;   // The most that the contents may take.
    vec2s content; // The size of the contents so far.
} Panel;

static Panel panel_begin(Overlay* overlay, wend_color color, float width) {
    const Panel panel = {overlay, overlay->patches.count, width, {{0, 0}}};
    overlay_box(overlay, (Rectangle){0}, color, overlay->em / 2);
    return panel;
}

static void panel_text(Panel* panel, float indent, wend_color color, const char* text) {
    const vec2s corner = {{indent, panel->content.y}};
    const vec2s size = overlay_text(panel->overlay, corner, panel->width - indent, color, text);
    panel->content = (vec2s){{fmaxf(panel->content.x, indent + size.x), corner.y + size.y}};
}

// Text that leaves its row open for more.
static float panel_label(Panel* panel, float indent, wend_color color, const char* text) {
    return overlay_text(panel->overlay, (vec2s){{indent, panel->content.y}}, INFINITY, color, text).x;
}

// Puts the panel in an area: at its left or top for an `anchor` of 0, and at its right or bottom for 1.
static Rectangle panel_end(const Panel* panel, Rectangle area, float anchor_x, float anchor_y) {
    Overlay* overlay = panel->overlay;
    const vec2s padding = {{roundf(0.7F * overlay->em), roundf(0.45F * overlay->em)}};
    Rectangle box = {.width = ceilf(panel->content.x) + 2 * padding.x, .height = panel->content.y + 2 * padding.y};
    box.x = roundf(area.x + anchor_x * (area.width - box.width));
    box.y = roundf(area.y + anchor_y * (area.height - box.height));
    overlay->patches.items[panel->box].place = box;
    for (uint32_t i = panel->box + 1; i < overlay->patches.count; i++) {
        overlay->patches.items[i].place.x += box.x + padding.x;
        overlay->patches.items[i].place.y += box.y + padding.y;
    }
    return box;
}

// The whole bar is one frame at 60 Hz.
static void add_cost(Panel* panel, const char* name, double seconds, bool current) {
    const float em = panel->overlay->em;
    const double share = seconds / FRAME_SECONDS;
    char text[64];
    if (seconds == 0) {
        (void)snprintf(text, sizeof text, current ? "no step yet" : "press N");
    } else if (seconds < 1e-3) {
        (void)snprintf(text, sizeof text, "%.1f \u00B5s, %.2g%%", 1e6 * seconds, 100 * share);
    } else {
        (void)snprintf(text, sizeof text, "%.2f ms, %.0f%%", 1e3 * seconds, 100 * share);
    }
    panel_label(panel, 0, current ? BRIGHT : DIM, name);
    panel_text(panel, 4.5F * em, current ? BRIGHT : DIM, text);
    Rectangle bar = {0, panel->content.y, panel->width, roundf(em / 4)};
    overlay_box(panel->overlay, bar, TRACK, bar.height / 2);
    bar.width = seconds > 0 ? glm_clamp((float)share * bar.width, bar.height, bar.width) : 0;
    overlay_box(panel->overlay, bar, share < 1 ? GREEN : RED, bar.height / 2);
    panel->content = (vec2s){{panel->width, bar.y + 2 * bar.height}};
}

static void add_count(Panel* panel, const char* label, uint32_t count) {
    if (count > 0) {
        char text[64];
        (void)snprintf(text, sizeof text, "%s: %u", label, count);
        panel_text(panel, 0, BRIGHT, text);
    }
}

static void add_status(Overlay* overlay, const Viewer* viewer, Rectangle area) {
    const Clock* clock = &viewer->clock;
    const char* path = viewer->scene_def.path;
    const char* slash = strrchr(path, '/');
    Panel panel = panel_begin(overlay, PANEL, 14.5F * overlay->em);
    panel_text(&panel, 0, GOLD, slash != NULL ? slash + 1 : path);

    if (viewer->sim.has_clock) {
        panel_text(&panel, 0, BRIGHT, describe_clock(viewer->sim.world).text);
    }
    char text[128];
    const double time = wend_ticks_to_seconds(wend_world_get_time(viewer->sim.world));
    (void)snprintf(text, sizeof text, "%.2f s, %s %g\u00D7", time, clock->paused ? "paused at" : "pace", clock->scale);
    panel_text(&panel, 0, BRIGHT, text);
    const wend_world_info world = wend_world_get_info(viewer->sim.world);
    if (viewer->sim.npc_count > 0) {
        (void)snprintf(text, sizeof text, "%u NPCs, %u on the fast path", viewer_count_npcs(viewer), world.fast_count);
        panel_text(&panel, 0, BRIGHT, text);
        panel.content.y += roundf(overlay->em / 3);
        panel_text(&panel, 0, DIM, "A step, of the 16.67 ms frame");
        add_cost(&panel, "noclip", clock->noclip_cost, !viewer->collide);
        add_cost(&panel, "collision", clock->collision_cost, viewer->collide);
    } else if (viewer->sim.navgrid != NULL) {
        const wend_navgrid_info info = wend_navgrid_get_info(sim_navgrid_now(&viewer->sim));
        (void)snprintf(text, sizeof text, "%.*f m\u00B2 walkable, in %u part%s", info.area < 100 ? 1 : 0, info.area,
                       info.part_count, info.part_count == 1 ? "" : "s");
        panel_text(&panel, 0, BRIGHT, text);
    }
    // These counts are last, since their rows come and go.
    add_count(&panel, "Avoiding someone", world.avoiding_count);
    add_count(&panel, "Waiting for a search", world.searching_count);
    add_count(&panel, "Stale tiles", world.stale_count);
    add_count(&panel, "Routes to mend", world.mending_count);
    panel_end(&panel, area, 0, 0);
}

static void add_events_and_orders(Panel* panel, const Viewer* viewer) {
    const float gap = roundf(panel->overlay->em / 3);
    panel->content.y += viewer->event_log.count > 0 ? gap : 0;
    for (uint32_t i = 0; i < viewer->event_log.count; i++) {
        const Entry* entry = &viewer->event_log.entries[i];
        const float width = panel_label(panel, 0, DIM, describe_time(&viewer->sim, entry->time).text);
        panel_text(panel, fmaxf(width + 2 * gap, 3.2F * panel->overlay->em), BRIGHT, entry->text);
    }
    panel->content.y += gap;
    if (viewer->aiming) {
        panel_text(panel, 0, GOLD, "Click where it should go");
    } else {
        panel_text(panel, 0, DIM, "G go to   V wander   X pause   B turn back   M shove");
        panel_text(panel, 0, DIM, "F2 chase   F3 flee   F4 follow   Z return");
    }
}

static void add_marks(Overlay* overlay, const Viewer* viewer, Rectangle area) {
    Description description;
    if (describe_marks(viewer, &description)) {
        const bool failed = viewer->path_query.end_count == 2 && viewer->path_query.status != WEND_PATH_OK;
        Panel panel = panel_begin(overlay, PANEL, fminf(26 * overlay->em, area.width / 2));
        panel_text(&panel, 0, failed ? RED : GOLD, description.title);
        panel_text(&panel, 0, BRIGHT, description.text);
        if (viewer->selected.id != 0) {
            add_events_and_orders(&panel, viewer);
        }
        panel_end(&panel, area, 1, 0);
    }
}

// The part of an area that is above a box. Each panel at the foot of the picture returns this.
static Rectangle above(Rectangle area, Rectangle box, const Overlay* overlay) {
    area.height = box.y - area.y - overlay->em / 2;
    return area;
}

static wend_color hour_color(const Sim* sim, double hour) {
    if (!sim->has_clock) {
        return TRACK;
    }
    const float night = daylight_at(hour).night;
    return (wend_color){(uint8_t)glm_lerp(DAY.r, NIGHT.r, night), (uint8_t)glm_lerp(DAY.g, NIGHT.g, night),
                        (uint8_t)glm_lerp(DAY.b, NIGHT.b, night), 255};
}

// A piece for each hour, faint where it is before the scene's start, and a label for every sixth.
static void add_hours(Overlay* overlay, const Viewer* viewer, Rectangle track) {
    const double hour_length = wend_world_get_day_time(viewer->sim.world).day_length / 24;
    const double origin = wend_ticks_to_seconds(slider_origin(viewer));
    for (int hour = 0; hour <= 24; hour++) {
        const float x = roundf(track.x + track.width * (float)hour / 24);
        const float end = roundf(track.x + track.width * (float)(hour + 1) / 24);
        if (hour < 24) {
            wend_color color = hour_color(&viewer->sim, hour + 0.5);
            color.a = origin + (hour + 0.99) * hour_length < 0 ? 70 : color.a;
            overlay_box(overlay, (Rectangle){x, track.y, end - x - 1, track.height}, color, 0);
        }
        if (hour % 6 == 0) {
            TimeText label = describe_hour(hour);
            if (!viewer->sim.has_clock) {
                (void)snprintf(label.text, sizeof label.text, "%.0f s", fmax(origin + hour * hour_length, 0));
            }
            const float left = x - overlay_measure(overlay, INFINITY, label.text).x / 2;
            overlay_text(overlay, (vec2s){{left, track.y + roundf(1.3F * track.height)}}, INFINITY, DIM, label.text);
        }
    }
}

static Rectangle add_slider(Overlay* overlay, const Viewer* viewer, Rectangle area) {
    const wend_world* world = viewer->sim.world;
    const SliderLayout slider = slider_layout(viewer);
    const Rectangle track = slider.track;
    overlay_box(overlay, slider.panel, PANEL, overlay->em / 2);
    add_hours(overlay, viewer, track);
    const double seconds = wend_ticks_to_seconds(wend_world_get_time(world) - slider_origin(viewer));
    const float x = track.x + track.width * glm_clamp_zo((float)(seconds / wend_world_get_day_time(world).day_length));
    const float radius = track.height;
    overlay_box(overlay, (Rectangle){x - radius, track.y - radius / 2, 2 * radius, 2 * radius}, GOLD, radius);
    return above(area, slider.panel, overlay);
}

static Rectangle add_toggles(Overlay* overlay, const Viewer* viewer, Rectangle area) {
    Panel panel = panel_begin(overlay, PANEL, INFINITY);
    char text[64];
    float x = 0;
    for (int i = 0; i < LAYER_COUNT; i++) {
        (void)snprintf(text, sizeof text, "%d %s", i + 1, named_layers[i].name);
        x += panel_label(&panel, x, (viewer->layers & named_layers[i].bits) != 0 ? GOLD : DIM, text) + overlay->em;
    }
    (void)snprintf(text, sizeof text, isinf(viewer->cut) ? "C cut" : "C cut at %.1f m", viewer->cut);
    x += panel_label(&panel, x, isinf(viewer->cut) ? DIM : GOLD, text) + overlay->em;
    panel_text(&panel, x, BRIGHT, "H help");
    return above(area, panel_end(&panel, area, 0.5F, 1), overlay);
}

static Rectangle add_banner(Overlay* overlay, Rectangle area, wend_color color, const char* text, const char* remark) {
    Panel panel = panel_begin(overlay, color, fminf(60 * overlay->em, area.width - 2 * overlay->em));
    panel_text(&panel, 0, BRIGHT, text);
    panel_text(&panel, 0, GOLD, remark);
    return above(area, panel_end(&panel, area, 0.5F, 1), overlay);
}

static Rectangle add_fault_list(Overlay* overlay, const Faults* faults, Rectangle area) {
    Panel panel = panel_begin(overlay, PANEL, fminf(60 * overlay->em, area.width - 2 * overlay->em));
    char text[32];
    for (uint32_t i = 0; i < faults->count && i < MAX_FAULTS_LISTED; i++) {
        (void)snprintf(text, sizeof text, "%u", i + 1);
        panel_label(&panel, 0, RED, text);
        panel_text(&panel, 1.2F * overlay->em, BRIGHT, faults->items[i].message);
    }
    if (faults->count > MAX_FAULTS_LISTED) {
        (void)snprintf(text, sizeof text, "and %u more", faults->count - MAX_FAULTS_LISTED);
        panel_text(&panel, 1.2F * overlay->em, DIM, text);
    }
    return above(area, panel_end(&panel, area, 0.5F, 1), overlay);
}

static void add_help(Overlay* overlay, Rectangle area) {
    Panel panel = panel_begin(overlay, (wend_color){PANEL.r, PANEL.g, PANEL.b, 244}, area.width);
    for (const Binding* binding = bindings; binding->label != NULL; binding++) {
        panel_label(&panel, 0, GOLD, binding->label);
        panel_text(&panel, 7 * overlay->em, BRIGHT, binding->help);
    }
    panel_end(&panel, area, 0.5F, 0.5F);
}

// A label over someone's head, which shows through walls.
static void add_tag(Overlay* overlay, const View* view, wend_vec3 feet, float height, wend_color color,
                    const char* text) {
    vec2s pixel;
    if (view_project(view, along(from_wend(feet), view->up, 1.15F * height), &pixel)) {
        const float width = overlay_measure(overlay, INFINITY, text).x;
        const Rectangle box = {roundf(pixel.x - width / 2 - overlay->em / 3), roundf(pixel.y - overlay->line - 2),
                               roundf(width + 2 * overlay->em / 3), overlay->line};
        overlay_box(overlay, box, color, overlay->em / 3);
        overlay_text(overlay, (vec2s){{pixel.x - width / 2, box.y}}, INFINITY, BRIGHT, text);
    }
}

static void add_hovered_tag(Overlay* overlay, const Viewer* viewer, const View* view) {
    PropInfo prop;
    if (prop_get_info(viewer->sim.world, viewer->hovered, &prop)) {
        const char* deed = prop.solid ? "click to open" : "click to shut";
        char text[128];
        (void)snprintf(text, sizeof text, "%.80s: %s", prop.name,
                       viewer->hovered.door.id != 0 ? deed : "drag, or Delete");
        vec3s top = bounds_center(prop.bounds);
        top.y = fminf(prop.bounds.max.y, viewer->cut);
        add_tag(overlay, view, to_wend(top), viewer->sim.body.height / 4, PANEL, text);
    }
}

static void add_tags(Overlay* overlay, const Viewer* viewer, const View* view) {
    char text[64];
    wend_entity_state state;
    if (wend_entity_get_state(viewer->sim.world, viewer->player.entity, &state, NULL) == WEND_OK) {
        add_tag(overlay, view, state.position, state.body.height, (wend_color){10, 128, 120, 230}, "you");
    }
    if (wend_entity_get_state(viewer->sim.world, viewer->selected, &state, NULL) == WEND_OK) {
        wend_scene_get_npc_name(viewer->sim.scene, state.user, text, sizeof text);
        add_tag(overlay, view, state.position, state.body.height, PANEL, text);
    }
    const uint32_t fault_count = (viewer->layers & WEND_DEBUG_FAULTS) != 0 ? viewer->faults.count : 0;
    // Backward, so that of several at one place the first is on top.
    for (uint32_t i = fault_count < MAX_FAULTS_NUMBERED ? fault_count : MAX_FAULTS_NUMBERED; i-- > 0;) {
        const Fault* fault = &viewer->faults.items[i];
        (void)snprintf(text, sizeof text, "%u", i + 1);
        add_tag(overlay, view, fault->place.position, fault->body.height, ALARM_PANEL, text);
    }
}

void hud_lay_out(Overlay* overlay, const Viewer* viewer, const View* view) {
    const float margin = roundf(0.75F * overlay->em);
    const Rectangle whole = {margin, margin, view->width - 2 * margin, view->height - 2 * margin};
    Rectangle area = whole;
    if (viewer->show_hud && viewer->sim.world != NULL) {
        add_tags(overlay, viewer, view);
        add_hovered_tag(overlay, viewer, view);
        add_status(overlay, viewer, whole);
        add_marks(overlay, viewer, whole);
        area = add_slider(overlay, viewer, area);
        area = add_toggles(overlay, viewer, area);
        if (viewer->faults.count > 0 && (viewer->layers & WEND_DEBUG_FAULTS) != 0) {
            area = add_fault_list(overlay, &viewer->faults, area);
        }
    }
    if (viewer->error.status != WEND_OK) {
        area = add_banner(overlay, area, ALARM_PANEL, viewer->error.message,
                          viewer->sim.complete ? "This is the last good scene." : "The NPCs are left out.");
    }
    if (stopwatch() < viewer->notice_end) {
        add_banner(overlay, area, PANEL, viewer->notice, "");
    }
    if (viewer->show_help) {
        add_help(overlay, whole);
    }
}
