// Reading and writing whole files. An `int` result is 0, or a libuv error for uv_strerror. Any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Reads a file of at most `limit` bytes (else UV_EFBIG) and adds a zero byte. The caller frees `*bytes`.
int file_read(const char *path, size_t limit, char **bytes, size_t *size);
// The same for a text file that a user has saved: gives UTF-8 with no byte-order mark. A file with a mark is
// UTF-8 or UTF-16, as that says; one without is UTF-8 if it is valid as such, and otherwise Windows-1252.
// Broken UTF-16 is UV_EILSEQ. In the others, a byte that means nothing becomes U+FFFD.
int file_read_text(const char *path, size_t limit, char **text, size_t *size);

// Replaces the file atomically: after a crash, either the old file or the new one is there, complete. Keeps
// permissions and symbolic links.
int file_write(const char *path, const void *bytes, size_t size);
// The same, with contents that another program has written to `temporary`. That file must be in the same
// folder, and is gone afterwards. `path` must not be a symbolic link.
int file_replace(const char *path, const char *temporary);
// Gives 0 if the path does not exist, or is a regular file that the user may write.
int file_may_replace(const char *path);
void file_remove(const char *path);

// A number that changes whenever the file does; 0 if there is none.
uint64_t file_version(const char *path);
bool file_exists(const char *path);
bool file_is_folder(const char *path);
// Makes a folder and those above it.
int file_make_folder(const char *path);

// Visits the files in a folder in the order of their names, then those of its folders down to `depth` levels
// below it. Skips hidden entries.
void file_walk(const char *folder, int depth, void (*visit)(const char *path, void *context), void *context);
