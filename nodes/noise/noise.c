// Random numbers and Perlin noise.
#include "common/slicewise.h"

// An integer hash. It keeps to 32 bits, which SIMD instructions can multiply.
INLINE uint32_t hash32(uint32_t key) {
    key = (key ^ key >> 16) * 0x7feb352dU;
    key = (key ^ key >> 15) * 0x846ca68bU;
    return key ^ key >> 16;
}

// ---- Random ------------------------------------------------------------------------------------------------

enum { ENABLED, IS_INTEGER, SCALE, NO_DOUBLES };

static uint32_t seed_from(const char *id) {
    uint32_t seed = 0;
    for (; *id; id++)
        seed = hash32(seed + (unsigned char)*id);
    return seed;
}

// The seed comes from the node's id, so each node has a sequence of its own, and the same one in every run.
static void update_random(weft_node *node) {
    uint32_t *seed = node->state;
    if (!*seed)
        *seed = seed_from(weft->id(node));
    weft->generate(node, weft->spread_max(node));
}

// From 0 up to 1, for slice `i` in this frame.
INLINE double uniform(const weft_run *run, size_t i) {
    uint32_t frame_key = hash32(*(const uint32_t *)run->node->state + (uint32_t)run->node->clock->frame);
    uint32_t high = hash32(frame_key ^ hash32(run->first + i)), low = hash32(high + frame_key) >> 12;
    return high * 0x1p-32 + low * 0x1p-52;
}

typedef struct random_state {
    double value;
    bool exists;
} random_state;

// A whole number from 0 to `maximum`, but not `avoided`.
INLINE double random_integer(double uniform, double maximum, double avoided) {
    bool avoids = maximum > 0 && avoided >= 0 && avoided <= maximum && avoided == floor(avoided);
    double whole = floor(uniform * (avoids ? maximum : maximum + 1));
    return avoids && whole >= avoided ? whole + 1 : whole;
}

STATEFUL(pick_random, random_state) {
    if (IS_ON(ENABLED)) {
        double sign = IN(SCALE) < 0 ? -1 : 1,
               last = state->exists && IS_ON(NO_DOUBLES) ? sign * state->value : -1;
        state->value = IS_ON(IS_INTEGER) ? sign * random_integer(uniform(run, i), rint(fabs(IN(SCALE))), last)
                                         : uniform(run, i) * IN(SCALE);
        state->exists = true;
    }
    OUT(0) = state->value;
    return IS_ON(ENABLED);
}

static const weft_node_type random_type = {
    .name = "Random (Value)",
    .help = "Draws a new number in every frame.",
    .inputs =
        WEFT_PINS({"Enabled", "While it is off, the last number stays.", .initial = "1", .flags = WEFT_TOGGLE},
                  {"Is Integer", "Draws whole numbers, Scale among them.", .flags = WEFT_TOGGLE},
                  {"Scale", "Numbers lie between 0 and this.", .initial = "1"},
                  {"Prevent from doubles", "Never draws the same whole number twice in a row.", .initial = "1",
                   .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS({"Output", "The number."}),
    .update = update_random,
    .kernel = pick_random,
    .state_size = sizeof(uint32_t),
    .slice_state_size = sizeof(random_state),
};

// ---- Perlin ------------------------------------------------------------------------------------------------

// These pins follow the coordinates.
enum { SEED, OCTAVES, FREQUENCY, PERSISTENCE };
enum { MAX_OCTAVES = 10 };

// Any whole number as one that an int holds. The pattern repeats after 2^30 cells.
INLINE uint32_t cell_number(double whole) {
    return (int32_t)clamped(whole - 0x1p30 * floor(whole * 0x1p-30), 0, 0x1p30) & 0x3fffffff;
}

// One coordinate, relative to the lower and the upper side of its lattice cell.
typedef struct axis {
    uint32_t keys[2];
    double offsets[2], weight; // of the upper side
} axis;

INLINE axis axis_at(double position, uint32_t stride) {
    double whole = floor(position), rest = position - whole;
    uint32_t cell = cell_number(whole);
    return (axis){{cell * stride, ((cell + 1) & 0x3fffffff) * stride},
                  {rest, rest - 1},
                  rest * rest * rest * (rest * (rest * 6 - 15) + 10)};
}

// Ten of the bits, as -1 to 1.
INLINE double gradient(uint32_t bits, int shift) {
    return (int32_t)(bits >> shift & 1023) * (2.0 / 1023) - 1;
}

// The dot product of a cell corner's random gradient with the offset from that corner.
INLINE double corner(uint32_t key, double x, double y, double z) {
    uint32_t bits = hash32(key);
    return gradient(bits, 0) * x + gradient(bits, 10) * y + gradient(bits, 20) * z;
}

INLINE double edge(uint32_t key, axis x, double y, double z) {
    return mix(corner(key + x.keys[0], x.offsets[0], y, z), corner(key + x.keys[1], x.offsets[1], y, z),
               x.weight);
}

INLINE double face(uint32_t key, axis x, axis y, double z) {
    return mix(edge(key + y.keys[0], x, y.offsets[0], z), edge(key + y.keys[1], x, y.offsets[1], z), y.weight);
}

// Each octave is shifted, or all would be 0 at whole coordinates.
INLINE double octave_at(const weft_run *run, size_t i, size_t dimensions, int octave) {
    double scale = IN(dimensions + FREQUENCY) * (1 << octave), shift = 0.381966 * (octave + 1);
    uint32_t key = hash32(cell_number(rint(IN(dimensions + SEED))) + octave * 0x9e3779b9U);
    axis x = axis_at(IN(0) * scale + shift, 0x8da6b343U), y = axis_at(IN(1) * scale + shift, 0xd8163841U);
    if (dimensions == 2)
        return face(key, x, y, 0);
    axis z = axis_at(IN(2) * scale + shift, 0xcb1ab31fU);
    return mix(face(key + z.keys[0], x, y, z.offsets[0]), face(key + z.keys[1], x, y, z.offsets[1]), z.weight);
}

// From the finest octave down, so that each step scales all finer ones by Persistence.
INLINE void perlin(const weft_run *run, size_t dimensions) {
    double maximum = 0;
    for (size_t i = 0; i < run->count; i++) {
        maximum = IN(dimensions + OCTAVES) > maximum ? IN(dimensions + OCTAVES) : maximum;
        OUT(0) = 0;
    }
    for (int octave = (int)rint(MIN(maximum, MAX_OCTAVES)); octave >= 0; octave--) {
        NO_OVERLAP for (size_t i = 0; i < run->count; i++) {
            double sum = OUT(0) * IN(dimensions + PERSISTENCE) + octave_at(run, i, dimensions, octave);
            OUT(0) = octave <= clamped(rint(IN(dimensions + OCTAVES)), 0, MAX_OCTAVES) ? sum : 0;
        }
    }
}

WEFT_VECTORIZED static void perlin_2d(const weft_run *run) {
    perlin(run, 2);
}

WEFT_VECTORIZED static void perlin_3d(const weft_run *run) {
    perlin(run, 3);
}

#define PERLIN_PINS \
    {"Random Seed", "Each whole number gives another pattern.", .flags = WEFT_INTEGER}, \
        {"Octaves", "How many layers of finer detail to add.", .flags = WEFT_INTEGER, .maximum = MAX_OCTAVES}, \
        {"Frequency", "About how many hills and valleys there are to a unit.", .initial = "1"}, { \
        "Persistence", "The height of each layer against the one before.", .initial = "0.5", .maximum = 1 \
    }
#define PERLIN_OUTPUTS WEFT_PINS({"Output", "The noise: about 0, and seldom beyond 0.5 either way."})

static const weft_node_type perlin_2d_type = {
    .name = "Perlin (2d)",
    .help = "Gives smooth noise over a plane: points that are close get values that are close.",
    .inputs = WEFT_PINS({"X", "The point's x."}, {"Y", "The point's y."}, PERLIN_PINS),
    .outputs = PERLIN_OUTPUTS,
    .kernel = perlin_2d,
};

static const weft_node_type perlin_3d_type = {
    .name = "Perlin (3d)",
    .help = "Gives smooth noise throughout space: points that are close get values that are close.",
    .inputs = WEFT_PINS({"X", "The point's x."}, {"Y", "The point's y."}, {"Z", "The point's z, or a time."},
                        PERLIN_PINS),
    .outputs = PERLIN_OUTPUTS,
    .kernel = perlin_3d,
};

WEFT_PLUGIN(&random_type, &perlin_2d_type, &perlin_3d_type);
