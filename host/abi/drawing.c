// The ability WEFT_GFX.
#include "abi/host.h"
#include "abi/images.h"
#include "abi/structs.h"
#include "base/object.h"
#include "gfx/context.h"
#include "gfx/draw.h"
#include "gfx/foreign.h"
#include "gfx/pass.h"
#include "gfx/texture.h"

static bool fail_unless(weft_node *node, bool success) {
    if (!success)
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
    return success;
}

static const weft_texture *make_texture(weft_node *node, const weft_texture *given, const void *pixels) {
    weft_texture description;
    COPY_STRUCT(node, texture, &description, given);
    const weft_texture *texture = texture_new(&description, pixels);
    fail_unless(node, texture);
    return texture;
}

static void read_texture(const weft_texture *texture, weft_color *pixels) {
    texture_read(texture, WEFT_RGBA32F, pixels);
}

static weft_mesh *make_mesh(weft_node *node, const weft_mesh *given) {
    weft_mesh description;
    COPY_STRUCT(node, mesh, &description, given);
    weft_mesh *mesh = mesh_new(&description);
    fail_unless(node, mesh);
    return mesh;
}

static const graph_node *pass_owner;

void drawing_end_open_pass(void) {
    if (pass_owner)
        object_release(pass_end());
    pass_owner = NULL;
}

static bool begin(weft_node *node, weft_canvas **canvas, const weft_pass *given) {
    weft_pass pass;
    COPY_STRUCT(node, pass, &pass, given);
    if (pass_owner && !pass_owner->updating)
        drawing_end_open_pass();
    pass_owner = (graph_node *)node;
    return fail_unless(node, pass_begin(canvas, &pass));
}

// An older plugin that passes a scene on, as a Group does, must not wipe the fields that it does not know.
static void draw_layers(weft_spread layers, const weft_scene *given) {
    const graph_node *caller = graph_calling_node();
    weft_scene scene = caller->scene ? *caller->scene : (weft_scene){0};
    memcpy(&scene, given, MIN(sizeof scene, layouts_of(&caller->public)->scene.used));
    graph_draw_layers(layers, &scene);
}

static void get_window_size(weft_node *node, const weft_window *wanted_mode, int *width, int *height) {
    requests *caller_requests = requests_of(instance_of(node));
    set_keep(&services_of(node)->size_readers, instance_of(node), true);
    graph_node *caller = (graph_node *)node;
    if (wanted_mode && wanted_mode->fullscreen != caller_requests->wanted_mode.fullscreen &&
        caller->graph->result_changed)
        caller->graph->result_changed(caller);
    if (wanted_mode)
        COPY_STRUCT(node, window, &caller_requests->wanted_mode, wanted_mode);
    extent size = caller_requests->window_size.width ? caller_requests->window_size : services_of(node)->size;
    *width = size.width;
    *height = size.height;
}

static const weft_texture *clear_texture(weft_node *node) {
    return services_clear_texture(services_of(node));
}

const weft_gfx host_gfx = {
    .size = sizeof host_gfx,
    .texture = make_texture,
    .image = images_get,
    .read = read_texture,
    .mesh = make_mesh,
    .begin = begin,
    .draw_layers = draw_layers,
    .end = pass_end,
    .screen = get_window_size,
    .viewport = pass_set_viewport,
    .target = pass_picture,
    .image_is_ready = images_are_ready,
    .clear_texture = clear_texture,
    .data_image = images_get_data,
};

void drawing_isolate_gl_state(graph_node *node, bool is_entering) {
    if (instance_of(&node->public)->type->owner->uses_opengl)
        (is_entering ? gfx_lend_state : gfx_reset_state)();
}

static weft_gl_function find_function(weft_node *caller, const char *name) {
    if (!fail_unless(caller, gfx_require()))
        return NULL;
    library *owner = instance_of(caller)->type->owner;
    if (!owner->uses_opengl)
        gfx_lend_state();
    owner->uses_opengl = true;
    return gfx_find_function(name);
}

const weft_opengl host_opengl = {sizeof host_opengl, find_function, gfx_texture_name};
