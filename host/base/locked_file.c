#include "base/locked_file.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/file.h>
#include <uv.h>

struct locked_file {
    char *path;
    uv_file descriptor;
    bool unsynced, has_thread;
    uv_thread_t thread;
    atomic_bool syncing;
    int sync_result; // the thread's, until it is joined
};

static int lock(uv_file descriptor) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK ? UV_EBUSY : uv_translate_sys_error(errno);
    // Its last holder may have removed the file since it was opened here.
    uv_fs_t request;
    int result = uv_fs_fstat(NULL, &request, descriptor, NULL);
    bool removed = result == 0 && request.statbuf.st_nlink == 0;
    uv_fs_req_cleanup(&request);
    return removed ? UV_ENOENT : result;
}

int locked_file_open(const char *path, bool create, locked_file **file) {
    *file = NULL;
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | (create ? UV_FS_O_CREAT | UV_FS_O_EXCL : 0);
    uv_file descriptor = uv_fs_open(NULL, &request, path, flags, 0600, NULL);
    uv_fs_req_cleanup(&request);
    if (descriptor < 0)
        return descriptor;
    locked_file *opened = NEW(locked_file);
    opened->path = text_copy(path);
    opened->descriptor = descriptor;
    int result = lock(descriptor);
    if (result == 0)
        *file = opened;
    else if (create)
        locked_file_remove(opened);
    else
        locked_file_close(opened);
    return result;
}

int locked_file_write(locked_file *file, size_t offset, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init((char *)bytes + done, MIN(size - done, 1U << 30));
        int count = uv_fs_write(NULL, &request, file->descriptor, &rest, 1, (int64_t)(offset + done), NULL);
        uv_fs_req_cleanup(&request);
        if (count < 0)
            return count;
        done += count;
        file->unsynced = true;
    }
    return 0;
}

static void sync_to_disk(void *context) {
    locked_file *file = context;
    uv_fs_t request;
    file->sync_result = uv_fs_fsync(NULL, &request, file->descriptor, NULL);
    uv_fs_req_cleanup(&request);
    atomic_store(&file->syncing, false);
}

static int finish_sync(locked_file *file) {
    if (!file->has_thread)
        return 0;
    uv_thread_join(&file->thread);
    file->has_thread = false;
    return file->sync_result;
}

int locked_file_sync(locked_file *file) {
    if (atomic_load(&file->syncing))
        return 0;
    int result = finish_sync(file);
    if (result < 0 || !file->unsynced)
        return result;
    atomic_store(&file->syncing, true);
    result = uv_thread_create(&file->thread, sync_to_disk, file);
    file->has_thread = result == 0;
    file->unsynced = result < 0;
    if (result < 0)
        atomic_store(&file->syncing, false);
    return result;
}

void locked_file_close(locked_file *file) {
    if (!file)
        return;
    finish_sync(file);
    uv_fs_t request;
    uv_fs_close(NULL, &request, file->descriptor, NULL);
    uv_fs_req_cleanup(&request);
    free(file->path);
    free(file);
}

void locked_file_remove(locked_file *file) {
    if (!file)
        return;
    file_remove(file->path);
    locked_file_close(file);
}
