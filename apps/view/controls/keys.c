#include "view/controls/keys.h"

#include "view/controls/changes.h"
#include "view/controls/orders.h"
#include "view/hud/state.h"
#include "view/render/layers.h"

static void teleport(Viewer* viewer, KeyPress press) {
    const Pick pick = viewer_pick(viewer, press.pointer);
    const wend_scene_shape* shape = pick.on_ground ? wend_scene_get_shape(viewer->sim.scene, pick.id) : NULL;
    const bool on_deck = shape != NULL && shape->platform != WEND_NO_INDEX;
    wend_vec3 feet = pick.point;
    if (on_deck || (pick.on_level && player_find_ground(&viewer->sim, pick.point, &feet))) {
        viewer_place_player(viewer, feet);
    } else {
        viewer_say(viewer, "There is no walkable ground under the pointer");
    }
}

static bool need_ground(Viewer* viewer, const Pick* pick) {
    if (!pick->on_ground) {
        viewer_say(viewer, "There is no ground under the pointer");
    }
    return pick->on_ground;
}

static void work_door(Viewer* viewer, KeyPress press) {
    const Pick pick = viewer_pick(viewer, press.pointer);
    if (pick.prop.door.id != 0) {
        change_toggle_door(viewer, pick.prop.door);
    } else if (need_ground(viewer, &pick)) {
        change_put_door(viewer, pick.point);
    }
}

static void drop_crate(Viewer* viewer, KeyPress press) {
    const Pick pick = viewer_pick(viewer, press.pointer);
    if (need_ground(viewer, &pick)) {
        change_drop_crate(viewer, pick.point);
    }
}

static void remove_prop(Viewer* viewer, KeyPress press) {
    const Pick pick = viewer_pick(viewer, press.pointer);
    change_remove(viewer, &pick);
}

static void rebuild(Viewer* viewer, KeyPress press) {
    (void)press;
    change_rebuild(viewer);
}

static void shove(Viewer* viewer, KeyPress press) {
    const Pick pick = viewer_pick(viewer, press.pointer);
    order_shove(viewer, &pick);
}

static void toggle_following(Viewer* viewer, KeyPress press) {
    (void)press;
    const Following wanted = viewer->selected.id != 0 ? FOLLOWING_SELECTED : FOLLOWING_PLAYER;
    viewer->following = viewer->following == wanted ? FOLLOWING_NOBODY : wanted;
    if (viewer->following != FOLLOWING_NOBODY) {
        viewer->camera.distance = fminf(viewer->camera.distance, 16 * viewer->sim.body.height);
    }
}

static void toggle_eyes(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->following = viewer->following == FOLLOWING_EYES ? FOLLOWING_PLAYER : FOLLOWING_EYES;
    viewer->camera.pitch = viewer->following == FOLLOWING_EYES ? 5 : 38;
}

static void reframe(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer_reframe(viewer);
}

// Just over the player's head, since that is where one wants to see.
static float first_cut(const Viewer* viewer) {
    const wend_entity player = viewer->player.entity;
    const float floor =
        player.id != 0 ? wend_entity_get_position(viewer->sim.world, player).y : viewer->camera.target.y;
    return floor + 1.2F * viewer->sim.body.height;
}

static void toggle_cut(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->cut = isinf(viewer->cut) ? first_cut(viewer) : INFINITY;
}

static void move_cut(Viewer* viewer, KeyPress press) {
    const float step = (press.choice % 2 == 0 ? -0.25F : 0.25F) * viewer->sim.body.height;
    viewer->cut = isinf(viewer->cut) ? first_cut(viewer) : viewer->cut + step;
}

static void toggle_layer(Viewer* viewer, KeyPress press) {
    viewer->layers ^= named_layers[press.choice].bits;
}

static void toggle_pause(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->clock.paused = !viewer->clock.paused;
}

static void step_once(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->clock.paused = true;
    viewer->clock.steps_owed++;
}

static void rescale_time(Viewer* viewer, KeyPress press) {
    clock_rescale(&viewer->clock, press.choice % 2 == 0 ? -1 : 1);
}

static void jump_an_hour(Viewer* viewer, KeyPress press) {
    timeline_jump_hours(viewer, press.choice == 0 ? -1 : 1);
}

static void save_or_load(Viewer* viewer, KeyPress press) {
    (press.choice == 0 ? timeline_save : timeline_load)(viewer);
}

static void aim(Viewer* viewer, KeyPress press) {
    (void)press;
    order_aim(viewer);
}

static void give_order(Viewer* viewer, KeyPress press) {
    static void (*const orders[])(Viewer*) = {order_wander, order_pause_or_resume, order_reverse};
    orders[press.choice](viewer);
}

static void give_behaviour(Viewer* viewer, KeyPress press) {
    static void (*const orders[])(Viewer*) = {order_chase, order_flee, order_follow, order_return};
    orders[press.choice](viewer);
}

static void toggle_avoidance(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer_toggle_avoidance(viewer);
}

static void toggle_collision(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer_set_collide(viewer, !viewer->collide);
}

static void print(Viewer* viewer, KeyPress press) {
    (void)press;
    print_state(viewer);
}

static void ask_for_screenshot(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->wants_screenshot = true;
}

static void toggle_hud(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->show_hud = !viewer->show_hud;
}

static void toggle_help(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->show_help = !viewer->show_help;
}

static void dismiss(Viewer* viewer, KeyPress press) {
    (void)press;
    if (!viewer->show_help && !viewer->aiming) {
        viewer_select(viewer, (wend_entity){0});
    }
    viewer->show_help = viewer->aiming = false;
}

static void quit(Viewer* viewer, KeyPress press) {
    (void)press;
    viewer->wants_to_quit = true;
}

const Binding bindings[] = {
    {"drag, arrows", .help = "orbit"},
    {"right drag", .help = "pan"},
    {"wheel", .help = "zoom"},
    {"click twice", .help = "the path between two places, or why there is none"},
    {"click an NPC", .help = "its route, schedule, state and events"},
    {"G, click", "send that NPC to a place", aim, .keys = {SDLK_g}},
    {"V  X  B", "make it wander, pause or resume, turn back", give_order, .keys = {SDLK_v, SDLK_x, SDLK_b}},
    {"F2  F3  F4  Z", "make it chase, flee or follow you, and return", give_behaviour,
     .keys = {SDLK_F2, SDLK_F3, SDLK_F4, SDLK_z}},
    {"M", "shove the NPC at the pointer, or the selected one toward it", shove, .keys = {SDLK_m}},
    {"O, or a click", "shut or open a door; elsewhere O puts one down", work_door, .keys = {SDLK_o}},
    {"K", "drop a crate at the pointer; drag it to move it", drop_crate, .keys = {SDLK_k}},
    {"Delete", "remove the door or the crate at the pointer, or demolish the wall", remove_prop,
     .keys = {SDLK_DELETE, SDLK_BACKSPACE}},
    {"0", "rebuild all that is demolished", rebuild, .keys = {SDLK_0, SDLK_INSERT}},
    {"W A S D", .help = "walk; Shift runs, Alt crouches and E jumps"},
    {"T", "put the player at the pointer", teleport, .keys = {SDLK_t}},
    {"F", "follow the NPC, or the player", toggle_following, .keys = {SDLK_f}},
    {"Tab", "see through the player's eyes", toggle_eyes, .keys = {SDLK_TAB}},
    {"R", "show the whole level", reframe, .keys = {SDLK_r, SDLK_HOME}},
    {"C", "cut the level away above the player", toggle_cut, .keys = {SDLK_c}},
    {"[  ]", "lower and raise the cut", move_cut, .repeats = true,
     .keys = {SDLK_LEFTBRACKET, SDLK_RIGHTBRACKET, SDLK_PAGEDOWN, SDLK_PAGEUP}},
    {"1 to 8", "navgrid, routes, bodies, facing, edges, faults, links, areas", toggle_layer,
     .keys = {SDLK_1, SDLK_2, SDLK_3, SDLK_4, SDLK_5, SDLK_6, SDLK_7, SDLK_8}},
    {"Space", "pause", toggle_pause, .keys = {SDLK_SPACE, SDLK_p}},
    {".", "take one step", step_once, .keys = {SDLK_PERIOD}, .repeats = true},
    {"-  +", "halve and double the pace of time", rescale_time,
     .keys = {SDLK_MINUS, SDLK_EQUALS, SDLK_KP_MINUS, SDLK_KP_PLUS, SDLK_UNDERSCORE, SDLK_PLUS}},
    {"the slider", .help = "drag it to any time of the day"},
    {"J  L", "an hour back and on", jump_an_hour, .keys = {SDLK_j, SDLK_l}, .repeats = true},
    {"F5  F9", "save the world, and restore it", save_or_load, .keys = {SDLK_F5, SDLK_F9}},
    {"N", "switch all NPCs between noclip and collision", toggle_collision, .keys = {SDLK_n}},
    {"Y", "have all NPCs avoid one another, or none", toggle_avoidance, .keys = {SDLK_y}},
    {"I", "print the camera and the state", print, .keys = {SDLK_i}},
    {"F12", "save a screenshot", ask_for_screenshot, .keys = {SDLK_F12}},
    {"U", "hide the HUD", toggle_hud, .keys = {SDLK_u}},
    {"H", "this help", toggle_help, .keys = {SDLK_h, SDLK_F1}},
    {"Esc", "clear the path or the selection", dismiss, .keys = {SDLK_ESCAPE}},
    {"Ctrl+Q", "quit", quit, .keys = {SDLK_q}},
    {0},
};

void keys_press(Viewer* viewer, SDL_Keycode key, bool is_repeat, vec2s pointer) {
    for (const Binding* binding = bindings; binding->label != NULL && key != SDLK_UNKNOWN; binding++) {
        for (uint32_t i = 0; i < COUNT_OF(binding->keys); i++) {
            if (binding->keys[i] == key && (binding->repeats || !is_repeat)) {
                binding->act(viewer, (KeyPress){(int)i, pointer});
            }
        }
    }
}
