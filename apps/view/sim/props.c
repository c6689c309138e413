#include "view/sim/props.h"

Props props_list(const wend_world* world) {
    LIST(wend_door) doors = {0};
    LIST(wend_obstacle) obstacles = {0};
    LIST_RESIZE(doors, wend_world_list_doors(world, NULL, 0));
    LIST_RESIZE(obstacles, wend_world_list_obstacles(world, NULL, 0));
    wend_world_list_doors(world, doors.items, doors.count);
    wend_world_list_obstacles(world, obstacles.items, obstacles.count);
    Props props = {0};
    for (uint32_t i = 0; i < doors.count; i++) {
        LIST_PUSH(props, (Prop){.door = doors.items[i]});
    }
    for (uint32_t i = 0; i < obstacles.count; i++) {
        LIST_PUSH(props, (Prop){.obstacle = obstacles.items[i]});
    }
    free(doors.items);
    free(obstacles.items);
    return props;
}

bool prop_get_info(const wend_world* world, Prop prop, PropInfo* info) {
    wend_door_info door;
    if (wend_door_get_info(world, prop.door, &door, NULL) == WEND_OK) {
        *info = (PropInfo){door.name, door.bounds, !door.open};
        return true;
    }
    wend_obstacle_info obstacle;
    if (wend_obstacle_get_info(world, prop.obstacle, &obstacle, NULL) == WEND_OK) {
        *info = (PropInfo){obstacle.name, obstacle.bounds, true};
        return true;
    }
    return false;
}
