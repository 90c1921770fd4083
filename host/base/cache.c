#include "base/cache.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An entry's file holds its text and then the fingerprint of that text, as a checksum.
enum { CHECKSUM_SIZE = sizeof(fingerprint) - 1, MAX_ENTRY_SIZE = 1 << 28 };

fingerprint fingerprint_of(const void *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        if (size - done >= sizeof word)
            memcpy(&word, (const char *)bytes + done, sizeof word);
        else
            memcpy(&word, (const char *)bytes + done, size - done);
        // Each step is invertible, so two inputs that differ in only one word never get the same hash.
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    fingerprint result;
    snprintf(result.text, sizeof result.text, "%016" PRIx64, hash);
    return result;
}

static char *entry_path(const char *folder, const char *key) {
    char *name = text_format("%s/%s", folder, fingerprint_of(key, strlen(key)).text);
    char *path = path_in_user_folder(USER_CACHE, name);
    free(name);
    return path;
}

char *cache_read(const char *folder, const char *key) {
    char *path = entry_path(folder, key), *text;
    size_t size;
    bool is_intact = file_read(path, MAX_ENTRY_SIZE, &text, &size) == 0 && size >= CHECKSUM_SIZE &&
                     text_equal(text + size - CHECKSUM_SIZE, fingerprint_of(text, size - CHECKSUM_SIZE).text);
    free(path);
    if (!is_intact) {
        free(text);
        return NULL;
    }
    text[size - CHECKSUM_SIZE] = '\0';
    return text;
}

void cache_write(const char *folder, const char *key, const char *text) {
    char *path = entry_path(folder, key), *parent = path_folder(path);
    char *entry = text_format("%s%s", text, fingerprint_of(text, strlen(text)).text);
    if (file_make_folder(parent) == 0)
        file_write(path, entry, strlen(entry));
    free(entry);
    free(parent);
    free(path);
}
