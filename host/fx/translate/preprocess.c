// The preprocessor's directives, and the files that they read.
#include "base/file.h"
#include "base/path.h"
#include "fold.h"
#include "fx/source.h"
#include "macro.h"
#include "parser.h"

#include <string.h>
#include <uv.h>

enum { MAX_INCLUDE_DEPTH = 32, MAX_INCLUDES = 4096, MAX_TOKENS = 1 << 21 };

typedef struct source_file {
    fx_source source;
    const token *tokens;
} source_file;

// An #if that is still open.
typedef struct condition {
    location at;
    bool is_true;
    bool is_settled; // no later branch can hold
    bool had_else;
} condition;

static struct {
    char *key;
    source_file *value;
} * files;
static struct {
    char *key; // a real path
    bool value;
} * pragma_once_files;
static const char *effect_folder;
static token *output;

static const token *tokenize_source(const fx_source *source) {
    for (size_t i = strlen(source->text); i < source->size; i++)
        if (source->text[i])
            fail((location){source->path, 1, 1, NULL}, "this is a binary file, not the text of an effect");
    return tokenize(source->path, source->text);
}

static source_file *open_file(const char *wanted) {
    if (shget(files, wanted))
        return shget(files, wanted);
    source_file *file = NEW_WITH(source_file, .source = fx_source_read(wanted));
    shput(files, wanted, file);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "wanted", wanted);
    cJSON_AddStringToObject(line, "path", file->source.path);
    cJSON_AddStringToObject(line, "content", file->source.content.text);
    report_line(line);
    if (file->source.text)
        file->tokens = tokenize_source(&file->source);
    return file;
}

static const char **include_candidates(const char *includer, const char *name, bool is_library) {
    const char **paths = NULL;
    arrput(paths, path_join(path_folder(includer), name));
    arrput(paths, path_join(effect_folder, name));
    // With <effects\Bump.fxh>, an effect means the library of the vvvv that it lies in.
    for (char *above = path_real(effect_folder); is_library && strlen(above) > 1;) {
        above = path_folder(above);
        arrput(paths, path_join(above, name));
        if (file_is_folder(path_join(above, "lib/nodes")))
            arrput(paths, path_join(path_join(above, "lib/nodes"), name));
        if (file_is_folder(path_join(above, "vvvv45/lib/nodes")))
            arrput(paths, path_join(path_join(above, "vvvv45/lib/nodes"), name));
    }
    // The translator lies in lib/weft, a level deeper than the programs in bin.
    arrput(paths, path_join(path_installed("../share/weft/shaders"), name));
    if (is_library && strrchr(name, '\\')) // away from vvvv, a copy may lie beside it
        arrput(paths, path_join(effect_folder, strrchr(name, '\\') + 1));
    return paths;
}

static source_file *find_include(const token *directive, const char *name, bool is_library) {
    const char **paths = include_candidates(directive->at.file, name, is_library);
    EACH (path, paths) {
        source_file *file = open_file(*path);
        if (file->tokens)
            return file;
        if (file->source.error != UV_ENOENT && file->source.error != UV_ENOTDIR)
            fail(directive->at, "cannot read %s: %s", file->source.path, uv_strerror(file->source.error));
    }
    fail(directive->at, "cannot find the included file \"%s\"", name);
}

static void read_file(source_file *file, int depth);

static void include(const token *directive, const token *end, int depth) {
    const token *first = directive + 1;
    if (first < end && first->kind == TOKEN_WORD) {
        token *expanded = NULL;
        macros_expand(first, end, &expanded);
        first = expanded;
        end = expanded ? expanded + arrlenu(expanded) : NULL;
    }
    const char *written = tokens_spell(first, end);
    const char *close = *written == '"' || *written == '<' ? strpbrk(written + 1, "\">") : NULL;
    if (!close)
        fail(directive->at, "#include needs a file's name in quotes");
    source_file *file =
        find_include(directive, format("%.*s", (int)(close - written - 1), written + 1), *close == '>');
    static int includes;
    if (shget(pragma_once_files, path_real(file->source.path)))
        return;
    if (depth == MAX_INCLUDE_DEPTH)
        fail(directive->at, "includes are nested more than %d deep; does %s include itself?", MAX_INCLUDE_DEPTH,
             path_name(file->source.path));
    if (++includes > MAX_INCLUDES)
        fail(directive->at, "more than %d files are included", MAX_INCLUDES);
    read_file(file, depth + 1);
}

static const token *name_after(const token *before, const token *end) {
    if (before + 1 >= end || before[1].kind != TOKEN_WORD)
        fail(before->at, "the name of a macro must follow '%s'", before->text);
    return before + 1;
}

static token boolean_token(bool value, location at) {
    return (token){.kind = TOKEN_NUMBER, .text = value ? "1" : "0", .at = at};
}

static bool evaluate_condition(const token *directive, const token *end) {
    if (token_is(directive, "ifdef") || token_is(directive, "ifndef"))
        return macro_exists(name_after(directive, end)->text) == token_is(directive, "ifdef");
    token *resolved = NULL, *expanded = NULL;
    for (const token *next = directive + 1; next < end; next++) {
        if (!token_is(next, "defined")) {
            arrput(resolved, *next);
            continue;
        }
        bool in_brackets = token_is(next + 1, "(");
        next = name_after(next + in_brackets, end);
        arrput(resolved, boolean_token(macro_exists(next->text), next->at));
        next += in_brackets;
    }
    if (!resolved)
        fail(directive->at, "#%s needs a condition", directive->text);
    macros_expand(resolved, resolved + arrlenu(resolved), &expanded);
    EACH (word, expanded)
        if (word->kind == TOKEN_WORD)
            *word = boolean_token(token_is(word, "true"), word->at);
    arrput(expanded, ((token){.text = "", .at = end[-1].at}));
    parser_start(expanded);
    return required_number(parse_expression()) != 0;
}

static bool is_active(const condition *open) {
    return arrlenu(open) == 0 || arrlast(open).is_true;
}

// False if the directive is not one of those that choose lines.
static bool handle_conditional(condition **open, const token *directive, const token *end) {
    if (is_among(directive->text, "if ifdef ifndef ")) {
        bool active = is_active(*open), is_true = active && evaluate_condition(directive, end);
        arrput(*open, ((condition){directive->at, is_true, is_true || !active, false}));
        return true;
    }
    if (!is_among(directive->text, "elif else endif "))
        return false;
    if (arrlenu(*open) == 0)
        fail(directive->at, "#%s without #if", directive->text);
    if (token_is(directive, "endif")) {
        (void)arrpop(*open);
        return true;
    }
    condition *inner = &arrlast(*open);
    if (inner->had_else)
        fail(directive->at, "#%s after #else", directive->text);
    inner->had_else = token_is(directive, "else");
    inner->is_true = !inner->is_settled && (inner->had_else || evaluate_condition(directive, end));
    inner->is_settled |= inner->is_true;
    return true;
}

static void run_directive(source_file *file, const token *directive, const token *end, int depth) {
    if (token_is(directive, "define"))
        macro_define(name_after(directive, end), end);
    else if (token_is(directive, "undef"))
        macro_undefine(name_after(directive, end)->text);
    else if (token_is(directive, "include"))
        include(directive, end, depth);
    else if (token_is(directive, "pragma") && token_is(directive + 1, "once"))
        shput(pragma_once_files, path_real(file->source.path), true);
    else if (token_is(directive, "error"))
        fail(directive->at, "#%s", tokens_spell(directive, end));
    else if (!is_among(directive->text, "line pragma warning "))
        fail(directive->at, "unknown directive #%s", directive->text);
}

static bool starts_directive(const token *first) {
    return first->starts_line && token_is(first, "#");
}

static void read_file(source_file *file, int depth) {
    condition *open = NULL;
    for (const token *first = file->tokens, *end; first->kind != TOKEN_END; first = end) {
        bool is_directive = starts_directive(first);
        for (end = first + 1;
             end->kind != TOKEN_END && !(is_directive ? end->starts_line : starts_directive(end));)
            end++;
        set_work_location(first->at);
        count_work(end - first);
        if (!is_directive && is_active(open))
            macros_expand(first, end, &output);
        else if (is_directive && first + 1 < end && !handle_conditional(&open, first + 1, end) &&
                 is_active(open))
            run_directive(file, first + 1, end, depth);
        if (arrlenu(output) > MAX_TOKENS)
            fail(first->at, "the effect has more than %d tokens", MAX_TOKENS);
    }
    if (arrlenu(open))
        fail(arrlast(open).at, "this #if has no #endif");
}

const char *source_text(const char *path, bool is_required) {
    set_work_location((location){path, 1, 1, NULL});
    const fx_source *source = &open_file(path)->source;
    if (!source->text && is_required)
        fail((location){path, 1, 1, NULL}, "cannot read the file: %s", uv_strerror(source->error));
    return source->text;
}

token *preprocess(const char *path, const char **text) {
    *text = source_text(path, true);
    source_file *file = open_file(path);
    effect_folder = path_folder(file->source.path);
    read_file(file, 0);
    arrput(output, arrlast(file->tokens));
    return output;
}
