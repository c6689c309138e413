// The orders that are answered within the call where a straight walk will do.
#include "wend/orders.h"

#include "entity/send.h"
#include "request/queue.h"

static wend_status entity_admit(wend_world* world, wend_entity entity, wend_status status) {
    if (status == WEND_OK) {
        wend__queue_admit(world, pool_find(&world->entity_pool, entity.id));
    }
    return status;
}

wend_status wend_entity_go_to(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error) {
    return entity_admit(world, entity, wend__entity_go_to(world, entity, stop, error));
}

wend_status wend_entity_go_near(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error) {
    return entity_admit(world, entity, wend__entity_go_near(world, entity, stop, error));
}
