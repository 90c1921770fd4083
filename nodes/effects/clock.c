// ISF's TIME, TIMEDELTA, FRAMEINDEX and DATE.
#include "effects/effects.h"

#include <time.h>

// A float would count the seconds of a second week in steps of 1/16, so TIME goes back by this whenever it has
// run so far, and its steps stay below 2 ms. It is 355 minutes and, within 2 ms, 3,390 times 2 pi, so neither
// fract(TIME) nor sin(TIME) changes.
enum { TIME_PERIOD = 21300 };
// It never goes back into the first minute, in which files fade in or start anew.
enum { TIME_RESTART = 60 };
// Any other motion would jump there, so for this long the picture of the old time fades into that of the new.
enum { DISSOLVE_SECONDS = 10 };
// A register holds integers up to twice this. The count never comes back to 0, at which files start anew.
enum { FRAME_PERIOD = 1 << 23 };
// Without a window, the year 2000 begins with the first frame.
enum { START_OF_2000 = 946684800, MICROSECONDS = 1000000 };

static double shader_time(double time) {
    return time < TIME_RESTART ? time : TIME_RESTART + fmod(time - TIME_RESTART, TIME_PERIOD);
}

static void write_date(const weft_clock *clock, float *date) {
    time_t seconds = clock->date ? clock->date / MICROSECONDS : START_OF_2000 + (time_t)clock->time;
    double part = clock->date ? (double)(clock->date % MICROSECONDS) / MICROSECONDS : fraction(clock->time);
    struct tm day = {0};
    (clock->date ? localtime_r : gmtime_r)(&seconds, &day);
    date[0] = (float)(day.tm_year + 1900);
    date[1] = (float)(day.tm_mon + 1);
    date[2] = (float)day.tm_mday;
    date[3] = (float)(day.tm_hour * 3600 + day.tm_min * 60 + day.tm_sec + part);
}

void apply_clock(const weft_clock *clock, filtering *filtering) {
    weft_effect *effect = filtering->effect;
    uint64_t runs = filtering->runs;
    for (size_t i = 0; i < effect->shader->parameter_count; i++) {
        const weft_parameter *parameter = effect->shader->parameters[i];
        float *value = parameter->kind == WEFT_PARAMETER_TEXTURE ? NULL : effect->registers[parameter->slot];
        switch (value ? parameter->source : WEFT_FROM_PIN) {
        case WEFT_FROM_TIME: *value = (float)shader_time(clock->time); break;
        case WEFT_FROM_TIME_STEP: *value = runs ? (float)(clock->time - filtering->time) : 0; break;
        case WEFT_FROM_FRAME: *value = (float)MIN(runs, FRAME_PERIOD + runs % FRAME_PERIOD); break;
        case WEFT_FROM_DATE: write_date(clock, value); break;
        default: break;
        }
    }
    filtering->time = clock->time;
}

// The register of TIME, or NULL if the pass does not read it.
static float *time_read_by(const weft_effect *effect, size_t pass) {
    for (size_t i = 0; i < effect->shader->parameter_count; i++) {
        const weft_parameter *parameter = effect->shader->parameters[i];
        if (parameter->source == WEFT_FROM_TIME && technique_of(effect)->passes[pass]->reads[i])
            return effect->registers[parameter->slot];
    }
    return NULL;
}

// Adds the pass's picture, times a weight, to the target, which starts clear.
static void add_weighted(weft_node *node, weft_draw draw, float weight) {
    draw.state = (weft_render_state){.source_factor = WEFT_CONSTANT,
                                     .target_factor = WEFT_ONE,
                                     .separate_alpha = true,
                                     .source_alpha_factor = WEFT_CONSTANT,
                                     .target_alpha_factor = WEFT_ONE,
                                     .blend_constant = {weight, weight, weight, weight}};
    shaders->draw(node, &draw);
}

void draw_in_time(weft_node *node, weft_effect *effect, size_t pass) {
    weft_draw draw = filter_draw(effect, pass);
    double now = shader_time(node->clock->time), weight = (now - TIME_RESTART) / DISSOLVE_SECONDS;
    float *time =
        node->clock->time >= TIME_RESTART + TIME_PERIOD && weight < 1 ? time_read_by(effect, pass) : NULL;
    if (!time) {
        shaders->draw(node, &draw);
        return;
    }
    *time = (float)(now + TIME_PERIOD);
    add_weighted(node, draw, (float)(1 - weight));
    *time = (float)now;
    add_weighted(node, draw, (float)weight);
}

bool is_animated(const weft_shader *shader) {
    const weft_technique *technique = shader->techniques[0];
    for (size_t pass = 0; pass < technique->pass_count; pass++) {
        if (technique->passes[pass]->persistent)
            return true;
        for (size_t i = 0; i < shader->parameter_count; i++) {
            weft_parameter_source source = shader->parameters[i]->source;
            if (technique->passes[pass]->reads[i] && source >= WEFT_FROM_TIME && source <= WEFT_FROM_DATE)
                return true;
        }
    }
    return false;
}
