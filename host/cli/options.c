#include "cli/options.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"

#include <getopt.h>
#include <stdio.h>

static const struct known_option {
    const char *name, *value, *help;
    char letter;
    unsigned group; // 0: every command takes it
} known_options[] = {
    {"output", "FILE", "where to write; also -o", 'o', TAKES_OUTPUT},
    {"node", "ID", "the node whose picture to take", 'n', TAKES_NODE},
    {"size", "WxH", "the size of a Renderer whose Width and Height are 0 (1280x720)", 's', TAKES_FRAMES},
    {"frames", "N|A:B", "frames 0 to N-1, or A to B-1", 'f', TAKES_FRAMES},
    {"fps", "F", "frames a second; without a window, frame n is at n/F seconds (60)", 'r', TAKES_FRAMES},
    {"set", "ID.PIN=JSON", "gives a pin a value, in place of its own and its link", 'v', TAKES_SET},
    {"keep-going", NULL, "writes pictures even if the patch has problems", 'k', TAKES_KEEP_GOING},
    {"no-run", NULL, "lists only the problems that show without running", 'x', TAKES_NO_RUN},
    {"fullscreen", NULL, "has each window fill the monitor that its Renderer names, or the next one", 'F',
     TAKES_SHOW},
    {"monitors", "N,N...", "has the windows fill these monitors, in the order of their ids; 0 is the main one",
     'M', TAKES_SHOW},
    {"hide-cursor", NULL, "hides the pointer over windows too, and not just in fullscreen", 'H', TAKES_SHOW},
    {"keep-alive", NULL, "starts the player again if it crashes or stops making frames", 'K', TAKES_SHOW},
    {"patience", "SECONDS", "how long --keep-alive waits for a frame (10); for the first, six times that", 'P',
     TAKES_SHOW},
    {"json", NULL, "prints JSON", 'j', TAKES_JSON},
    {"reference", NULL, "prints the manual's page of them", 'R', TAKES_REFERENCE},
    {"plugins", "DIR", "loads the plugins in a folder; also WEFT_PLUGIN_PATH", 'l', 0},
    {"path", "DIR", "looks for effects and subpatches in a folder and below; also WEFT_PATH", 'p', 0},
    {"allow-network", NULL, "lets nodes listen and send beyond this machine", 'w', TAKES_FRAMES},
    {"help", NULL, "prints this", 'h', 0},
};

int usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_format_list(format, arguments);
    va_end(arguments);
    fprintf(stderr, "weft: %s\nSee `weft --help`.\n", cause);
    free(cause);
    return STATUS_USAGE;
}

static bool applies(const struct known_option *option, unsigned groups) {
    return !option->group || (option->group & groups);
}

void options_print_help(unsigned groups) {
    for (const struct known_option *option = known_options; option < known_options + COUNT_OF(known_options);
         option++)
        if (applies(option, groups))
            printf("  --%s %-*s %s\n", option->name, 17 - (int)strlen(option->name),
                   option->value ? option->value : "", option->help);
}

// Reads digits, and gives what follows them; NULL if there are none or too many.
static const char *read_integer(const char *text, uint64_t *number) {
    size_t length = strspn(text, "0123456789");
    *number = strtoull(text, NULL, 10);
    return length > 0 && length < 16 ? text + length : NULL;
}

static bool read_frames(const char *text, options *options) {
    options->first_frame = 0;
    const char *rest = read_integer(text, &options->end_frame);
    if (rest && *rest == ':') {
        options->first_frame = options->end_frame;
        rest = read_integer(rest + 1, &options->end_frame);
    }
    return rest && !*rest && options->end_frame > options->first_frame;
}

static bool read_size(const char *text, extent *size) {
    uint64_t width, height = 0;
    const char *rest = read_integer(text, &width);
    rest = rest && (*rest == 'x' || *rest == 'X') ? read_integer(rest + 1, &height) : NULL;
    *size = (extent){(int)MIN(width, INT32_MAX), (int)MIN(height, INT32_MAX)};
    return rest && !*rest && width && height;
}

static bool read_monitors(const char *text, int **monitors) {
    for (uint64_t number; (text = read_integer(text, &number)); text++) {
        arrput(*monitors, (int)MIN(number, INT16_MAX));
        if (*text != ',')
            return !*text;
    }
    return false;
}

static const char *read_positive(const char *text, double *number) {
    return number_parse(text, number) && *number >= 1e-9 && *number <= 1e9 ? NULL : "a number above 0";
}

// Video's rates are fractions, such as 30000/1001.
static const char *read_rate(const char *text, double *rate) {
    uint64_t frames, seconds = 0;
    const char *rest = read_integer(text, &frames);
    rest = rest && *rest == '/' ? read_integer(rest + 1, &seconds) : NULL;
    if (!rest || *rest || !frames || !seconds || MAX(frames, seconds) > 1000000000)
        return read_positive(text, rate);
    *rate = (double)frames / (double)seconds;
    return NULL;
}

// Gives NULL, or what the value has to be.
static const char *apply_option(options *options, int letter, const char *value) {
    switch (letter) {
    case 'o': options->output = value; break;
    case 'n': options->node = value; break;
    case 'k': options->keep_going = true; break;
    case 'w': options->allow_network = true; break;
    case 'x': options->no_run = true; break;
    case 'R': options->reference = true; break;
    case 'j': options->json = true; break;
    case 'h': options->help = true; break;
    case 'l': arrput(options->plugin_folders, value); break;
    case 'p': arrput(options->search_folders, value); break;
    case 'v':
        arrput(options->settings, value);
        return strchr(value, '.') && strchr(strchr(value, '.'), '=') ? NULL : "a value such as 'lfo.Period=2'";
    case 's': return read_size(value, &options->size) ? NULL : "a value such as 1920x1080";
    case 'f': return read_frames(value, options) ? NULL : "a count of at least 1, or A:B with A below B";
    case 'F': options->fullscreen = true; break;
    case 'H': options->hide_cursor = true; break;
    case 'K': options->keep_alive = true; break;
    case 'M': return read_monitors(value, &options->monitors) ? NULL : "a value such as 1,0";
    case 'P': return read_positive(value, &options->patience);
    default: return read_rate(value, &options->fps);
    }
    return NULL;
}

static void refuse_option(const char *command, const char *argument, unsigned groups) {
    char *name = text_format("%.*s", (int)strcspn(argument, "="), argument);
    suggestion suggestion = {.wanted = name + strspn(name, "-")};
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        if (applies(&known_options[i], groups))
            suggestion_consider(&suggestion, known_options[i].name);
    usage_error("`%s` has no option %s%s", command, name, suggestion_hint(&suggestion));
    free(name);
}

bool options_read(options *options, int count, char **arguments, unsigned groups) {
    struct option table[COUNT_OF(known_options) + 1] = {{0}}, *next = table;
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        if (applies(&known_options[i], groups))
            *next++ = (struct option){known_options[i].name, known_options[i].value != NULL, NULL,
                                      known_options[i].letter};

    // The leading minus keeps the arguments in their order, so that the one at fault is known.
    const char *letters = groups & TAKES_OUTPUT ? "-:ho:" : "-:h";
    for (int letter, at = 1; (letter = getopt_long(count, arguments, letters, table, NULL)) != -1;
         at = optind) {
        const char *expected = NULL;
        if (letter == 1)
            arrput(options->arguments, optarg);
        else if (letter == '?')
            refuse_option(arguments[0], arguments[at], groups);
        else if (letter == ':')
            usage_error("%s needs a value", arguments[at]);
        else if ((expected = apply_option(options, letter, optarg)))
            usage_error("%.*s cannot be \"%s\"; it takes %s", (int)strcspn(arguments[at], "="), arguments[at],
                        optarg, expected);
        if (letter == '?' || letter == ':' || expected)
            return false;
    }
    while (optind < count)
        arrput(options->arguments, arguments[optind++]);
    return true;
}

void options_free(options *options) {
    arrfree(options->arguments);
    arrfree(options->plugin_folders);
    arrfree(options->search_folders);
    arrfree(options->settings);
    arrfree(options->monitors);
}
