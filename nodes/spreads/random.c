// Spreads of random values. Each depends only on the seed and its index, so more slices keep the earlier ones.
#include "common/turn.h"
#include "spreads/spreads.h"

enum { MIDDLE, WIDTH, SEED, COUNT };

// SplitMix64's output function.
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static uint64_t sequence_of(const run_part *part) {
    return scramble((uint64_t)to_integer(PART_INPUT(double, part, SEED)));
}

// From 0 to just below 1.
static double draw(uint64_t sequence, size_t index) {
    return (double)(int64_t)(scramble(sequence + (index + 1) * 0x9E3779B97F4A7C15U) >> 11) * 0x1p-53;
}

static void fill_random(const run_part *part) {
    double middle = PART_INPUT(double, part, MIDDLE), width = PART_INPUT(double, part, WIDTH);
    uint64_t sequence = sequence_of(part);
    double *output = part_output(part, 0);
    for (size_t i = 0; i < part->count; i++)
        output[i] = middle + width * (draw(sequence, part->first + i) - 0.5);
}

// By the method of Box and Muller.
static void fill_gaussian(const run_part *part) {
    double middle = PART_INPUT(double, part, MIDDLE), deviation = PART_INPUT(double, part, WIDTH);
    uint64_t sequence = sequence_of(part);
    double *output = part_output(part, 0);
    for (size_t i = 0; i < part->count; i++) {
        size_t index = 2 * (part->first + i);
        double radius = sqrt(-2 * log(1 - draw(sequence, index)));
        output[i] = middle + deviation * radius * sine(draw(sequence, index + 1));
    }
}

#define SEED_PIN \
    { "Random Seed", "Picks the values.", .flags = WEFT_WHOLE | WEFT_INTEGER }

const weft_node_type random_type = {
    .name = "RandomSpread (Spreads)",
    .help = "Makes random values, the same ones for the same seed.",
    .inputs = WEFT_PINS({"Input", "The middle of the range.", .flags = WEFT_WHOLE},
                        {"Width", "The size of the range.", .initial = "1", .flags = WEFT_WHOLE}, SEED_PIN,
                        SPREAD_COUNT_PIN),
    .outputs = WEFT_PINS(RUNS_PIN),
    GENERATOR(COUNT, fill_random),
};

const weft_node_type gaussian_type = {
    .name = "GaussianSpread (Spreads)",
    .help = "Makes random values that crowd round a middle, the same ones for the same seed.",
    .inputs = WEFT_PINS({"Input", "The mean.", .flags = WEFT_WHOLE},
                        {"Standard Deviation", "About two thirds of the values lie this near the mean.",
                         .initial = "1", .flags = WEFT_WHOLE},
                        SEED_PIN, SPREAD_COUNT_PIN),
    .outputs = WEFT_PINS(RUNS_PIN),
    GENERATOR(COUNT, fill_gaussian),
};
