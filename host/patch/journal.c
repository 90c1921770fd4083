// A journal is lines of JSON. The first is the patch before any edit, and each other is one edit:
// ["pin", "id", "key", value], without the value for a removal.
#include "patch/journal.h"

#include "base/array.h"
#include "base/file.h"
#include "base/locked_file.h"
#include "base/path.h"
#include "patch/json.h"
#include "patch/json_tree.h"

#include <inttypes.h>
#include <string.h>
#include <uv.h>

static const char *const PART_NAMES[] = {
    [PATCH_NODE] = "node", [PATCH_KEY] = "key", [PATCH_PIN] = "pin", [PATCH_LINK] = "link"};

struct journal {
    patch *patch;
    bool is_untitled;
    char *prefix;      // of the paths of all journals for this patch
    locked_file *file; // NULL until there is an edit to write
    size_t written;
    builder pending;
    bool edited;
};

static void print_first_line(builder *out, const patch *patch) {
    json_print_sorted(out, patch_json(patch));
    builder_add(out, "\n");
}

static void print_name(builder *out, const char *name) {
    builder_add(out, ", ");
    if (name)
        json_print_string(out, name);
    else
        builder_add(out, "null");
}

static void record(void *context, patch_place place, const cJSON *before, const cJSON *after) {
    (void)before;
    journal *journal = context;
    builder *out = &journal->pending;
    builder_add(out, "[");
    json_print_string(out, PART_NAMES[place.part]);
    print_name(out, place.id);
    print_name(out, place.key);
    if (after) {
        builder_add(out, ", ");
        json_print(out, after);
    }
    builder_add(out, "]\n");
    journal->edited = true;
}

static bool read_place(const cJSON *edit, patch_place *place) {
    place->id = cJSON_GetStringValue(cJSON_GetArrayItem(edit, 1));
    place->key = cJSON_GetStringValue(cJSON_GetArrayItem(edit, 2));
    for (place->part = PATCH_NODE; place->part <= PATCH_LINK; place->part++)
        if (text_equal(PART_NAMES[place->part], cJSON_GetStringValue(cJSON_GetArrayItem(edit, 0))))
            return true;
    return false;
}

// `original` is the patch that the edit was made on, if `target` differs from that. It supplies missing nodes.
static bool replay_edit(patch *target, patch *original, const cJSON *edit) {
    patch_place place;
    if (!read_place(edit, &place))
        return false;
    const cJSON *value = cJSON_GetArrayItem(edit, 3);
    if (original) {
        patch_set(original, place, cJSON_Duplicate(value, true));
        if (!patch_find(target, place.id) && patch_find(original, place.id)) {
            value = patch_find(original, place.id);
            place = (patch_place){PATCH_NODE, place.id, NULL};
        }
    }
    return patch_set(target, place, cJSON_Duplicate(value, true));
}

// Takes whole lines only. An edit holds the whole of its value, so a damaged one does no harm to the rest.
static journal_recovery replay(patch *target, bool is_untitled, const builder *first_line, const char *text,
                               size_t length) {
    const char *end = text + length, *edits = (const char *)memchr(text, '\n', length) + 1;
    journal_recovery recovery = {.file_changed = !text_starts_with(text, first_line->text)};
    problem *ignored = NULL;
    patch *original = recovery.file_changed ? patch_parse(text, edits - text, "journal", &ignored) : NULL;
    if (original && is_untitled) { // there is no file whose changes would have to be kept
        patch_assign(target, original);
        recovery.file_changed = false;
    }
    for (const char *line = edits, *next; line < end; line = next) {
        next = (const char *)memchr(line, '\n', end - line) + 1;
        cJSON *edit = json_parse(line, next - line, "journal", &ignored);
        recovery.edits += replay_edit(target, original, edit);
        cJSON_Delete(edit);
        problems_free(&ignored);
    }
    problems_free(&ignored);
    patch_free(original);
    return recovery;
}

static bool differs_from(const patch *patch, const builder *first_line) {
    builder now = {0};
    print_first_line(&now, patch);
    bool differs = !text_equal(now.text, first_line->text);
    free(now.text);
    return differs;
}

// Replays a journal that no other editor has locked, and goes on writing to it. Removes it if it changes
// nothing.
static journal_recovery recover(journal *journal, const char *path) {
    journal_recovery recovery = {0};
    locked_file *file;
    char *text;
    size_t length;
    if (locked_file_open(path, false, &file) < 0 || file_read(path, SIZE_MAX, &text, &length) < 0) {
        locked_file_close(file);
        return recovery;
    }
    // New edits overwrite an incomplete last line. Any rest of that line has no newline, so it is ignored
    // again.
    while (length > 0 && text[length - 1] != '\n')
        length--;
    if (length > 0)
        recovery = replay(journal->patch, journal->is_untitled, &journal->pending, text, length);
    free(text);
    if (!differs_from(journal->patch, &journal->pending)) {
        locked_file_remove(file);
        return (journal_recovery){0};
    }
    free(builder_take(&journal->pending));
    journal->file = file;
    journal->written = length;
    journal->edited = true;
    return recovery;
}

static void collect(const char *path, void *paths) {
    arrput(*(char ***)paths, text_copy(path));
}

static journal_recovery recover_newest(journal *journal) {
    char **paths = NULL, *folder = path_folder(journal->prefix);
    file_walk(folder, 0, collect, &paths);
    journal_recovery recovery = {0};
    for (size_t i = arrlenu(paths); i-- > 0;) {
        if (!journal->file && text_starts_with(paths[i], journal->prefix))
            recovery = recover(journal, paths[i]);
        free(paths[i]);
    }
    arrfree(paths);
    free(folder);
    return recovery;
}

static char *prefix_for(const char *path) {
    char *real = path ? path_real(path) : NULL;
    char *name =
        real ? text_format("recovery/%016" PRIx64 "-", text_hash(real)) : text_copy("recovery/untitled-");
    char *prefix = path_in_user_folder(USER_STATE, name);
    free(name);
    free(real);
    return prefix;
}

void journal_clear(journal *journal, const char *path) {
    locked_file_remove(journal->file);
    free(journal->pending.text);
    free(journal->prefix);
    *journal = (struct journal){.patch = journal->patch, .is_untitled = !path, .prefix = prefix_for(path)};
    print_first_line(&journal->pending, journal->patch);
}

journal *journal_open(patch *patch, const char *path, journal_recovery *recovery) {
    journal *opened = NEW(journal);
    opened->patch = patch;
    journal_clear(opened, path);
    *recovery = recover_newest(opened);
    patch_listen(patch, record, opened);
    return opened;
}

// The time in its name sorts a patch's journals by age.
static int create_file(journal *journal) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    char *path = text_format("%s%012" PRId64 "%06d-%d.journal", journal->prefix, now.tv_sec, now.tv_usec,
                             uv_os_getpid());
    char *folder = path_folder(path);
    int result = file_make_folder(folder);
    if (result == 0)
        result = locked_file_open(path, true, &journal->file);
    free(folder);
    free(path);
    return result;
}

int journal_flush(journal *journal) {
    if (!journal->edited)
        return 0;
    int result = journal->file ? 0 : create_file(journal);
    // After a failure, the next call writes the same bytes to the same offset.
    if (result == 0)
        result =
            locked_file_write(journal->file, journal->written, journal->pending.text, journal->pending.length);
    if (result < 0)
        return result;
    journal->written += journal->pending.length;
    free(builder_take(&journal->pending));
    return locked_file_sync(journal->file);
}

void journal_close(journal *journal) {
    if (!journal)
        return;
    patch_unlisten(journal->patch, record, journal);
    journal_flush(journal);
    locked_file_close(journal->file);
    free(journal->pending.text);
    free(journal->prefix);
    free(journal);
}
