// Results kept on disk between runs, in the user's cache folder. Losing one only costs time. Any thread.
#pragma once

#include <stddef.h>

typedef struct fingerprint {
    char text[17];
} fingerprint;

// A 64-bit hash in hexadecimal. It detects changes, but is not cryptographic.
fingerprint fingerprint_of(const void *bytes, size_t size);

// The text that was last stored under the key, for the caller to free; NULL if it is missing or damaged.
char *cache_read(const char *folder, const char *key);
// Does nothing if the cache cannot be written.
void cache_write(const char *folder, const char *key, const char *text);
