// Tells which thread calls it, and can hold up a frame.
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
#include <weft/live.h>

static const weft_live *live;

static void note(const char *callback) {
    FILE *file = fopen("calls", "a");
    fprintf(file, "%lx %s\n", (unsigned long)pthread_self(), callback);
    fclose(file);
}

// While the file "gate" exists, the frame does not end.
static void update(weft_node *node) {
    note("update");
    while (access("gate", F_OK) == 0) {
        note("waiting");
        usleep(20000);
    }
    *(double *)weft->output(node, 0, 1) = (double)node->clock->frame;
}

static void destroy(weft_node *node) {
    (void)node;
    note("destroy");
}

static void free_data(void *data) {
    (void)data;
    note("free_data");
}

static void configure(weft_definition *definition, const weft_spread *inputs) {
    (void)inputs;
    note("configure");
    void *data = weft->object(1, free_data);
    weft->define(definition, &(weft_node_type){.inputs = WEFT_PINS({.name = "Mode", .flags = WEFT_SETTING}),
                                               .outputs = WEFT_PINS({.name = "Output"}),
                                               .update = update,
                                               .destroy = destroy,
                                               .flags = WEFT_ANIMATED | WEFT_SINK,
                                               .data = data});
    weft->release(data);
}

// Keeps a number that grows for a few frames.
static void keep_count(weft_node *node) {
    double *count = node->state;
    if (++*count <= 3) {
        live->keep(node, 0, count, 1);
        weft->again(node);
    }
}

static const char *load(void) {
    note("load");
    live = weft->ability(WEFT_LIVE);
    return NULL;
}

static void unload(void) {
    note("unload");
}

static const weft_node_type frame_type = {.name = "Frame (Test)",
                                          .inputs = WEFT_PINS({.name = "Mode", .flags = WEFT_SETTING}),
                                          .configure = configure};
static const weft_node_type keeper_type = {.name = "Keeper (Test)",
                                           .inputs = WEFT_PINS({.name = "Count"}),
                                           .update = keep_count,
                                           .state_size = sizeof(double),
                                           .flags = WEFT_SINK};
static const weft_node_type *const types[] = {&frame_type, &keeper_type, NULL};
static const weft_plugin plugin = {.node_types = types, .load = load, .unload = unload};
WEFT_ENTRY(plugin);
