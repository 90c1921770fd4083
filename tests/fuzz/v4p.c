// vvvv's patch files: reading them, and converting them with the standard nodes and the mapping table.
#include "abi/host.h"
#include "saving.h"
#include "vvvv/import.h"

static catalog *standard;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    setenv("XDG_DATA_HOME", SCRATCH, true);
    setenv("XDG_CACHE_HOME", SCRATCH, true);
    problem *problems = NULL;
    standard = host_open(NULL, NULL, &problems);
    REQUIRE(!problems && catalog_plugin_type(standard, "IOBox (Value)"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char path[] = SCRATCH "/self.v4p"; // by this name, an input is its own subpatch
    fuzz_write(path, data, size);
    problem *problems = NULL;
    patch *converted = import_v4p(standard, path, &problems);
    REQUIRE(!converted != !problems);
    if (converted)
        require_faithful_saving(converted);
    problems_free(&problems);
    patch_free(converted);
    return 0;
}
