#include "abi/host.h"
#include "base/array.h"
#include "base/number.h"
#include "cli/commands.h"

#include <signal.h>
#include <stdio.h>

#define MANY SIZE_MAX

static const struct command {
    const char *name, *arguments, *help;
    size_t min_arguments, max_arguments;
    unsigned groups;
    int (*run)(const options *options);
} commands[] = {
    {"edit", "[PATCH]", "Opens the editor; so does `weft [PATCH]`.", 0, 1, TAKES_FRAMES, command_edit},
    {"play", "PATCH", "Runs a patch in its windows.", 1, 1, TAKES_FRAMES | TAKES_SET | TAKES_NODE | TAKES_SHOW,
     command_play},
    {"render", "PATCH -o OUT",
     "Saves the last frame, each frame as in f%04d.png, or a video. Needs no display.", 1, 1,
     TAKES_FRAMES | TAKES_SET | TAKES_NODE | TAKES_OUTPUT | TAKES_KEEP_GOING, command_render},
    {"eval", "PATCH ID.PIN...", "Prints the slices on pins after the last frame.", 2, MANY,
     TAKES_FRAMES | TAKES_SET, command_eval},
    {"check", "FILE", "Runs all of a patch, an effect or a plugin, and lists its problems.", 1, 1,
     TAKES_FRAMES | TAKES_SET | TAKES_JSON | TAKES_NO_RUN, command_check},
    {"profile", "PATCH [ID.PIN...]", "Times the frames of a patch, or of those pins, and each node.", 1, MANY,
     TAKES_FRAMES | TAKES_SET | TAKES_NODE | TAKES_JSON, command_profile},
    {"nodes", "", "Lists the node types.", 0, 0, TAKES_JSON | TAKES_REFERENCE, command_nodes},
    {"describe", "TYPE", "Lists the pins of a node type or an effect file.", 1, 1, TAKES_JSON,
     command_describe},
    {"fmt", "PATCH [-o OUT]", "Saves a patch in canonical form.", 1, 1, TAKES_SET | TAKES_OUTPUT, command_fmt},
    {"new", "plugin DIR | effect FILE", "Writes a starting point for a node of your own.", 2, 2, 0,
     command_new},
};

static int print_help(void) {
    puts("weft is a visual patching host for real-time graphics.\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  weft %s %-*s %s\n", commands[i].name, 27 - (int)strlen(commands[i].name),
               commands[i].arguments, commands[i].help);
    puts("\n`weft COMMAND --help` lists a command's options.\n"
         "Exit status: 0 done, 1 the input has problems, 2 wrong usage.");
    return STATUS_DONE;
}

static int run(const struct command *command, const options *options) {
    if (options->help) {
        printf("weft %s %s\n%s\n\n", command->name, command->arguments, command->help);
        options_print_help(command->groups);
        return STATUS_DONE;
    }
    size_t count = arrlenu(options->arguments);
    if (count < command->min_arguments || count > command->max_arguments)
        return usage_error("too %s arguments for `weft %s%s%s`",
                           count > command->max_arguments ? "many" : "few", command->name,
                           command->max_arguments ? " " : "", command->arguments);
    return command->run(options);
}

static int read_and_run(const struct command *command, char **command_line, int count, char **arguments) {
    options options = {command_line};
    int status =
        options_read(&options, count, arguments, command->groups) ? run(command, &options) : STATUS_USAGE;
    options_free(&options);
    return status;
}

int main(int count, char **arguments) {
    number_use_c_locale();
    signal(SIGXFSZ, SIG_IGN); // a write past the user's limit is to fail as on a full disk
    const char *first = count > 1 ? arguments[1] : "-";
    if (text_equal(first, "--help") || text_equal(first, "-h") || text_equal(first, "help"))
        return print_help();
    if (text_equal(first, "--version"))
        return puts("weft " WEFT_VERSION) == EOF;
    if (count == 3 && text_equal(first, PROBE_COMMAND)) {
        fputs(host_try_library(arguments[2]) ? PROBE_LOADED : PROBE_REFUSED, stdout);
        fflush(stdout);
        _Exit(0);
    }
    suggestion suggestion = {.wanted = first};
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        suggestion_consider(&suggestion, command->name);
        if (text_equal(first, command->name))
            return read_and_run(command, arguments, count - 1, arguments + 1);
    }
    if (first[0] != '-' && !strpbrk(first, "./"))
        return usage_error("there is no command \"%s\"%s", first, suggestion_hint(&suggestion));
    arguments[0] = "edit";
    return read_and_run(&commands[0], arguments, count, arguments);
}
