#include "cli/export.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/video.h"
#include "gfx/context.h"
#include "gfx/image.h"
#include "gfx/readback.h"
#include "gfx/texture.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { MIN_SLOTS = 3, MAX_SLOTS = 34, MAX_BYTES_IN_SLOTS = 1 << 29 };

// Where the frame's number goes in a name such as "f%04d.png". Any other % is just a letter.
typedef struct numbering {
    const char *start, *end; // NULL: the name is of one file
    int digits;
} numbering;

// A frame that is being read from the GPU or written to its file.
typedef struct slot {
    enum { FREE, BEING_READ, BEING_WRITTEN } state;
    readback readback;
    int width, height;
    char *path;
    video *video;
    uv_thread_t writer;
    bool has_failed;
    const char *cause; // for a picture
} slot;

struct export {
    const char *name;
    double rate;
    problem **problems;
    weft_format format;
    video *video;
    slot slots[MAX_SLOTS]; // a ring
    size_t slot_count, added;
    bool has_failed;
};

static numbering find_numbering(const char *name) {
    for (const char *mark = name; (mark = strchr(mark, '%')); mark++) {
        size_t length = strspn(mark + 1, "0123456789");
        if (mark[1 + length] == 'd' && length <= 2 && (length == 0 || mark[1] == '0'))
            return (numbering){mark, mark + length + 2, (int)strtol(mark + 1, NULL, 10)};
    }
    return (numbering){0};
}

static char *name_of_frame(const char *name, uint64_t frame) {
    numbering numbering = find_numbering(name);
    if (!numbering.start)
        return text_copy(name);
    return text_format("%.*s%0*llu%s", (int)(numbering.start - name), name, numbering.digits,
                       (unsigned long long)frame, numbering.end);
}

bool export_is_supported(const char *name) {
    return video_is_supported(name) || image_format_for(name, &(weft_format){0});
}

bool export_is_sequence(const char *name) {
    return video_is_supported(name) || find_numbering(name).start;
}

export *export_new(const char *name, double rate, problem **problems) {
    export *made = NEW(export);
    *made = (export){name, rate, problems};
    image_format_for(name, &made->format);
    // A sequence usually gets a folder of its own, so the last folder in the path is created. If its parent is
    // missing too, that is probably a typo.
    char *folder = path_folder(name), *parent = path_folder(folder);
    if (find_numbering(path_name(name)).start && file_is_folder(parent))
        file_make_folder(folder);
    free(parent);
    free(folder);
    return made;
}

// Only the first failure is reported, as later ones usually have the same cause.
static void fail(export *export, const char *path, const char *cause) {
    if (cause && !export->has_failed)
        problems_add(export->problems, PROBLEM_RUNTIME, NULL, "%s: cannot be written: %s", path, cause);
    export->has_failed = true;
}

static void write_frame(void *argument) {
    slot *slot = argument;
    void *pixels = slot->readback.pixels;
    slot->cause = slot->video ? NULL : image_write(slot->path, slot->width, slot->height, pixels);
    slot->has_failed = slot->video ? !video_add(slot->video, pixels) : slot->cause != NULL;
}

// The slot of the frame that was added `distance` frames ago; 0 gives the next slot to fill.
static slot *slot_before(export *export, size_t distance) {
    return &export->slots[(export->added + export->slot_count - distance) % export->slot_count];
}

static void free_slot(export *export, slot *slot) {
    if (slot->state == BEING_WRITTEN)
        uv_thread_join(&slot->writer);
    if (slot->has_failed)
        fail(export, slot->path, slot->cause);
    free(slot->path);
    *slot = (struct slot){FREE, slot->readback, slot->width, slot->height};
}

// Finishes reading the frame that was added `distance` frames ago, and starts a thread that writes it.
static void start_writing(export *export, size_t distance) {
    slot *ready = slot_before(export, distance);
    if (ready->state != BEING_READ)
        return;
    readback_finish(&ready->readback);
    if (export->video) // its frames go in order
        free_slot(export, slot_before(export, distance + 1));
    if (!export->has_failed && uv_thread_create(&ready->writer, write_frame, ready) == 0)
        ready->state = BEING_WRITTEN;
    else if (!export->has_failed)
        write_frame(ready);
}

static void set_up(export *export, const weft_texture *first) {
    size_t size = (size_t)first->width * first->height * texture_pixel_size(export->format);
    // Twice the cores, as each writer also waits for the disk.
    size_t wanted = MIN(MIN(2 * uv_available_parallelism() + 2, MAX_SLOTS), MAX_BYTES_IN_SLOTS / size);
    if (video_is_supported(export->name))
        export->video = video_start(export->name, first->width, first->height, export->rate);
    export->slot_count = export->video ? MIN_SLOTS : MAX(wanted, MIN_SLOTS);
}

bool export_add(export *export, const weft_texture *texture, uint64_t frame) {
    if (!export->slot_count)
        set_up(export, texture);
    const slot *last = slot_before(export, 1);
    if (export->video && export->added && (texture->width != last->width || texture->height != last->height)) {
        problems_add(export->problems, PROBLEM_RUNTIME, NULL,
                     "%s: ends before frame %llu, as that is %d by %d pixels and the video %d by %d",
                     export->name, (unsigned long long)frame, texture->width, texture->height, last->width,
                     last->height);
        return false;
    }
    slot *next = slot_before(export, 0);
    free_slot(export, next);
    if (!readback_start(&next->readback, texture, export->format))
        fail(export, export->name, gfx_error());
    if (export->has_failed)
        return false;
    *next = (slot){
        BEING_READ,   next->readback, texture->width, texture->height, name_of_frame(export->name, frame),
        export->video};
    export->added++;
    start_writing(export, 2);
    return !export->has_failed;
}

void export_finish(export *export) {
    if (export->slot_count)
        start_writing(export, 1);
    for (size_t distance = export->slot_count; distance > 0; distance--) {
        free_slot(export, slot_before(export, distance));
        readback_free(&slot_before(export, distance)->readback);
    }
    char *cause = export->video ? video_finish(export->video) : NULL;
    export->has_failed = false;
    fail(export, export->name, cause);
    free(cause);
    free(export);
}
