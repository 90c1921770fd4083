// The translator of effects, as far as the plain HLSL that it hands to glslang.
//
// It is written as a program that lives for one file: it frees nothing, keeps its state in static variables and
// leaves at an error. So this file stands in for its output and its ending, and cleans up after each input.
#include "fx/translate/effect.h"

#include "base/file.h"
#include "base/path.h"
#include "fuzz.h"
#include "fx/source.h"
#include "fx/translate/glsl.h"
#include "fx/translate/operation.h"
#include "fx/translate/parameter.h"
#include "fx/translate/stage.h"

#include <iconv.h>
#include <sanitizer/allocator_interface.h>
#include <setjmp.h>
#include <uv.h>

static const char input_name[] = "input.fx";
static const uint8_t *input;
static size_t input_size;
static jmp_buf ending;
static bool lacks_function;

// ---- In place of main.c, glsl.c and source.c

void report_line(const cJSON *line) {
    (void)line;
}

void report_end(const cJSON *line) {
    lacks_function = strstr(cJSON_GetObjectItem(line, "error")->valuestring, "unknown function");
    longjmp(ending, 1);
}

const char *glsl_translate(const char *source, const location *locations, location entry) {
    (void)locations, (void)entry;
    return source;
}

// An input can include itself and the standard headers, and no other file of this machine.
fx_source fx_source_read(const char *wanted) {
    fx_source source = {.path = text_copy(wanted), .error = UV_ENOENT};
    if (text_equal(wanted, input_name)) {
        source.text = memcpy(memory_zeroed(input_size + 1, 1), input, input_size);
        source.size = input_size;
    } else if (text_ends_with(wanted, ".fxh")) {
        source.error =
            file_read_text(path_join(HEADERS, path_name(wanted)), SIZE_MAX, &source.text, &source.size);
    }
    return source;
}

// ---- Cleaning up

static _Thread_local bool is_translating;
static void *blocks[1 << 24];
static size_t block_count;

static void note_block(const volatile void *block, size_t size) {
    (void)size;
    if (is_translating) {
        REQUIRE(block_count < COUNT_OF(blocks));
        blocks[block_count++] = (void *)block;
    }
}

static void ignore_block(const volatile void *block) {
    (void)block;
}

// statics.h puts the translator's variables between these, among ASan's guard zones.
extern volatile char statics_start[] __asm__("__start_translator_statics");
extern volatile char statics_end[] __asm__("__stop_translator_statics");

__attribute__((no_sanitize("address", "undefined", "coverage"))) static void clean_up(void) {
    while (block_count > 0)
        if (__sanitizer_get_ownership(blocks[--block_count]))
            free(blocks[block_count]);
    for (volatile char *byte = statics_start; byte != statics_end; byte++)
        *byte = 0;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    // libc keeps memory from the first use of each encoding, which must not be taken for the translator's.
    static const char *const encodings[] = {"UTF-8", "WINDOWS-1252", "ISO-8859-1"};
    static volatile iconv_t converters[COUNT_OF(encodings)];
    for (size_t i = 0; i < COUNT_OF(converters); i++)
        converters[i] = iconv_open("UTF-8", encodings[i]);
    REQUIRE(__sanitizer_install_malloc_and_free_hooks(note_block, ignore_block));
    return 0;
}

static void translate(bool with_prelude) {
    is_translating = true;
    lacks_function = false;
    if (!setjmp(ending)) {
        cJSON *json = effect_translate(input_name, with_prelude ? prelude() : "");
        stages_encode();
        parameters_encode(json);
    }
    is_translating = false;
    clean_up();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input = data;
    input_size = size;
    // The prelude takes ten times as long as most inputs, and few get to a call of its functions.
    translate(false);
    if (lacks_function)
        translate(true);
    return 0;
}
