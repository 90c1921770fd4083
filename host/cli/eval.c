#include "base/array.h"
#include "cli/commands.h"
#include "patch/json.h"
#include "project/values.h"

bool pin_arguments_are_valid(const options *options) {
    for (size_t i = 1; i < arrlenu(options->arguments); i++) {
        if (!strchr(options->arguments[i], '.')) {
            usage_error("\"%s\" names no pin; write ID.PIN, such as lfo.Output", options->arguments[i]);
            return false;
        }
    }
    return true;
}

static void print_pins(session *session, const named_pin *pins) {
    builder out = {0};
    for (size_t i = 0; i < arrlenu(pins); i++) {
        builder_add(&out, i ? ",\n " : "{");
        json_print_string(&out, session->options->arguments[i + 1]);
        builder_add(&out, ": ");
        values_print(&out, named_pin_read(pins[i]));
    }
    builder_add(&out, "}");
    session_print(session, &out);
}

int command_eval(const options *options) {
    if (!pin_arguments_are_valid(options))
        return STATUS_USAGE;
    session session = {0};
    session_start(&session, options);
    size_t wanted = arrlenu(options->arguments) - 1;
    named_pin *pins = NULL, pin;
    bool loaded = session_load(&session, options->arguments[0]);
    for (size_t i = 0; loaded && i < wanted; i++)
        if (session_watch_pin(&session, options->arguments[i + 1], &pin))
            arrput(pins, pin);
    for (uint64_t frame = 0; arrlenu(pins) == wanted && frame < session_end_frame(&session); frame++) {
        runtime_begin_frame(session.runtime, session_clock(&session, frame));
        if (frame + 1 == session_end_frame(&session))
            print_pins(&session, pins);
        runtime_end_frame(session.runtime);
    }
    arrfree(pins);
    return session_end(&session);
}
