#include "view/hud/slider.h"

SliderLayout slider_layout(const Viewer* viewer) {
    const float em = overlay_em(viewer->height);
    const float margin = roundf(0.75F * em);
    Rectangle panel = {.width = fminf(48 * em, (float)viewer->width - 2 * margin), .height = roundf(2.7F * em)};
    panel.x = roundf(((float)viewer->width - panel.width) / 2);
    panel.y = (float)viewer->height - margin - panel.height;
    const Rectangle track = {panel.x + 2 * em, panel.y + roundf(0.65F * em), fmaxf(panel.width - 4 * em, 1),
                             roundf(em / 2)};
    return (SliderLayout){panel, track};
}

wend_ticks slider_origin(const Viewer* viewer) {
    if (viewer->clock.held) {
        return viewer->clock.held_midnight;
    }
    const wend_day_time now = wend_world_get_day_time(viewer->sim.world);
    return wend_world_get_time(viewer->sim.world) - wend_ticks_from_seconds(now.hour / 24 * now.day_length);
}

bool slider_grab(Viewer* viewer, vec2s pointer) {
    const Rectangle panel = slider_layout(viewer).panel;
    viewer->clock.held_midnight = slider_origin(viewer);
    viewer->clock.held = viewer->show_hud && pointer.x >= panel.x && pointer.x < panel.x + panel.width &&
                         pointer.y >= panel.y && pointer.y < panel.y + panel.height;
    return viewer->clock.held;
}

void slider_drag(Viewer* viewer, vec2s pointer) {
    const Rectangle track = slider_layout(viewer).track;
    const double days = (pointer.x - track.x) / track.width;
    const double seconds = days * wend_world_get_day_time(viewer->sim.world).day_length;
    timeline_jump(viewer, slider_origin(viewer) + wend_ticks_from_seconds(seconds));
}
