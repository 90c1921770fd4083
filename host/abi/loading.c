#include "abi/loading.h"

#include "abi/host.h"
#include "abi/images.h"
#include "abi/own_shaders.h"
#include "abi/programs.h"
#include "abi/shading.h"
#include "base/array.h"
#include "base/object.h"
#include "gfx/context.h"
#include "gfx/upload.h"
#include "gfx/worker.h"

// Of the call of draw_ready_layers that is under way.
static struct {
    bool is_skipping, would_blink;
    uint64_t last_run; // the frame in which the caller drew its layers before
} layers;

bool loading_can_skip(weft_node *node) {
    return services_of(node)->is_live && node->clock->frame > 0 && gfx_require();
}

void loading_retry(weft_node *node) {
    requests_of(instance_of(node))->skipped_frame = node->clock->frame;
    graph_again(node);
}

bool loading_skips_draws(void) {
    return layers.is_skipping;
}

void loading_note_draw(weft_node *layer, bool is_drawn) {
    requests *requests = requests_of(instance_of(layer));
    bool was_there = requests->has_been_drawn && requests->drawn_frame >= layers.last_run;
    if (is_drawn || was_there) {
        requests->has_been_drawn = true;
        requests->drawn_frame = layer->clock->frame;
    }
    layers.would_blink |= was_there && !is_drawn;
}

static bool draw_ready_layers(weft_node *node, weft_spread spread, const weft_scene *scene) {
    requests *requests = requests_of(instance_of(node));
    if (requests->latest_run != node->clock->frame)
        requests->previous_run = requests->latest_run;
    requests->latest_run = node->clock->frame;
    layers.is_skipping = loading_can_skip(node);
    layers.would_blink = false;
    layers.last_run = requests->previous_run;
    host_gfx.draw_layers(spread, scene);
    layers.is_skipping = false;
    return !layers.would_blink;
}

void loading_keep_pictures(services *services, instance *instance) {
    const graph_node *node = instance->node;
    if (!services->is_live || !node->public.output_count || node->deferred_depth)
        return;
    weft_spread pictures = node->outputs[0].spread.view;
    if (pictures.type != &texture_type || !pictures.count)
        return;
    loading_drop_pictures(services, instance);
    spread_copy(arraddnptr(requests_of(instance)->previous_pictures, pictures.count), pictures, 0,
                pictures.count);
    set_keep(&services->picture_keepers, instance, true);
}

void loading_drop_pictures(services *services, instance *instance) {
    if (!set_keep(&services->picture_keepers, instance, false))
        return;
    EACH (picture, requests_of(instance)->previous_pictures)
        object_release(*picture);
    arrfree(requests_of(instance)->previous_pictures);
}

void loading_trim(services *services) {
    if (services->is_live)
        programs_trim();
    if (services->is_live && gfx_is_open())
        gfx_worker_start();
    for (size_t i = set_count(&services->picture_keepers); i-- > 0;) {
        instance *keeper = set_at(&services->picture_keepers, i);
        if (!keeper->node || requests_of(keeper)->skipped_frame != keeper->node->graph->clock.frame)
            loading_drop_pictures(services, keeper);
    }
}

static const weft_texture *former_picture(weft_node *node, size_t slice) {
    const weft_texture **pictures = requests_of(instance_of(node))->previous_pictures;
    return slice < arrlenu(pictures) ? pictures[slice] : NULL;
}

static bool data_image_is_ready(weft_node *node, const char *path) {
    bool is_ready = images_data_is_ready(node, path);
    if (!is_ready)
        loading_retry(node);
    return is_ready;
}

static const weft_texture *make_texture(int width, int height, weft_format format, bool mipmaps,
                                        const void *pixels) {
    return upload_texture(&(weft_texture){width, height, .format = format, .mipmaps = mipmaps}, pixels, false);
}

const weft_loading host_loading = {
    .size = sizeof host_loading,
    .can_skip = loading_can_skip,
    .shader = own_shaders_try,
    .data_image_is_ready = data_image_is_ready,
    .draw_is_ready = shading_is_ready,
    .draw_ready_layers = draw_ready_layers,
    .former_picture = former_picture,
    .texture = make_texture,
    .upload_mesh = upload_mesh,
};
