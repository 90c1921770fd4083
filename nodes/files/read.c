// Listing folders and reading files.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): asks for FNM_CASEFOLD
#include "common/raw.h"
#include "files/job.h"

#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>
#include <uv.h>

#define REFRESH_PIN(name) \
    { name, "Looks again. It also does whenever another input changes.", .flags = WEFT_BANG | WEFT_WHOLE }

enum { MASK, DIRECTORY, RECURSIVE, HIDDEN };
enum { MAX_ENTRIES = 1 << 20 };

// The S_IFMT bits of the file's mode, or libuv's error, which is negative.
static int file_type(const char *path, bool follows_links, size_t *size) {
    uv_fs_t call;
    int error = follows_links ? uv_fs_stat(NULL, &call, path, NULL) : uv_fs_lstat(NULL, &call, path, NULL);
    *size = error ? 0 : call.statbuf.st_size;
    int kind = error ? error : (int)(call.statbuf.st_mode & S_IFMT);
    uv_fs_req_cleanup(&call);
    return kind;
}

static void prepare_folder_request(weft_node *node, size_t slice, request *request) {
    const char *folder = WEFT_AT(char *, weft->input(node, DIRECTORY), slice);
    request->path = weft->locate(node, *folder ? folder : ".");
    request->mask = weft->retain(WEFT_AT(char *, weft->input(node, MASK), slice));
    request->is_recursive = weft_is_on(WEFT_AT(double, weft->input(node, RECURSIVE), slice));
    request->shows_hidden = weft_is_on(WEFT_AT(double, weft->input(node, HIDDEN), slice));
}

static bool matches_mask(const char *name, const char *mask) {
    return !*mask || strcmp(mask, "*.*") == 0 || fnmatch(mask, name, FNM_CASEFOLD) == 0;
}

// Links to folders are not followed, as they may lead in circles. Gives libuv's error.
static int list_files(request *request, const char *folder, size_t *seen) {
    uv_fs_t call;
    uv_dirent_t entry;
    int count = uv_fs_scandir(NULL, &call, folder, 0, NULL);
    while (count > 0 && !request->error && uv_fs_scandir_next(&call, &entry) == 0) {
        if (++*seen > MAX_ENTRIES)
            request->error = UV_E2BIG;
        if (entry.name[0] == '.' && !request->shows_hidden)
            continue;
        const char *path =
            weft->string("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", entry.name);
        size_t size;
        if (request->is_recursive && file_type(path, false, &size) == S_IFDIR)
            list_files(request, path, seen);
        else if (matches_mask(entry.name, request->mask) && file_type(path, true, &size) == S_IFREG)
            add_result(request, weft->retain(path));
        weft->release(path);
    }
    uv_fs_req_cleanup(&call);
    return MIN(count, 0);
}

// Lists absolute paths, as a node in another patch would resolve a relative one against that patch's folder.
static void list_folder(request *request) {
    uv_fs_t call;
    int error = uv_fs_realpath(NULL, &call, request->path, NULL);
    if (!error)
        error = list_files(request, call.ptr, &(size_t){0});
    if (error &&
        error != UV_ENOENT) // a missing folder is empty: patches list folders that only some machines have
        request->error = error;
    uv_fs_req_cleanup(&call);
}

static void put_listing(weft_node *node, output_builder *out) {
    const request *request;
    for (size_t slice = 0; (request = finished_request(node, slice)); slice++) {
        for (size_t i = 0; i < request->result_count; i++) {
            put_valid_utf8(&out[0], request->results[i]);
            put_valid_utf8(&out[1], strrchr(request->results[i], '/') + 1);
        }
        put_value(&out[2], (double)request->result_count);
    }
}

const weft_node_type dir_type = {
    .name = "Dir (File)",
    .help = "Lists the files in a folder, in the order of their names. A folder that is not there has none.",
    .inputs =
        WEFT_PINS({"Mask", "Which names, such as *.png. A ? is any one character.", WEFT_STRING, "*.*"},
                  {"Directory", "The folder, from the patch's own.", WEFT_STRING},
                  {"Include Subdirectories", "Looks into the folders within it too.", .flags = WEFT_TOGGLE},
                  {"Include Hidden", "Lists names that start with a dot too.", .flags = WEFT_TOGGLE},
                  REFRESH_PIN("Update")),
    .outputs = WEFT_PINS({"Filenames", "The whole path of each file.", WEFT_STRING},
                         {"Short Filenames", "The name of each file.", WEFT_STRING},
                         {"File Count", "How many files each folder has.", .flags = WEFT_INTEGER}),
    JOB(put_listing, prepare_folder_request, list_folder),
};

static void prepare_file_request(weft_node *node, size_t slice, request *request) {
    const char *name = WEFT_AT(char *, weft->input(node, 0), slice);
    request->path = *name ? weft->locate(node, name) : NULL;
}

// Only plain files: a pipe or a device might never end.
static bool is_readable(request *request, size_t *size) {
    int kind = file_type(request->path, true, size);
    if (kind < 0)
        request->error = kind;
    else if (kind != S_IFREG)
        request->error = UV_EFTYPE;
    else if (*size > MAX_STRING_SIZE)
        request->error = UV_EFBIG;
    return !request->error;
}

static void read_text(request *request) {
    if (!is_readable(request, &(size_t){0}))
        return;
    const char *content = weft->read_text(request->path, MAX_STRING_SIZE, &request->cause);
    if (content)
        add_result(request, content);
    else
        request->error = UV_EIO;
}

static void read_bytes(request *request) {
    size_t size;
    if (!is_readable(request, &size))
        return;
    FILE *file = fopen(request->path, "rb");
    if (!file) {
        request->error = uv_translate_sys_error(errno);
        return;
    }
    raw *content = raw_new(size);
    if (content)
        content->length = fread(content->bytes, 1, size, file);
    request->error = ferror(file) ? UV_EIO : 0;
    fclose(file);
    add_result(request, content);
}

static void put_contents(weft_node *node, output_builder *out,
                         void (*put)(output_builder *out, const void *content)) {
    const request *request;
    for (size_t slice = 0; (request = finished_request(node, slice)); slice++) {
        put(&out[0], request->result_count ? request->results[0] : NULL);
        put_value(&out[1], request->path && !request->error);
        put_value(&out[2], request->error != 0);
        put_valid_utf8(&out[3], request->error ? error_message(request) : "");
    }
}

static void put_as_string(output_builder *out, const void *content) {
    put_object(out, content ? weft->retain(content) : weft->string("%s", ""));
}

static void put_as_bytes(output_builder *out, const void *content) {
    put_object(out, content ? weft->retain(content) : raw_new(0));
}

static void put_strings(weft_node *node, output_builder *out) {
    put_contents(node, out, put_as_string);
}

static void put_bytes(weft_node *node, output_builder *out) {
    put_contents(node, out, put_as_bytes);
}

#define READER(content_type, put, read) \
    .inputs = WEFT_PINS( \
        {"Filename", "From the patch's folder. At most 64 MiB.", WEFT_STRING, .flags = WEFT_FILENAME}, \
        REFRESH_PIN("Read")), \
    .outputs = WEFT_PINS({"Content", "What the file holds.", content_type}, \
                         {"Success", "On once it has been read.", .flags = WEFT_TOGGLE}, \
                         {"Error", "On if it could not be read.", .flags = WEFT_TOGGLE}, \
                         {"Error Message", "Why not.", WEFT_STRING}), \
    JOB(put, prepare_file_request, read)

const weft_node_type string_reader_type = {
    .name = "Reader (String)",
    .help = "Reads a text file saved as UTF-8, UTF-16 or Windows-1252.",
    READER(WEFT_STRING, put_strings, read_text),
};

const weft_node_type raw_reader_type = {
    .name = "Reader (Raw)",
    .help = "Reads a file as bytes.",
    READER(RAW, put_bytes, read_bytes),
};
