#include "runtime/windows.h"

#include "base/array.h"
#include "gfx/shared.h"

void windows_measure(runtime *runtime, screens *screens) {
    project_sync(runtime->project);
    set closed = runtime->windowed;
    runtime->windowed = (set){0};
    pthread_mutex_lock(&screens->mutex);
    EACH (screen, screens->list) {
        instance *shown = project_find(runtime->project, (*screen)->id);
        if (!shown || (*screen)->size.width == 0)
            continue;
        runtime_resize(runtime, shown, (*screen)->size);
        if (screen == screens->list)
            runtime_resize(runtime, NULL, (*screen)->size);
        set_keep(&runtime->windowed, shown, true);
        set_keep(&closed, shown, false);
    }
    pthread_mutex_unlock(&screens->mutex);
    for (size_t i = 0; i < set_count(&closed); i++)
        runtime_resize(runtime, set_at(&closed, i), (extent){0, 0});
    set_free(&closed);
}

static void show(runtime *runtime, screen *screen) {
    instance *shown = project_find(runtime->project, screen->id);
    const weft_texture *texture = runtime_picture(shown);
    const graph_output *picture = shown ? instance_picture(shown) : NULL;
    uint64_t version = picture ? picture->spread.version : 0;
    if (version != screen->shown_version)
        presenter_offer(screen->presenter, texture_lend(texture, false));
    screen->shown_version = version;
    if (!shown)
        return;
    screen->picture_size = texture ? (extent){texture->width, texture->height} : runtime->services.size;
    screen->wanted_mode = requests_of(shown)->wanted_mode;
}

void windows_show(runtime *runtime, screens *screens) {
    // A picture that is not an output runs only now, and the windows' thread should not wait for that.
    for (size_t i = 0; i < set_count(&runtime->windowed); i++)
        runtime_picture(set_at(&runtime->windowed, i));
    pthread_mutex_lock(&screens->mutex);
    EACH (screen, screens->list)
        show(runtime, *screen);
    pthread_mutex_unlock(&screens->mutex);
}
