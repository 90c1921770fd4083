// Spreads of evenly spaced values.
#include "common/turn.h"
#include "spreads/spreads.h"

#include <stdlib.h>

enum { LINEAR_INPUT, LINEAR_WIDTH, LINEAR_ALIGNMENT, LINEAR_PHASE, LINEAR_COUNT };
enum { CENTERED, LEFT_JUSTIFIED, RIGHT_JUSTIFIED, BLOCK };

WEFT_VECTORIZED static void fill_linear(const run_part *part) {
    double middle = PART_INPUT(double, part, LINEAR_INPUT), width = PART_INPUT(double, part, LINEAR_WIDTH);
    double phase = fraction(PART_INPUT(double, part, LINEAR_PHASE));
    int alignment = PART_INPUT(weft_enum, part, LINEAR_ALIGNMENT).index;
    if (alignment == BLOCK && part->length == 1)
        alignment = CENTERED;
    static const double offsets[] = {
        [CENTERED] = 0.5, [LEFT_JUSTIFIED] = 0, [RIGHT_JUSTIFIED] = 1, [BLOCK] = 0};
    double start = (double)part->first + offsets[alignment];
    double steps = (double)part->length - (alignment == BLOCK);
    // These two alignments include the upper end, so a value wraps around only when it is beyond that.
    double last = alignment == RIGHT_JUSTIFIED || alignment == BLOCK ? 1 : nextafter(1, 0);
    double *output = part_output(part, 0);
    for (int i = 0; i < (int)part->count; i++) {
        double along = (start + i) / steps + phase;
        output[i] = middle + width * (along - (along > last ? 1.5 : 0.5));
    }
}

const weft_node_type linear_type = {
    .name = "LinearSpread (Spreads)",
    .help = "Makes evenly spaced values.",
    .inputs = WEFT_PINS(
        {"Input", "The middle of the range.", .flags = WEFT_WHOLE},
        {"Width", "The size of the range.", .initial = "1", .flags = WEFT_WHOLE},
        {"Alignment", "Where each value lies in its share of the range. Block reaches both ends.", WEFT_ENUM,
         .entries = WEFT_ENTRIES("Centered", "LeftJustified", "RightJustified", "Block"), .flags = WEFT_WHOLE},
        {"Phase", "Shifts the values round the range, in cycles.", .flags = WEFT_WHOLE, .maximum = 1},
        SPREAD_COUNT_PIN),
    .outputs = WEFT_PINS(RUNS_PIN),
    GENERATOR(LINEAR_COUNT, fill_linear),
};

enum { FROM, TO, INTEGER_PHASE };

static size_t count_integers(weft_node *node, size_t bin) {
    return (size_t)llabs(to_integer(WEFT_AT(double, weft->input(node, TO), bin)) -
                         to_integer(WEFT_AT(double, weft->input(node, FROM), bin)));
}

WEFT_VECTORIZED static void fill_integers(const run_part *part) {
    double from = (double)to_integer(PART_INPUT(double, part, FROM)), length = (double)part->length;
    double step = (double)to_integer(PART_INPUT(double, part, TO)) < from ? -1 : 1;
    size_t shift = to_count(fraction(PART_INPUT(double, part, INTEGER_PHASE)) * length);
    double start = (double)(part->first + shift), *output = part_output(part, 0);
    for (int i = 0; i < (int)part->count; i++)
        output[i] = from + step * (start + i - (start + i < length ? 0 : length));
}

const weft_node_type integers_type = {
    .name = "I (Spreads)",
    .help = "Counts from one whole number towards another, up or down.",
    .inputs = WEFT_PINS(
        {"[ From ..", "The first number.", .flags = WEFT_WHOLE | WEFT_INTEGER},
        {".. To [", "Where to stop; this number is left out.", .initial = "1",
         .flags = WEFT_WHOLE | WEFT_INTEGER},
        {"Phase", "Starts further on and comes round, in cycles.", .flags = WEFT_WHOLE, .maximum = 1}),
    .outputs = WEFT_PINS({"Output", "A run of numbers for each slice of the inputs.", .flags = WEFT_INTEGER}),
    GENERATOR(.fill = fill_integers, .length = count_integers),
};

enum { CIRCLE_X, CIRCLE_Y, CIRCLE_WIDTH, CIRCLE_HEIGHT, CIRCLE_FACTOR, CIRCLE_PHASE, CIRCLE_COUNT };

WEFT_VECTORIZED static void fill_circle(const run_part *part) {
    double middle_x = PART_INPUT(double, part, CIRCLE_X), middle_y = PART_INPUT(double, part, CIRCLE_Y);
    double radius_x = PART_INPUT(double, part, CIRCLE_WIDTH) / 2;
    double radius_y = PART_INPUT(double, part, CIRCLE_HEIGHT) / 2;
    double factor = PART_INPUT(double, part, CIRCLE_FACTOR), phase = PART_INPUT(double, part, CIRCLE_PHASE);
    double first = (double)part->first, length = (double)part->length;
    double *restrict x = part_output(part, 0), *restrict y = part_output(part, 1);
    for (int i = 0; i < (int)part->count; i++) {
        double angle = phase + factor * (first + i) / length;
        x[i] = middle_x + radius_x * cosine(angle);
        y[i] = middle_y + radius_y * sine(angle);
    }
}

const weft_node_type circular_type = {
    .name = "CircularSpread (Spreads)",
    .help = "Makes points on a circle or an ellipse, counter-clockwise from the right.",
    .inputs =
        WEFT_PINS({"Input X", "The x of the middle.", .flags = WEFT_WHOLE},
                  {"Input Y", "The y of the middle.", .flags = WEFT_WHOLE},
                  {"Width", "From the left edge to the right one.", .initial = "1", .flags = WEFT_WHOLE},
                  {"Height", "From the lower edge to the upper one.", .initial = "1", .flags = WEFT_WHOLE},
                  {"Factor", "How many times the points go round.", .initial = "1", .flags = WEFT_WHOLE},
                  {"Phase", "The angle of the first point, in cycles.", .flags = WEFT_WHOLE, .maximum = 1},
                  SPREAD_COUNT_PIN),
    .outputs = WEFT_PINS({"Output X", "The x of each point."}, {"Output Y", "The y of each point."}),
    GENERATOR(CIRCLE_COUNT, fill_circle),
};

// Writes 1 at the index that Input gives and at the `reach` slices before it, and 0 elsewhere.
static void fill_ones(const run_part *part, double reach) {
    double last = rint(PART_INPUT(double, part, 0)) - (double)part->first;
    double *output = part_output(part, 0);
    for (int i = 0; i < (int)part->count; i++)
        output[i] = i <= last && last - i <= reach;
}

static void fill_peak(const run_part *part) {
    fill_ones(part, 0);
}

static void fill_bar(const run_part *part) {
    fill_ones(part, INFINITY);
}

#define METER(fill) \
    .inputs = WEFT_PINS({"Input", "The index, from 0.", .flags = WEFT_WHOLE}, SPREAD_COUNT_PIN), \
    .outputs = WEFT_PINS(RUNS_PIN), GENERATOR(1, fill)

const weft_node_type peak_type = {
    .name = "PeakSpread (Spreads)",
    .help = "Makes zeros, with a 1 at one index.",
    METER(fill_peak),
};

const weft_node_type bar_type = {
    .name = "BarSpread (Spreads)",
    .help = "Makes ones up to an index and zeros after it, like a level meter.",
    METER(fill_bar),
};
