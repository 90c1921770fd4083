#include "typeset/typeset.h"

#include "base/path.h"
#include "base/symbol.h"
#include "base/text.h"

#include <stdlib.h>

// It is never unloaded, as GLib does not allow that.
static uv_lib_t module;
static const weft_text *functions;
static char *error;

static void load_module(void) {
    char *path = path_installed("lib/weft/weft-text.module");
    error = text_copy(library_load(path, &module));
    if (!error && uv_dlsym(&module, "weft_text_module", (void **)&functions) != 0)
        error = text_copy(uv_dlerror(&module));
    free(path);
}

const weft_text *typeset_load(void) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, load_module);
    return functions;
}

const char *typeset_error(void) {
    return error;
}
