// Each command gets as many arguments as its entry in main.c allows, and gives the exit status.
#pragma once

#include "cli/session.h"

int command_edit(const options *options);
int command_play(const options *options);
int command_render(const options *options);
int command_eval(const options *options);
int command_check(const options *options);
int command_profile(const options *options);
int command_nodes(const options *options);
int command_describe(const options *options);
int command_new(const options *options);
int command_fmt(const options *options);

// reference.c; sorts the names.
void write_reference(builder *out, document *within, const char **names);

// For commands whose arguments after the first name pins: says so if one does not read "ID.PIN".
bool pin_arguments_are_valid(const options *options);
