#include "view/sim/player.h"

enum {
    START_SAMPLES = 1024,
    MAIN_PARTS = 256, // A navgrid's parts are numbered from the largest.
};

// In the body's heights a second, so that a miniature level feels like any other.
static const float WALK_SPEED = 2.2F;
static const float RUN_SPEED = 5.0F;

static const float CROUCH_HEIGHT = 0.6F; // Of the body's.

// How far a place is from the target, against the camera's distance, and much more if the level hides it. Height counts
// most, or the floor of a sky box would do.
static float obscurity(const Sim* sim, const View* view, vec3s target, float cut, wend_vec3 feet) {
    const vec3s knee = along(from_wend(feet), WORLD_UP, sim->body.height / 4);
    const float to_cut = view->eye.y > cut ? (cut - knee.y) / (view->eye.y - knee.y) : 1;
    const bool hidden =
        wend_level_cast_ray(sim_level_now(sim), to_wend(knee), to_wend(glms_vec3_lerp(knee, view->eye, to_cut)), NULL);
    const vec3s offset = glms_vec3_mul(glms_vec3_sub(knee, target), xyz(1, 4, 1));
    return glms_vec3_norm(offset) / glms_vec3_distance(view->eye, target) + (hidden ? 1.0F : 0);
}

// Among the NPCs if there are any, rather than on the roof over them.
static bool draw_place(const Sim* sim, uint64_t* seed, wend_place* place) {
    const wend_scene_route* route = wend_scene_get_route(sim->scene, 0);
    return (route != NULL &&
            wend_navgrid_random_reachable(sim_navgrid_now(sim), route->def.stops[0].position, seed, place)) ||
           wend_navgrid_random(sim_navgrid_now(sim), seed, place);
}

bool player_find_start(const Sim* sim, const View* view, vec3s target, float cut, wend_vec3* feet) {
    wend_place places[START_SAMPLES];
    uint32_t shares[MAIN_PARTS] = {0};
    uint32_t count = 0;
    uint64_t seed = 1;
    for (int i = 0; i < START_SAMPLES && sim->navgrid != NULL; i++) {
        if (draw_place(sim, &seed, &places[count]) && places[count].part < MAIN_PARTS) {
            shares[places[count++].part]++;
        }
    }
    float best = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        // The middle of the picture may be a roof or a table, which is a small part of the navgrid.
        const bool unfit = shares[places[i].part] < count / 12 || places[i].position.y + sim->body.height > cut;
        const float score = obscurity(sim, view, target, cut, places[i].position) + (unfit ? 10.0F : 0);
        if (score < best) {
            best = score;
            *feet = places[i].position;
        }
    }
    return count > 0;
}

bool player_find_ground(const Sim* sim, wend_vec3 point, wend_vec3* feet) {
    wend_place place;
    if (sim->navgrid == NULL || !wend_navgrid_nearest(sim_navgrid_now(sim), point, sim->body.height, &place)) {
        return false;
    }
    *feet = place.position;
    return true;
}

void player_place(Player* player, const Sim* sim, const wend_animation cycles[CYCLE_COUNT], wend_vec3 feet) {
    wend_entity_def def = wend_entity_def_default();
    def.flags = WEND_SPRITE;
    def.position = feet;
    def.body = sim->body;
    def.animation = cycles[CYCLE_RUN];
    def.idle_animation = cycles[CYCLE_IDLE];
    def.user = PLAYER_USER;
    const wend_status status = player->entity.id != 0 ? wend_entity_teleport(sim->world, player->entity, feet, NULL)
                                                      : wend_entity_create(sim->world, &def, &player->entity, NULL);
    if (status == WEND_OK) {
        player->home = feet;
    }
}

void player_steer(const Player* player, const Sim* sim, Stride stride, double time_scale) {
    wend_entity_state state;
    if (wend_entity_get_state(sim->world, player->entity, &state, NULL) != WEND_OK) {
        return;
    }
    wend_body body = sim->body;
    body.height = stride.crouch ? fmaxf(CROUCH_HEIGHT * body.height, body.step + 2 * body.radius) : body.height;
    if (body.height != state.body.height) {
        wend_entity_set_body(sim->world, player->entity, &body, NULL);
    }
    const float speed = (stride.run ? RUN_SPEED : WALK_SPEED) * state.body.height / (float)fmax(time_scale, 1);
    wend_vec3 velocity = to_wend(glms_vec3_scale(stride.direction, speed));
    if (stride.jump && state.grounded) {
        const float rise = 0.6F * sim->body.height;
        velocity.y = sqrtf(2 * wend_world_def_default().gravity * rise);
    }
    wend_entity_set_velocity(sim->world, player->entity, velocity, NULL);
}

bool player_has_fallen(const Player* player, const Sim* sim) {
    return player->entity.id != 0 && wend_entity_get_position(sim->world, player->entity).y <
                                         wend_level_get_info(sim->level).bounds.min.y - 10 * sim->body.height;
}
