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

static void print_pins(job *job, const named_pin *pins) {
    builder out = {0};
    for (size_t i = 0; i < arrlenu(pins); i++) {
        builder_add(&out, i ? ",\n " : "{");
        json_print_string(&out, job->options->arguments[i + 1]);
        builder_add(&out, ": ");
        values_print(&out, named_pin_read(pins[i]));
    }
    builder_add(&out, "}");
    job_print(job, &out);
}

int command_eval(const options *options) {
    if (!pin_arguments_are_valid(options))
        return STATUS_USAGE;
    job job = {0};
    job_start(&job, options);
    size_t wanted = arrlenu(options->arguments) - 1;
    named_pin *pins = NULL, pin;
    bool loaded = job_load(&job, options->arguments[0]);
    for (size_t i = 0; loaded && i < wanted; i++)
        if (job_watch_pin(&job, options->arguments[i + 1], &pin))
            arrput(pins, pin);
    for (uint64_t frame = 0; arrlenu(pins) == wanted && frame < job_end_frame(&job); frame++) {
        runtime_begin_frame(job.runtime, job_clock(&job, frame));
        if (frame + 1 == job_end_frame(&job))
            print_pins(&job, pins);
        runtime_end_frame(job.runtime);
    }
    arrfree(pins);
    return job_end(&job);
}
