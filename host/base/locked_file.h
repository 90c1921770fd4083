// A file that only one writer can have open, by a lock that ends with its process. An `int` result is 0, or a
// libuv error for uv_strerror.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct locked_file locked_file;

// Takes a file that exists or, with `create`, makes a new one that only the user can read. UV_EBUSY if it is
// locked already.
int locked_file_open(const char *path, bool create, locked_file **file);
// Once this returns, the bytes outlive the process.
int locked_file_write(locked_file *file, size_t offset, const char *bytes, size_t size);
// Starts an fsync on another thread, unless one is still running. Never waits, so a failure comes back from a
// later call.
int locked_file_sync(locked_file *file);
// Both release the lock and free `file`, which may be NULL.
void locked_file_close(locked_file *file);
void locked_file_remove(locked_file *file);
