#include "view/controls/input.h"

#include "view/controls/changes.h"
#include "view/controls/keys.h"
#include "view/controls/orders.h"
#include "view/hud/slider.h"

#include <SDL_events.h>

static const float CLICK_SLACK = 4;      // In the window's units.
static const float ARROW_KEY_RATE = 300; // As a drag of this many pixels a second.

static void click(Viewer* viewer, vec2s pixel) {
    const Pick pick = viewer_pick(viewer, pixel);
    // Once a path has its start, a passer-by or a door should not take the click that is meant for its goal.
    const bool wants_goal = viewer->path_query.end_count == 1;
    if (viewer->aiming && pick.on_level) {
        order_go_to(viewer, pick.point);
    } else if (viewer->aiming) {
        viewer_say(viewer, "There is no ground under the pointer");
    } else if (pick.npc.id != 0 && !wants_goal) {
        viewer_select(viewer, pick.npc);
    } else if (pick.prop.door.id != 0 && !wants_goal) {
        change_toggle_door(viewer, pick.prop.door);
    } else if (pick.on_level) {
        viewer_add_path_end(viewer, pick.point);
    } else {
        viewer_select(viewer, (wend_entity){0});
    }
}

static void carry(const Input* input, Viewer* viewer) {
    const View view = viewer_view(viewer);
    const Pick pick = pick_bare_level(&viewer->sim, &view, viewer->cut, input->pointer);
    if (pick.on_ground) {
        change_move_obstacle(viewer, input->carried, pick.point);
    }
}

// Once for all the motion that has come, since a jump back restores the whole world, and a move costs a rebake.
static void settle_drag(Input* input, Viewer* viewer) {
    if (input->slid && viewer->clock.held) {
        slider_drag(viewer, input->pointer);
    } else if (input->slid && input->carried.id != 0) {
        carry(input, viewer);
    }
    input->slid = false;
}

static void handle_button(Input* input, Viewer* viewer, const SDL_MouseButtonEvent* event, float density) {
    input->pointer = (vec2s){{(float)event->x * density, (float)event->y * density}};
    if (event->button == SDL_BUTTON_LEFT && event->state == SDL_PRESSED) {
        input->pressed_at = input->pointer;
        input->slid = slider_grab(viewer, input->pointer);
        input->dragged = input->slid;
        const bool pans = (SDL_GetModState() & KMOD_CTRL) != 0;
        input->carried = input->slid || pans ? (wend_obstacle){0} : viewer_pick(viewer, input->pointer).prop.obstacle;
    } else if (event->button == SDL_BUTTON_LEFT && input->dragged) {
        settle_drag(input, viewer);
        viewer->clock.held = false;
    } else if (event->button == SDL_BUTTON_LEFT) {
        click(viewer, input->pointer);
    }
}

static void handle_motion(Input* input, Viewer* viewer, const SDL_MouseMotionEvent* event, float density) {
    const vec2s pointer = {{(float)event->x * density, (float)event->y * density}};
    const vec2s moved = glms_vec2_sub(pointer, input->pointer);
    input->pointer = pointer;
    input->dragged |= glms_vec2_distance(pointer, input->pressed_at) > CLICK_SLACK * density;
    const bool left = (event->state & SDL_BUTTON_LMASK) != 0 && input->dragged;
    if (viewer->clock.held || (left && input->carried.id != 0)) {
        input->slid = true;
    } else if ((event->state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0 ||
               (left && (SDL_GetModState() & KMOD_CTRL) != 0)) {
        const View view = viewer_view(viewer);
        camera_pan(&viewer->camera, &view, moved.x, moved.y);
        viewer->following = FOLLOWING_NOBODY;
    } else if (left) {
        camera_orbit(&viewer->camera, moved.x / density, moved.y / density);
    }
}

// The key that a press stands for. Those that walk go by their place on the keyboard, and the letter on them may be
// another key's, as on Dvorak; with Ctrl they are that letter. A key that has no Latin letter, as on a Cyrillic layout,
// goes by its place too.
static SDL_Keycode key_meant(SDL_Keysym key) {
    const bool has_ctrl = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
    const bool walks = key.scancode == SDL_SCANCODE_W || key.scancode == SDL_SCANCODE_A ||
                       key.scancode == SDL_SCANCODE_S || key.scancode == SDL_SCANCODE_D ||
                       key.scancode == SDL_SCANCODE_E;
    if (walks && !has_ctrl) {
        return SDLK_UNKNOWN;
    }
    const bool is_foreign = key.sym == SDLK_UNKNOWN || (key.sym > SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0);
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0 && (is_foreign || !SDL_isdigit(key.sym)) &&
        key.sym != SDLK_MINUS) {
        return "1234567890"[key.scancode - SDL_SCANCODE_1];
    }
    if (is_foreign && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        return SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    }
    const bool is_mark = key.scancode >= SDL_SCANCODE_MINUS && key.scancode <= SDL_SCANCODE_SLASH;
    return is_foreign && is_mark ? "-=[]\\#;'`,./"[key.scancode - SDL_SCANCODE_MINUS] : key.sym;
}

static void handle_key(const Input* input, Viewer* viewer, const SDL_KeyboardEvent* event) {
    const SDL_Keycode key = key_meant(event->keysym);
    // Q is next to the keys that walk, so by itself it does nothing.
    if (key != SDLK_q || (event->keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
        keys_press(viewer, key, event->repeat != 0, input->pointer);
    }
}

void input_handle_events(Input* input, Viewer* viewer, float density) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        switch (event.type) {
        case SDL_QUIT:
            viewer->wants_to_quit = true;
            break;
        case SDL_KEYDOWN:
            settle_drag(input, viewer);
            handle_key(input, viewer, &event.key);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            handle_button(input, viewer, &event.button, density);
            break;
        case SDL_MOUSEMOTION:
            handle_motion(input, viewer, &event.motion, density);
            break;
        case SDL_MOUSEWHEEL:
            camera_zoom(&viewer->camera, (float)event.wheel.y);
            break;
        default:
            break;
        }
    }
    settle_drag(input, viewer);
    const View view = viewer_view(viewer);
    viewer->hovered = pick_level_and_props(&viewer->sim, &view, viewer->cut, input->pointer).prop;
}

// By their place on the keyboard, so that they make a cross in every layout.
static float axis(SDL_Scancode negative, SDL_Scancode positive) {
    const Uint8* held = SDL_GetKeyboardState(NULL);
    return (float)(held[positive] - held[negative]);
}

Stride input_read_held_keys(Viewer* viewer, double elapsed) {
    const float turn = ARROW_KEY_RATE * (float)fmin(elapsed, 0.1);
    camera_orbit(&viewer->camera, turn * axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT),
                 turn * axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP));

    const vec3s right = viewer_view(viewer).right;
    const vec3s direction = along(glms_vec3_scale(right, axis(SDL_SCANCODE_A, SDL_SCANCODE_D)),
                                  glms_vec3_cross(WORLD_UP, right), axis(SDL_SCANCODE_S, SDL_SCANCODE_W));
    if (glms_vec3_norm2(direction) > 0 && viewer->following != FOLLOWING_EYES) {
        viewer->following = FOLLOWING_PLAYER;
    }
    return (Stride){
        .direction = glms_vec3_normalize(direction),
        .run = (SDL_GetModState() & KMOD_SHIFT) != 0,
        .crouch = (SDL_GetModState() & KMOD_ALT) != 0,
        .jump = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_E] != 0,
    };
}
