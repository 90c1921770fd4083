#include "loader/probe.h"

#include "base/cache.h"
#include "base/child.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 5 };

// The first letter of a verdict. After IS_FATAL comes the cause.
enum { COPY_LOADS = 'c', ORIGINAL_LOADS = 'o', IS_REFUSED = 'r', IS_FATAL = 'f' };

static char *try_file(const char *file, char if_it_loads) {
    char *program = path_installed("bin/weft"), *verdict;
    child_result child =
        child_run((const char *const[]){program, PROBE_COMMAND, file, NULL}, TIMEOUT_SECONDS * 1000);
    const char *output = child.output ? child.output : "";
    if (child.error || strstr(output, PROBE_REFUSED))
        verdict = text_format("%c", IS_REFUSED);
    else if (strstr(output, PROBE_LOADED))
        verdict = text_format("%c", if_it_loads);
    else if (child.timed_out)
        verdict = text_format("%chas not finished loading after %d seconds", IS_FATAL, TIMEOUT_SECONDS);
    else if (child.signal)
        verdict = text_format("%ccrashes on loading, with SIG%s; is it only half written?", IS_FATAL,
                              sigabbrev_np(child.signal));
    else
        verdict = text_format("%cends the program on loading, with status %d", IS_FATAL, child.status);
    free(child.output);
    free(program);
    return verdict;
}

static void remove_if_outdated(const char *path, void *current) {
    if (!text_equal(path, current) &&
        strncmp(path_name(path), path_name(current), sizeof(fingerprint) - 1) == 0)
        remove(path);
}

static bool make_copy(const char *path, const char *copy) {
    char *folder = path_folder(copy), *bytes = NULL;
    size_t size;
    bool made = file_make_folder(folder) == 0 && file_read(path, SIZE_MAX, &bytes, &size) == 0 &&
                file_write(copy, bytes, size) == 0;
    file_walk(folder, 0, remove_if_outdated, (void *)copy);
    free(bytes);
    free(folder);
    return made;
}

// A library that finds its dependencies relative to its own path loads only from there, so the original is
// tried too.
static char *probe_copy_or_original(const char *path, const char *copy) {
    uint64_t version = file_version(path);
    char *verdict = make_copy(path, copy) ? try_file(copy, COPY_LOADS) : NULL;
    if (verdict && verdict[0] != IS_REFUSED)
        return verdict;
    free(verdict);
    verdict = try_file(path, ORIGINAL_LOADS);
    if (file_version(path) == version)
        return verdict;
    // The copy was taken while a linker was still writing. Loaded in its place, the library would bring weft
    // down when it is next written over.
    free(verdict);
    return text_format("%chas changed while it was being loaded", IS_FATAL);
}

// The cache has one entry for a path. It is valid for one build, and for as long as the copy is untouched.
static char *versions_of(const char *path, const char *copy) {
    return text_format("%" PRIx64 " %" PRIx64 " ", file_version(path), file_version(copy));
}

probe_result probe_library(const char *path) {
    char *real = path_real(path),
         *name = text_format("libraries/%s-%" PRIx64 ".so", fingerprint_of(real, strlen(real)).text,
                             file_version(real));
    char *copy = path_in_user_folder(USER_CACHE, name), *versions = versions_of(real, copy),
         *known = cache_read("probes", real);
    char *verdict = known && text_starts_with(known, versions) ? text_copy(known + strlen(versions)) : NULL;
    if (!verdict) {
        verdict = probe_copy_or_original(real, copy);
        free(versions);
        versions = versions_of(real, copy);
        char *entry = text_format("%s%s", versions, verdict);
        // A refusal is not cached: it may be due to a missing dependency, which can be installed at any time.
        if (verdict[0] != IS_REFUSED)
            cache_write("probes", real, entry);
        free(entry);
    }
    probe_result result = {0};
    if (verdict[0] == IS_FATAL)
        result.error = text_copy(verdict + 1);
    else
        result.file = text_copy(verdict[0] == COPY_LOADS ? copy : real);
    free(verdict);
    free(known);
    free(versions);
    free(copy);
    free(name);
    free(real);
    return result;
}
