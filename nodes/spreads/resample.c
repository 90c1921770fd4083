// Stretching or shrinking a spread to another count.
#include "common/bins.h"
#include "spreads/spreads.h"

enum { INPUT, BIN_SIZE, MODE, CYCLIC_SPREAD, CYCLIC_VALUES, TENSION, BIAS, COUNT, VECTOR_SIZE };
enum { POINT, LINEAR, CUBIC, HERMITE, SPLINE, REPEAT, MIRROR, BORDER_LEFT, BORDER_CENTER, BORDER_RIGHT };

// One coordinate of one bin, and what to make of it.
typedef struct resampling {
    weft_spread spread;
    size_t first, stride;
    int64_t old_count, new_count;
    int mode;
    bool is_loop, are_cycles;
    double tension, bias;
} resampling;

static double sample(const resampling *task, int64_t index) {
    int64_t count = task->old_count;
    if (index < 0 || index >= count)
        index = task->is_loop ? (index % count + count) % count : MIN(MAX(index, 0), count - 1);
    return WEFT_AT(double, task->spread, task->first + (size_t)index * task->stride);
}

// With Cyclic Values, adds whole cycles to the sample to bring it as close as possible to `neighbour`.
static double sample_near(const resampling *task, int64_t index, double neighbour) {
    double value = sample(task, index);
    return task->are_cycles ? value - rint(value - neighbour) : value;
}

static double average(const resampling *task, int64_t i) {
    int64_t first = i * task->old_count / task->new_count, end = (i + 1) * task->old_count / task->new_count;
    double value = sample(task, first), sum = value;
    for (int64_t index = first + 1; index < end; index++) {
        value = sample_near(task, index, value);
        sum += value;
    }
    return sum / (double)(end - first);
}

static double interpolate(const resampling *task, int64_t i) {
    int64_t open = !task->is_loop;
    double position = (double)(i * (task->old_count - open)) / (double)MAX(task->new_count - open, 1);
    int64_t index = (int64_t)position;
    double t = position - (double)index, from = sample(task, index), to = sample_near(task, index + 1, from);
    double step = to - from;
    if (task->mode == LINEAR)
        return t == 0 ? from : from + t * step;
    double before = from - sample_near(task, index - 1, from), after = sample_near(task, index + 2, to) - to;
    if (task->mode == SPLINE)
        return from + t * step +
               ((1 - t) * (1 - t) * (1 - t) * (step - before) + t * t * t * (after - step)) / 6;
    double scale = task->mode == HERMITE ? (1 - task->tension) / 2 : 0.5,
           bias = task->mode == HERMITE ? task->bias : 0;
    double leaving = scale * (before * (1 + bias) + step * (1 - bias));
    double arriving = scale * (step * (1 + bias) + after * (1 - bias));
    return from + t * (leaving + t * (3 * step - 2 * leaving - arriving + t * (leaving + arriving - 2 * step)));
}

static double resampled(const resampling *task, int64_t i) {
    int64_t count = task->old_count, surplus = count - task->new_count;
    switch (task->mode) {
    case POINT: return sample(task, i * count / task->new_count);
    case REPEAT: return sample(task, i % count);
    case MIRROR: return sample(task, i / count % 2 ? count - 1 - i % count : i % count);
    case BORDER_LEFT: return sample(task, i);
    case BORDER_CENTER: return sample(task, i + surplus / 2);
    case BORDER_RIGHT: return sample(task, i + surplus);
    default: break;
    }
    double value = task->mode == LINEAR && surplus > 0 ? average(task, i) : interpolate(task, i);
    return task->are_cycles ? fraction(value) : value;
}

static void resample(weft_node *node, output_builder *out) {
    bins bins = cut_input_vectors(node, INPUT, BIN_SIZE, VECTOR_SIZE);
    weft_spread in[VECTOR_SIZE];
    for (size_t pin = 0; pin < VECTOR_SIZE; pin++)
        in[pin] = weft->input(node, pin);
    size_t total = joint_count(bins.count, weft->spread_max(node));
    for (size_t run = 0; run < total; run++) {
        bin bin = bin_at(&bins, run);
        size_t count = bin.count ? MIN(to_count(WEFT_AT(double, in[COUNT], run)), WEFT_MAX_SLICES + 1) : 0;
        resampling task = {bins.spread,
                           bin.first,
                           bins.width,
                           (int64_t)(bin.count / bins.width),
                           (int64_t)count,
                           WEFT_AT(weft_enum, in[MODE], run).index,
                           weft_is_on(WEFT_AT(double, in[CYCLIC_SPREAD], run)),
                           weft_is_on(WEFT_AT(double, in[CYCLIC_VALUES], run)),
                           WEFT_AT(double, in[TENSION], run),
                           WEFT_AT(double, in[BIAS], run)};
        if (!count_work(node, task.mode == LINEAR ? bin.count : 0))
            return;
        double *output = put_values(out, count * bins.width);
        for (size_t axis = 0; output && axis < bins.width; axis++, task.first++)
            for (size_t i = 0; i < count; i++)
                output[i * bins.width + axis] = resampled(&task, (int64_t)i);
    }
}

const weft_node_type resample_type = {
    .name = "Resample (Spreads)",
    .help = "Stretches or shrinks a spread, or each bin, to another count.",
    .inputs = WEFT_PINS(
        {"Input", "The values.", .flags = WEFT_WHOLE}, BIN_SIZE_PIN("BinSize", -1),
        {"Mode",
         "Point picks. Linear, Cubic and Hermite run through the values, and Spline smoothly near them. The "
         "others "
         "keep the spacing and fill up or cut off.",
         WEFT_ENUM, "Repeat",
         WEFT_ENTRIES("Point", "Linear", "Cubic", "Hermite", "Spline", "Repeat", "Mirror", "BorderLeft",
                      "BorderCenter", "BorderRight")},
        {"Cyclic Spread", "The first value follows the last, as in a closed curve.", .flags = WEFT_TOGGLE},
        {"Cyclic Values", "The values are cycles, such as hues, and take the short way round.",
         .flags = WEFT_TOGGLE},
        {"Hermite Tension", "1 stops at each value, 0 is the same as Cubic, -1 swings wide.", .minimum = -1,
         .maximum = 1},
        {"Hermite Bias", "Above 0, the curve overshoots each value; below 0, it swings out before it.",
         .minimum = -1, .maximum = 1},
        {"Spread Count", "How many slices to make of each bin.", .initial = "1", .flags = WEFT_INTEGER},
        VECTOR_SIZE_PIN),
    .outputs = WEFT_PINS({"Output", "The new values."}),
    COMPOSED(resample),
};
