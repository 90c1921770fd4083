// What the host's tables keep for one running project, and for each of its nodes.
#pragma once

#include "base/extent.h"
#include "project/project.h"

#include <weft/devices.h>

// The owner of a running project starts with this.
typedef struct services {
    bool is_live;  // frames follow the real time, so none may wait for background work
    bool is_timed; // frames are drawn as live ones would be, to measure them
    extent size;   // of pictures that have no window of their own
    const weft_controls *controls;
    // The instances that run again when the size, the controls or the patch's shape changes.
    set size_readers, controls_readers, patch_readers;
    set picture_keepers;          // the instances that have `previous_pictures`
    struct background_job **jobs; // under way
    const weft_texture *clear_texture;

    // Called between frames for each value that a node keeps, and takes the JSON over. If it is NULL, the value
    // is set in the project's own document.
    void (*keep)(void *context, instance *instance, const char *pin, cJSON *value);
    void *keep_context;
    struct kept_value *kept;          // since the last frame ended
    set with_wakers, sleep_followers; // instances
} services;

// What a node has asked for.
typedef struct requests {
    struct shared_image **images;
    uint64_t images_run; // the node's `ran_at` when it asked for them, which tells one run from the next
    weft_window wanted_mode;
    extent window_size; // zero while it has no window
    weft_waker *waker;
    bool reported_asleep;

    // For loading.c. All times are frames.
    const weft_texture **previous_pictures;
    uint64_t skipped_frame;
    bool has_been_drawn; // of a layer
    uint64_t drawn_frame;
    uint64_t latest_run, previous_run; // of a node that draws layers
} requests;

static inline services *services_of(const weft_node *node) {
    return instance_of(node)->project->hooks.owner;
}

// Made when first asked for.
requests *requests_of(instance *instance);
// The instance's graph node is about to go.
void services_release_node(services *services, instance *instance);
// The instance itself is about to be freed.
void services_forget(services *services, instance *instance);
// After the last node has gone.
void services_free(services *services);

// Has the nodes of one of the sets run again.
void services_touch(const set *readers);
// One clear texel, which the services hold. NULL without a graphics driver.
const weft_texture *services_clear_texture(services *services);
