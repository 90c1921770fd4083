// Recovery journals, replayed over a patch that they may or may not have been made on.
#include "patch/journal.h"

#include "base/file.h"
#include "base/path.h"
#include "patch/history.h"
#include "saving.h"

static const char patch_text[] = "{\"weft\": 1, \"nodes\": {\"a\": {\"type\": \"T\", \"pins\": {\"k\": 1}}}}";
static const char *const patch_paths[] = {NULL, SCRATCH "/patch.json"};
static char *journal_paths[2];

static patch *start_patch(void) {
    return patch_parse(patch_text, strlen(patch_text), "patch", &(problem *){NULL});
}

static void remove_file(const char *path, void *last_path) {
    free(*(char **)last_path);
    *(char **)last_path = text_copy(path);
    remove(path);
}

// Learns what each patch's journal is called, by leaving one behind.
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    setenv("XDG_STATE_HOME", SCRATCH, true);
    char *folder = path_in_user_folder(USER_STATE, "recovery");
    file_walk(folder, 0, remove_file, &journal_paths[0]); // of a run that crashed
    for (size_t i = 0; i < 2; i++) {
        patch *edited = start_patch();
        journal *journal = journal_open(edited, patch_paths[i], &(journal_recovery){0});
        patch_set(edited, (patch_place){PATCH_NODE, "a"}, NULL);
        journal_close(journal);
        patch_free(edited);
        file_walk(folder, 0, remove_file, &journal_paths[i]);
        REQUIRE(journal_paths[i]);
    }
    free(folder);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < 2; i++) {
        fuzz_write(journal_paths[i], data, size);
        patch *recovered = start_patch(), *original = start_patch();
        history *history = history_new(recovered);
        journal *journal = journal_open(recovered, patch_paths[i], &(journal_recovery){0});
        require_faithful_saving(recovered);
        history_undo(history);
        REQUIRE(json_equal(patch_json(recovered), patch_json(original)));
        journal_clear(journal, patch_paths[i]);
        journal_close(journal);
        history_free(history);
        patch_free(original);
        patch_free(recovered);
    }
    return 0;
}
