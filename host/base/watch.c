// Files are compared with their last versions twice a second, which works on any file system. News from the
// system about a folder only brings that moment forward.
#include "base/watch.h"
#include "base/loop.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <uv.h>

enum { ROUND_MILLISECONDS = 500, QUIET_MILLISECONDS = 25 };

typedef struct folder {
    uv_fs_event_t handle;
    char *path;
    size_t watch_count;
} folder;

struct watch {
    char *path;
    folder *folder;
    uint64_t known, seen; // file versions: the last that was reported, and the last that was read
    void (*changed)(void *context);
    void *context;
};

static _Thread_local watch **watches;
static _Thread_local folder **folders;
static _Thread_local uv_timer_t timer;

static void look(uv_timer_t *handle) {
    bool is_settling = false;
    watch **ripe = NULL;
    EACH (entry, watches) {
        watch *watch = *entry;
        uint64_t version = file_version(watch->path);
        is_settling |= version != watch->seen;
        if (version == watch->seen && version != watch->known)
            arrput(ripe, watch);
        watch->seen = version;
    }
    uv_timer_start(handle, look, is_settling ? QUIET_MILLISECONDS : ROUND_MILLISECONDS, 0);
    EACH (entry, ripe) {
        for (size_t i = 0; i < arrlenu(watches); i++) {
            // An earlier callback may have stopped it.
            if (watches[i] == *entry && watches[i]->seen != watches[i]->known) {
                watches[i]->known = watches[i]->seen;
                watches[i]->changed(watches[i]->context);
                break;
            }
        }
    }
    arrfree(ripe);
}

static void hear_of_folder(uv_fs_event_t *handle, const char *name, int events, int status) {
    (void)handle, (void)name, (void)events, (void)status;
    if (uv_timer_get_due_in(&timer) > QUIET_MILLISECONDS)
        uv_timer_start(&timer, look, 1, 0);
}

// Takes the path over.
static folder *join_folder(char *path) {
    EACH (known, folders) {
        if (text_equal((*known)->path, path)) {
            free(path);
            return *known;
        }
    }
    folder *added = NEW(folder);
    added->path = path;
    uv_fs_event_init(event_loop(), &added->handle);
    uv_fs_event_start(&added->handle, hear_of_folder, path, 0);
    uv_unref((uv_handle_t *)&added->handle);
    arrput(folders, added);
    return added;
}

watch *watch_start(const char *path, void (*changed)(void *context), void *context) {
    if (!timer.loop) {
        uv_timer_init(event_loop(), &timer);
        uv_unref((uv_handle_t *)&timer);
        uv_timer_start(&timer, look, ROUND_MILLISECONDS, 0);
    }
    watch *started = NEW(watch);
    *started = (watch){text_copy(path), join_folder(path_folder(path)), .changed = changed, .context = context};
    started->folder->watch_count++;
    watch_since(started, file_version(path));
    arrput(watches, started);
    return started;
}

void watch_since(watch *watch, uint64_t version) {
    watch->known = watch->seen = version;
}

static void free_folder(uv_handle_t *handle) {
    free(((folder *)handle)->path);
    free(handle);
}

void watch_stop(watch *watch) {
    if (!watch)
        return;
    ARRAY_REMOVE(watches, watch);
    if (--watch->folder->watch_count == 0) {
        ARRAY_REMOVE(folders, watch->folder);
        uv_close((uv_handle_t *)&watch->folder->handle, free_folder);
    }
    free(watch->path);
    free(watch);
    if (arrlenu(watches) == 0) {
        arrfree(watches);
        arrfree(folders);
    }
}
