#include "abi/own_shaders.h"

#include "abi/background.h"
#include "abi/loading.h"
#include "base/array.h"
#include "base/object.h"
#include "base/path.h"
#include "base/text.h"
#include "fx/effect.h"

#include <pthread.h>

// Each holds a reference. The lock is never held during a translation, as a frame would wait for it.
static struct {
    char *key;
    const weft_shader *value;
} * shaders;
static pthread_mutex_t shaders_lock = PTHREAD_MUTEX_INITIALIZER;

// The interned names of those that are being translated in the background.
static set translating;

// A new reference to the shader of that name, or NULL. If there is none, `offered` becomes it.
static const weft_shader *look_up(const char *name, const weft_shader *offered) {
    pthread_mutex_lock(&shaders_lock);
    if (!shaders)
        sh_new_strdup(shaders);
    if (offered && shgeti(shaders, name) < 0)
        shput(shaders, name, object_retain(offered));
    const weft_shader *shader = object_retain(shget(shaders, name));
    pthread_mutex_unlock(&shaders_lock);
    return shader;
}

const weft_shader *own_shaders_get(const char *name) {
    const weft_shader *shader = look_up(name, NULL);
    if (shader)
        return shader;
    char *folder = path_installed("share/weft/shaders"), *file = path_join(folder, name);
    const weft_shader *loaded = fx_load(file);
    shader = look_up(name, loaded);
    object_release(loaded);
    free(file);
    free(folder);
    return shader;
}

static void translate(void *job) {
    object_release(own_shaders_get(*(const char **)job));
}

static void end_job(void *job) {
    set_keep(&translating, *(const char **)job, false);
}

const weft_shader *own_shaders_try(weft_node *node, const char *name) {
    const weft_shader *shader = loading_can_skip(node) ? look_up(name, NULL) : own_shaders_get(name);
    if (shader)
        return shader;
    name = text_intern(name);
    if (!set_keep(&translating, name, true)) {
        const char **job = object_new(sizeof *job, end_job);
        *job = name;
        background_start(node, job, translate, NULL);
        object_release(job);
    }
    loading_retry(node);
    return NULL;
}

void own_shaders_close(void) {
    for (size_t i = 0; i < shlenu(shaders); i++)
        object_release(shaders[i].value);
    shfree(shaders);
    set_free(&translating);
}
