#include "abi/live.h"

#include "abi/structs.h"
#include "base/array.h"
#include "base/object.h"
#include "gfx/context.h"
#include "gfx/planes.h"
#include "gfx/uploader.h"
#include "patch/json.h"
#include "project/values.h"

// It does not point to its node, which may go at any time. The engine looks at each waker before a frame.
struct weft_waker {
    atomic_bool is_woken;
};

struct weft_uploader {
    uploader *uploader;
    weft_layout plane_layout;
};

typedef struct kept_value {
    instance *instance;
    char *pin;
    cJSON *json;
} kept_value;

static bool is_live(weft_node *node) {
    return services_of(node)->is_live;
}

// ---- Waking ------------------------------------------------------------------------------------------------

// The waker is the instance's, so it still works in a node that has taken over its state after a reload.
static weft_waker *get_waker(weft_node *node) {
    requests *requests = requests_of(instance_of(node));
    if (!requests->waker)
        requests->waker = object_new(sizeof *requests->waker, NULL);
    set_keep(&services_of(node)->with_wakers, instance_of(node), true);
    return object_retain(requests->waker);
}

static void wake(weft_waker *waker) {
    atomic_exchange(&waker->is_woken, true);
}

void live_begin_frame(services *services) {
    for (size_t i = 0; i < set_count(&services->with_wakers); i++) {
        instance *instance = set_at(&services->with_wakers, i);
        if (atomic_exchange(&requests_of(instance)->waker->is_woken, false) && instance->node)
            graph_touch(instance->node);
    }
}

// ---- Uploading ---------------------------------------------------------------------------------------------

static void destroy_uploader(void *object) {
    object_release(((weft_uploader *)object)->uploader);
}

static weft_uploader *make_uploader(weft_node *node) {
    uploader *started = uploader_new();
    if (!started) {
        graph_fail(node, WEFT_RUNTIME, "%s", gfx_error());
        return NULL;
    }
    weft_uploader *made = object_new(sizeof *made, destroy_uploader);
    *made = (weft_uploader){started, layouts_of(node)->plane};
    return made;
}

static const char *upload(weft_uploader *uploader, const weft_plane *given, size_t count,
                          const weft_texture **textures) {
    weft_layout layout = uploader->plane_layout;
    weft_plane *planes = memory_zeroed(MAX(count, 1), sizeof *planes);
    for (size_t i = 0; i < count; i++)
        copy_sized(&planes[i], sizeof *planes, (const char *)given + i * layout.size, layout.used);
    const char *error = uploader_run(uploader->uploader, planes, count, textures);
    free(planes);
    return error;
}

// ---- Keeping values ----------------------------------------------------------------------------------------

static bool can_be_kept(const weft_pin_type *type) {
    return type == &value_type || type == &string_type || type == &color_type || type == &enum_type ||
           type == &transform_type;
}

// As a patch has it, where a single item needs no array. NULL, and a problem is added, if a patch cannot.
static cJSON *to_json(weft_spread values, problem **problems) {
    builder text = {0};
    if (values.count == 1)
        values_print_item(&text, values, 0);
    else
        values_print(&text, values);
    char *printed = builder_take(&text);
    cJSON *json = json_parse(printed, strlen(printed), "the value", problems);
    free(printed);
    return json;
}

static void keep(weft_node *node, size_t pin, const void *items, size_t count) {
    if (pin >= node->input_count) {
        graph_fail(node, WEFT_RUNTIME, "its code keeps input %zu, but it has %zu", pin, node->input_count);
        return;
    }
    char buffer[PIN_NAME_SIZE];
    const char *name = pin_name(instance_of(node)->type->inputs, pin, buffer);
    weft_spread values = ((graph_node *)node)->inputs[pin].value.view;
    if (!can_be_kept(values.type)) {
        graph_fail(node, WEFT_RUNTIME, "%s: a patch cannot keep a %s", name, values.type->name);
        return;
    }
    values.slices = items;
    values.count = count;
    problem *problems = NULL;
    cJSON *json = to_json(values, &problems);
    if (json)
        arrput(services_of(node)->kept, ((kept_value){instance_of(node), text_copy(name), json}));
    else
        graph_fail(node, WEFT_RUNTIME, "%s: a patch cannot keep %s", name, problems->message);
    problems_free(&problems);
}

static void apply_kept_values(services *services) {
    EACH (kept, services->kept) {
        instance *keeper = kept->instance;
        if (services->keep)
            services->keep(services->keep_context, keeper, kept->pin, kept->json);
        else
            patch_set(keeper->document->patch, (patch_place){PATCH_PIN, keeper->name, kept->pin}, kept->json);
        free(kept->pin);
    }
    ARRAY_CLEAR(services->kept);
}

static void drop_kept_values(services *services, const instance *instance) {
    for (size_t i = arrlenu(services->kept); i-- > 0;) {
        if (services->kept[i].instance == instance) {
            free(services->kept[i].pin);
            cJSON_Delete(services->kept[i].json);
            arrdel(services->kept, i);
        }
    }
}

// ---- Sleep -------------------------------------------------------------------------------------------------

static bool follows_sleep(const instance *instance) {
    return instance->node && instance->type->sleep.changed;
}

void live_note_change(services *services, instance *instance) {
    if (follows_sleep(instance))
        set_keep(&services->sleep_followers, instance, true);
}

static void call_sleep_changed(void *argument) {
    instance *sleeper = argument;
    sleeper->type->sleep.changed(&sleeper->node->public, requests_of(sleeper)->reported_asleep);
}

// The graph's own `asleep` leaves out nodes that nothing is linked to, and the graph tells nobody when those
// change. Few nodes have the extension, so each is looked at after every frame.
static void report_sleep(instance *instance) {
    graph_node *node = instance->node;
    requests *requests = requests_of(instance);
    bool is_asleep = node->asleep || !node->reachable;
    if (is_asleep == requests->reported_asleep || !node->ran_at || node->crashed)
        return;
    requests->reported_asleep = is_asleep;
    graph_call(node, call_sleep_changed, instance);
    if (!is_asleep)
        graph_again(&node->public);
}

// ---- Frames, and nodes that go -----------------------------------------------------------------------------

void live_end_frame(services *services) {
    for (size_t i = 0; i < set_count(&services->sleep_followers); i++)
        if (follows_sleep(set_at(&services->sleep_followers, i)))
            report_sleep(set_at(&services->sleep_followers, i));
    apply_kept_values(services);
    planes_end_frame();
}

void live_release_node(instance *instance) {
    bool state_lives_on = instance->sync.carried_state.state;
    if (!state_lives_on)
        requests_of(instance)->reported_asleep = false;
}

void live_forget(services *services, instance *instance) {
    if (set_keep(&services->with_wakers, instance, false))
        object_release(requests_of(instance)->waker);
    set_keep(&services->sleep_followers, instance, false);
    drop_kept_values(services, instance);
}

void live_free(services *services) {
    set_free(&services->with_wakers);
    set_free(&services->sleep_followers);
    arrfree(services->kept);
}

const weft_live host_live = {
    .size = sizeof host_live,
    .is_live = is_live,
    .waker = get_waker,
    .wake = wake,
    .uploader = make_uploader,
    .upload = upload,
    .keep = keep,
};
