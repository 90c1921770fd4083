#include "abi/services.h"

#include "abi/background.h"
#include "abi/images.h"
#include "abi/live.h"
#include "abi/loading.h"
#include "base/object.h"
#include "gfx/texture.h"
#include "gfx/worker.h"

#include <stdlib.h>

requests *requests_of(instance *instance) {
    if (!instance->owner)
        instance->owner = NEW(requests);
    return instance->owner;
}

void services_release_node(services *services, instance *instance) {
    background_detach(services, instance->node);
    loading_keep_pictures(services, instance);
    if (instance->owner) {
        images_release(instance);
        live_release_node(instance);
    }
}

void services_forget(services *services, instance *instance) {
    set_keep(&services->size_readers, instance, false);
    set_keep(&services->controls_readers, instance, false);
    set_keep(&services->patch_readers, instance, false);
    live_forget(services, instance);
    loading_drop_pictures(services, instance);
    free(instance->owner);
}

void services_free(services *services) {
    images_finish();
    background_finish(services);
    live_free(services);
    gfx_worker_stop();
    set_free(&services->picture_keepers);
    object_release(services->clear_texture);
    set_free(&services->size_readers);
    set_free(&services->controls_readers);
    set_free(&services->patch_readers);
}

void services_touch(const set *readers) {
    for (size_t i = 0; i < set_count(readers); i++) {
        const instance *reader = set_at(readers, i);
        if (reader->node)
            graph_touch(reader->node);
    }
}

const weft_texture *services_clear_texture(services *services) {
    if (!services->clear_texture)
        services->clear_texture = texture_new(&(weft_texture){1, 1}, (uint8_t[4]){0});
    return services->clear_texture;
}
