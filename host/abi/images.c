#include "abi/images.h"

#include "abi/loading.h"
#include "base/array.h"
#include "base/file.h"
#include "base/loop.h"
#include "base/object.h"
#include "base/text.h"
#include "base/watch.h"
#include "gfx/context.h"
#include "gfx/image.h"
#include "gfx/texture.h"
#include "gfx/upload.h"

// An object, held by each node that asked for it in its last run, and while it is being decoded.
typedef struct shared_image {
    uv_work_t request;
    set users; // the instances that asked for it in their last run
    char *key, *path;
    bool is_data;                // its clear texels keep their colour
    const weft_texture *texture; // the last that could be read
    char *error;                 // of the last try
    watch *watch;
    bool is_decoding, changed_again;

    // For the thread that decodes.
    int longest_edge;
    const weft_texture *decoded;
    char *decoding_error;
} shared_image;

static struct {
    char *key;
    shared_image *value;
} * images;
static shared_image **released;
static size_t decoding_count;

static void destroy(void *object) {
    shared_image *shared = object;
    (void)shdel(images, shared->key);
    watch_stop(shared->watch);
    set_free(&shared->users);
    object_release(shared->texture);
    free(shared->error);
    free(shared->path);
    free(shared->key);
}

static void decode(uv_work_t *request) {
    shared_image *shared = request->data;
    image file;
    shared->decoded = NULL;
    shared->decoding_error = text_copy(image_read(shared->path, shared->longest_edge, &file));
    if (shared->decoding_error)
        return;
    shared->decoded = upload_texture(&file.description, file.pixels, file.has_clear_parts && !shared->is_data);
    shared->decoding_error = shared->decoded ? NULL : text_copy(gfx_error());
    image_free(&file);
}

static void take_result(shared_image *shared) {
    free(shared->error);
    shared->error = shared->decoding_error;
    if (shared->decoded) {
        object_release(shared->texture);
        shared->texture = shared->decoded;
    }
}

static void start_decoding(void *context);

static void finish_decoding(uv_work_t *request, int status) {
    (void)status;
    shared_image *shared = request->data;
    shared->is_decoding = false;
    decoding_count--;
    take_result(shared);
    services_touch(&shared->users);
    if (shared->changed_again)
        start_decoding(shared);
    object_release(shared);
}

static void start_decoding(void *context) {
    shared_image *shared = context;
    shared->changed_again = shared->is_decoding;
    if (shared->is_decoding)
        return;
    shared->is_decoding = true;
    decoding_count++;
    object_retain(shared);
    uv_queue_work(event_loop(), &shared->request, decode, finish_decoding);
}

// NULL, and the node has failed, if there is no context.
static shared_image *request_image(weft_node *node, const char *path, bool is_data) {
    if (!gfx_require()) {
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
        return NULL;
    }
    instance *caller = instance_of(node);
    requests *requests = requests_of(caller);
    if (requests->images_run != caller->node->ran_at)
        images_release(caller);
    requests->images_run = caller->node->ran_at;
    char *key = text_format("%d%s", is_data, path);
    shared_image *shared = object_retain(shget(images, key));
    if (!shared) {
        shared = object_new(sizeof *shared, destroy);
        *shared = (shared_image){{.data = shared}, {0},     text_copy(key),
                                 text_copy(path),  is_data, .longest_edge = texture_limit()};
        shared->watch = services_of(node)->is_live ? watch_start(path, start_decoding, shared) : NULL;
        shput(images, shared->key, shared);
    }
    free(key);
    arrput(requests->images, shared);
    set_keep(&shared->users, caller, true);
    return shared;
}

static bool has_been_tried(const shared_image *shared) {
    return shared->texture || shared->error;
}

static bool is_ready(weft_node *node, const char *path, bool is_data) {
    shared_image *shared = request_image(node, path, is_data);
    if (!shared || has_been_tried(shared) || !loading_can_skip(node))
        return true;
    if (!shared->is_decoding)
        start_decoding(shared);
    return false;
}

bool images_are_ready(weft_node *node, const char *path) {
    return is_ready(node, path, false);
}

bool images_data_is_ready(weft_node *node, const char *path) {
    return is_ready(node, path, true);
}

static const weft_texture *get(weft_node *node, size_t pin, const char *path, bool is_data) {
    shared_image *shared = request_image(node, path, is_data);
    if (shared && !has_been_tried(shared) && !shared->is_decoding) {
        decode(&shared->request);
        take_result(shared);
    }
    const weft_pin *path_pin = graph_describe(node, pin);
    if (shared && shared->error)
        graph_fail(node, file_exists(path) ? WEFT_BAD_VALUE : WEFT_MISSING_FILE, "%s%scannot read %s: %s",
                   path_pin ? path_pin->name : "", path_pin ? ": " : "", path, shared->error);
    return shared ? object_retain(shared->texture) : NULL;
}

const weft_texture *images_get(weft_node *node, size_t pin, const char *path) {
    return get(node, pin, path, false);
}

const weft_texture *images_get_data(weft_node *node, size_t pin, const char *path) {
    return get(node, pin, path, true);
}

void images_release(instance *instance) {
    requests *requests = requests_of(instance);
    EACH (held, requests->images) {
        set_keep(&(*held)->users, instance, false);
        arrput(released, *held);
    }
    arrfree(requests->images);
}

void images_trim(void) {
    EACH (held, released)
        object_release(*held);
    ARRAY_CLEAR(released);
}

void images_finish(void) {
    for (images_trim(); decoding_count > 0;)
        uv_run(event_loop(), UV_RUN_ONCE);
}
