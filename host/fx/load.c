// Gets a file's translation from the cache, or else from the translator.
#include "base/array.h"
#include "base/child.h"
#include "base/file.h"
#include "base/number.h"
#include "base/object.h"
#include "base/path.h"
#include "base/text.h"
#include "fx/source.h"
#include "fx/translation.h"

#include <inttypes.h>
#include <string.h>
#include <uv.h>

enum { TIME_LIMIT_SECONDS = 20 };

static const char cache_folder[] = "effects";

// What the translator printed.
typedef struct report {
    cJSON *sources; // an array
    cJSON *effect;  // NULL if it did not get that far
} report;

static const char *text_of(const cJSON *json, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, name));
}

// cJSON notes where each parse failed in one variable for all threads.
static uv_mutex_t parser_lock;

static void make_parser_lock(void) {
    uv_mutex_init(&parser_lock);
}

static report report_parse(const char *lines) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, make_parser_lock);
    report parsed = {cJSON_CreateArray(), NULL};
    uv_mutex_lock(&parser_lock);
    for (cJSON *line; !parsed.effect && (line = cJSON_ParseWithOpts(lines, &lines, false));) {
        if (text_of(line, "wanted"))
            cJSON_AddItemToArray(parsed.sources, line);
        else
            parsed.effect = line;
    }
    uv_mutex_unlock(&parser_lock);
    return parsed;
}

static void report_free(report *unwanted) {
    cJSON_Delete(unwanted->sources);
    cJSON_Delete(unwanted->effect);
    *unwanted = (report){0};
}

static bool is_current(const cJSON *sources) {
    const cJSON *then;
    cJSON_ArrayForEach (then, sources) {
        fx_source now = fx_source_read(text_of(then, "wanted"));
        bool same = text_equal(now.path, text_of(then, "path")) &&
                    text_equal(now.content.text, text_of(then, "content"));
        fx_source_free(&now);
        if (!same)
            return false;
    }
    return true;
}

// Differs for each build of the translator.
static char *edition_of(const char *translator) {
    return text_format("%" PRIx64 "\n", file_version(translator));
}

static report recall(const char *key, const char *edition) {
    report found = {0};
    char *entry = cache_read(cache_folder, key);
    if (entry && text_starts_with(entry, edition))
        found = report_parse(entry + strlen(edition));
    if (!found.effect || !is_current(found.sources))
        report_free(&found);
    free(entry);
    return found;
}

static cJSON *describe_failure(const char *path, const char *translator, const child_result *run) {
    char *message;
    if (run->error)
        message = text_format("%s:1:1: cannot start %s: %s", path, translator, uv_strerror(run->error));
    else if (run->timed_out)
        message = text_format("%s:1:1: the translation took more than %d seconds", path, TIME_LIMIT_SECONDS);
    else if (run->signal)
        message = text_format("%s:1:1: the translator crashed on this file (signal %d)", path, run->signal);
    else
        message = text_format("%s:1:1: the translator gave up on this file, most likely out of memory", path);
    cJSON *effect = cJSON_CreateObject();
    cJSON_AddStringToObject(effect, "error", message);
    free(message);
    return effect;
}

static report translate(const char *path, const char *translator, const char *key, const char *edition) {
    child_result run = child_run((const char *[]){translator, path, NULL}, TIME_LIMIT_SECONDS * 1000);
    report made = report_parse(run.output);
    if (made.effect) {
        char *entry = text_format("%s%s", edition, run.output);
        cache_write(cache_folder, key, entry);
        free(entry);
    } else {
        made.effect = describe_failure(path, translator, &run);
    }
    free(run.output);
    return made;
}

static const char *const *list_files(arena *memory, const char *path, const cJSON *sources) {
    const char **files = arena_allocate(memory, (cJSON_GetArraySize(sources) + 2) * sizeof *files);
    size_t count = 0;
    const cJSON *source;
    cJSON_ArrayForEach (source, sources)
        files[count++] = arena_text(memory, text_of(source, "path"));
    if (count == 0)
        files[0] = arena_text(memory, path);
    return files;
}

static void destroy(void *shader) {
    arena_free(&((fx_shader *)shader)->memory);
}

const weft_shader *fx_load(const char *path) {
    number_use_c_locale();
    // A file has one entry, so that editing it does not fill the disk. Messages spell the path as it is given.
    char *translator = path_installed("lib/weft/weft-fx"), *real = path_real(path);
    char *key = text_format("%s\n%s\n%s", translator, real, path), *edition = edition_of(translator);
    report result = recall(key, edition);
    if (!result.effect)
        result = translate(path, translator, key, edition);

    fx_shader *shader = object_new(sizeof *shader, destroy);
    shader->public.files = list_files(&shader->memory, path, result.sources);
    fx_decode(shader, result.effect);
    report_free(&result);
    free(edition);
    free(key);
    free(real);
    free(translator);
    return &shader->public;
}
