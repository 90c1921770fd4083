// A file that one writer at a time holds, by a lock that ends with its process. An `int` result is 0, or a
// libuv error for uv_strerror.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct held_file held_file;

// Takes a file that exists or, with `create`, makes a new one that only the user can read. UV_EBUSY if it is
// held already.
int held_file_open(const char *path, bool create, held_file **file);
// Once this returns, the bytes outlive the process.
int held_file_write(held_file *file, size_t offset, const char *bytes, size_t size);
// Starts an fsync on another thread, unless one is still running. Never waits, so a failure comes back from a
// later call.
int held_file_sync(held_file *file);
// Both release the lock and free `file`, which may be NULL.
void held_file_close(held_file *file);
void held_file_remove(held_file *file);
