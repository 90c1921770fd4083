#include "base/file.h"

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"

#include <iconv.h>
#include <stdatomic.h>
#include <string.h>
#include <uv.h>

// Ends a request that ran without a loop, and passes its result on.
static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

static int status_of(const char *path, uv_stat_t *status) {
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    *status = request.statbuf;
    return finish(&request, result);
}

static int read_to_end(uv_file file, size_t expected, size_t limit, char **bytes, size_t *size) {
    // A pipe has no size to go by, so the buffer may have to grow.
    for (size_t capacity = 0;;) {
        if (*size == capacity) {
            capacity = MAX(2 * capacity, expected + 4096);
            char *grown = realloc(*bytes, capacity + 1);
            if (!grown)
                return UV_ENOMEM;
            *bytes = grown;
        }
        uv_fs_t request;
        uv_buf_t room = uv_buf_init(*bytes + *size, MIN(capacity - *size, 1U << 30));
        int count = finish(&request, uv_fs_read(NULL, &request, file, &room, 1, -1, NULL));
        if (count <= 0) {
            (*bytes)[*size] = '\0';
            return count;
        }
        *size += count;
        if (*size > limit)
            return UV_EFBIG;
    }
}

int file_read(const char *path, size_t limit, char **bytes, size_t *size) {
    *bytes = NULL;
    *size = 0;
    uv_stat_t status;
    int result = status_of(path, &status);
    if (result < 0 || status.st_size > limit)
        return result < 0 ? result : UV_EFBIG;
    uv_fs_t request;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
    if (file < 0)
        return file;
    result = read_to_end(file, status.st_size, limit, bytes, size);
    finish(&request, uv_fs_close(NULL, &request, file, NULL));
    if (result < 0) {
        free(*bytes);
        *bytes = NULL;
        *size = 0;
    }
    return result;
}

// Converts the text to UTF-8, leaving out its first `skipped` bytes. A byte that is invalid in the encoding
// becomes U+FFFD, or with `is_strict` is an error.
static int convert(const char *encoding, bool is_strict, size_t skipped, char **text, size_t *size) {
    static const char replacement[] = "\xEF\xBF\xBD";
    size_t left = *size - skipped, room = 3 * left;
    char *converted = memory_try(room + 1), *from = *text + skipped, *to = converted;
    iconv_t converter = iconv_open("UTF-8", encoding);
    bool is_open = (intptr_t)converter != -1;
    int result = 0;
    if (!is_open)
        result = UV_ENOTSUP;
    else if (!converted)
        result = UV_ENOMEM;
    while (result == 0 && iconv(converter, &from, &left, &to, &room) == (size_t)-1) {
        if (is_strict) {
            result = UV_EILSEQ;
        } else {
            to = stpcpy(to, replacement);
            room -= strlen(replacement);
            from++;
            left--;
        }
    }
    if (is_open)
        iconv_close(converter);
    free(*text);
    if (result < 0) {
        free(converted);
        *text = NULL;
        *size = 0;
        return result;
    }
    *to = '\0';
    *text = converted;
    *size = (size_t)(to - converted);
    return 0;
}

int file_read_text(const char *path, size_t limit, char **text, size_t *size) {
    static const char utf8_bom[] = "\xEF\xBB\xBF";
    int result = file_read(path, limit, text, size);
    if (result < 0)
        return result;
    if (text_starts_with(*text, "\xFF\xFE") || text_starts_with(*text, "\xFE\xFF"))
        return convert("UTF-16", true, 0, text, size);
    if (text_starts_with(*text, utf8_bom))
        return convert("UTF-8", false, strlen(utf8_bom), text, size);
    return text_is_utf8(*text) ? 0 : convert("WINDOWS-1252", false, 0, text, size);
}

// If `original` is given, the file gets its owner and permissions.
static int write_bytes(const char *path, int flags, const uv_stat_t *original, const char *bytes, size_t size) {
    uv_fs_t request;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_WRONLY | flags, 0666, NULL));
    if (file < 0)
        return file;
    int result = 0;
    if (original) { // failures here lose no data, so they are ignored
        finish(&request, uv_fs_fchown(NULL, &request, file, (uv_uid_t)-1, original->st_gid, NULL));
        finish(&request, uv_fs_fchown(NULL, &request, file, original->st_uid, (uv_gid_t)-1, NULL));
        finish(&request, uv_fs_fchmod(NULL, &request, file, original->st_mode & 07777, NULL));
    }
    for (size_t done = 0; done < size && result >= 0; done += result) {
        uv_buf_t rest = uv_buf_init((char *)bytes + done, MIN(size - done, 1U << 30));
        result = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
    }
    if (result >= 0 && (flags & UV_FS_O_CREAT))
        result = finish(&request, uv_fs_fsync(NULL, &request, file, NULL));
    int closed = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return result < 0 ? result : closed;
}

// Makes a rename outlast a power cut, where the file system can.
static void sync_folder(const char *path) {
    uv_fs_t request;
    uv_file folder = finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
    if (folder < 0)
        return;
    finish(&request, uv_fs_fsync(NULL, &request, folder, NULL));
    finish(&request, uv_fs_close(NULL, &request, folder, NULL));
}

// Writes the bytes to the temporary file and renames that to the target. On failure, removes the temporary
// file.
static int replace(const char *target, const char *temporary, int flags, const void *bytes, size_t size) {
    uv_fs_t request;
    uv_stat_t old;
    bool exists = status_of(target, &old) == 0;
    int result = file_may_replace(target);
    if (result == 0)
        result = write_bytes(temporary, UV_FS_O_CREAT | flags, exists ? &old : NULL, bytes, size);
    if (result == 0)
        result = finish(&request, uv_fs_rename(NULL, &request, temporary, target, NULL));
    char *folder = path_folder(target);
    if (result < 0)
        file_remove(temporary);
    else
        sync_folder(folder);
    free(folder);
    return result;
}

int file_may_replace(const char *path) {
    uv_fs_t request;
    uv_stat_t old;
    if (status_of(path, &old) != 0)
        return 0;
    if (!S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? UV_EISDIR : UV_ESPIPE;
    return finish(&request, uv_fs_access(NULL, &request, path, W_OK, NULL));
}

int file_replace(const char *path, const char *temporary) {
    return replace(path, temporary, 0, NULL, 0);
}

int file_write(const char *path, const void *bytes, size_t size) {
    if (file_may_replace(path) == UV_ESPIPE) // a pipe or a device
        return write_bytes(path, 0, NULL, bytes, size);
    static atomic_uint serial;
    char *target = path_real(path), *folder = path_folder(target);
    char *temporary = text_format("%s/.weft-%d-%u.tmp", folder, uv_os_getpid(), atomic_fetch_add(&serial, 1));
    int result = replace(target, temporary, UV_FS_O_TRUNC, bytes, size);
    free(temporary);
    free(folder);
    free(target);
    return result;
}

void file_remove(const char *path) {
    uv_fs_t request;
    finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

uint64_t file_version(const char *path) {
    uv_stat_t status;
    if (status_of(path, &status) != 0)
        return 0;
    const uint64_t fields[] = {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                               status.st_ctim.tv_nsec};
    uint64_t version = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        version = (version ^ version >> 29 ^ fields[i]) * 0x9E3779B97F4A7C15U;
    return version | 1;
}

bool file_exists(const char *path) {
    uv_stat_t status;
    return status_of(path, &status) == 0;
}

bool file_is_folder(const char *path) {
    uv_stat_t status;
    return status_of(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int file_make_folder(const char *path) {
    if (file_is_folder(path))
        return 0;
    char *parent = path_folder(path);
    int result = text_equal(parent, path) ? 0 : file_make_folder(parent);
    free(parent);
    uv_fs_t request;
    if (result == 0)
        result = finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
    return result == UV_EEXIST && file_is_folder(path) ? 0 : result;
}

// A link to a folder's own ancestor would be followed until the depth runs out.
static bool links_to_ancestor(const char *link, const char *folder) {
    char *real = path_real(link), *parent = path_real(folder);
    bool is_ancestor = path_is_within(parent, real);
    free(parent);
    free(real);
    return is_ancestor;
}

void file_walk(const char *folder, int depth, void (*visit)(const char *path, void *context), void *context) {
    char **folders = NULL;
    uv_fs_t request;
    uv_dirent_t entry;
    bool readable = uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0;
    while (readable && uv_fs_scandir_next(&request, &entry) == 0) {
        if (entry.name[0] == '.')
            continue;
        char *path = text_format("%s/%s", folder, entry.name);
        bool is_plain_folder = entry.type == UV_DIRENT_DIR;
        if (!is_plain_folder && (entry.type == UV_DIRENT_FILE || !file_is_folder(path)))
            visit(path, context);
        else if (depth > 0 && (is_plain_folder || !links_to_ancestor(path, folder)))
            arrput(folders, text_copy(path));
        free(path);
    }
    uv_fs_req_cleanup(&request);
    EACH (inner, folders) {
        file_walk(*inner, depth - 1, visit, context);
        free(*inner);
    }
    arrfree(folders);
}
