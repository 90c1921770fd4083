#include "loader/scaffold.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { MAX_NAME_LENGTH = 48 };

// Copies one of weft's own files, with each `words[i][0]` in it replaced by `words[i][1]`.
static char *write_copy(const char *installed, const char *path, const char *const (*words)[2],
                        size_t word_count) {
    char *original = path_installed(installed), *folder = path_folder(path), *text;
    size_t size;
    int result = file_read(original, SIZE_MAX, &text, &size);
    char *cause = result < 0 ? text_format("%s: %s", original, uv_strerror(result)) : NULL;
    builder copy = {0};
    for (const char *rest = text; rest && *rest;) {
        size_t word = 0;
        while (word < word_count && !text_starts_with(rest, words[word][0]))
            word++;
        builder_add_bytes(&copy, word < word_count ? words[word][1] : rest,
                          word < word_count ? strlen(words[word][1]) : 1);
        rest += word < word_count ? strlen(words[word][0]) : 1;
    }
    if (!cause &&
        ((result = file_make_folder(folder)) < 0 || (result = file_write(path, copy.text, copy.length)) < 0))
        cause = text_format("%s: cannot be written: %s", path, uv_strerror(result));
    free(copy.text);
    free(text);
    free(folder);
    free(original);
    return cause;
}

static char *refuse_existing(const char *path) {
    return file_exists(path) ? text_format("%s: is already there, and is left as it is", path) : NULL;
}

char *scaffold_effect(const char *path) {
    if (!text_ends_with(path, ".fx"))
        return text_format("%s: an effect's name ends in .fx", path);
    static const char *const words[][2] = {{" Copy it to start an effect of your own.", ""}};
    char *cause = refuse_existing(path);
    return cause ? cause : write_copy("share/weft/shaders/Template.fx", path, words, 1);
}

// Only ASCII letters and digits get into the C and the CMake: "my wave-2" gives "my_wave_2" and "MyWave2".
static void derive_names(const char *folder, char *lower, char *title) {
    char *real = path_real(folder);
    size_t length = 0, title_length = 0;
    for (const char *letter = path_name(real); *letter && length < MAX_NAME_LENGTH; letter++) {
        if (!isalnum((unsigned char)*letter))
            continue;
        bool starts_word = length == 0 || !isalnum((unsigned char)letter[-1]);
        if (starts_word && length > 0)
            lower[length++] = '_';
        lower[length++] = (char)tolower(*letter);
        title[title_length++] = (char)(starts_word ? toupper(*letter) : *letter);
    }
    if (length == 0) {
        memcpy(lower, "mine", sizeof "mine");
        memcpy(title, "Mine", sizeof "Mine");
    }
    free(real);
}

char *scaffold_plugin(const char *folder, plugin_names *names) {
    char lower[MAX_NAME_LENGTH + 2] = "", title[MAX_NAME_LENGTH + 2] = "";
    derive_names(folder, lower, title);
    snprintf(names->source, sizeof names->source, "%s.c", lower);
    snprintf(names->type, sizeof names->type, "%s (Custom)", title);
    const char *const words[][2] = {{"starter", lower}, {"Starter", title}};
    char *source = path_join(folder, names->source), *lists = path_join(folder, "CMakeLists.txt");
    char *cause = refuse_existing(source);
    cause = cause ? cause : refuse_existing(lists);
    cause = cause ? cause : write_copy("share/weft/scaffold/starter.c", source, words, 2);
    cause = cause ? cause : write_copy("share/weft/scaffold/CMakeLists.txt", lists, words, 2);
    free(source);
    free(lists);
    return cause;
}
