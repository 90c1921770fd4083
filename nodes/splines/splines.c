// Smooth curves near a row of control values.
#include "common/bins.h"
#include "common/slicewise.h"

enum { INPUT, CONTROL, DEGREE, INPUTS_PER_CURVE, CONTROLS_PER_CURVE, INPUT_ROOM, TOPOLOGY };
enum { SYMMETRIC, NORMAL };
enum { CLAMPED, CLOSED, OPEN };
// The value and two derivatives are the first outputs.
enum { ORDERS = 3, CURVE_COUNT = ORDERS };
enum { MAX_DEGREE = 31 };

typedef struct curve {
    weft_spread controls;
    bin range; // the controls that belong to this curve
    size_t degree, spans;
    int topology;
} curve;

// De Boor's algorithm, for the degree + 1 controls and 2 * degree knots that bear on one span.
static double de_boor(const double *controls, const double *knots, size_t degree, double position) {
    double points[MAX_DEGREE + 1];
    const double *from = controls;
    for (size_t round = 0; round < degree; round++, from = points)
        for (size_t k = 0; k < degree - round; k++)
            points[k] = mix(from[k], from[k + 1],
                            (position - knots[k + round]) / (knots[k + degree] - knots[k + round]));
    return from[0];
}

// `parameter` runs from 0 to 1 along the curve.
static void sample(const curve *curve, double parameter, double results[ORDERS]) {
    double spans = (double)curve->spans;
    double position = clamped(curve->topology == CLOSED ? fraction(parameter) : parameter, 0, 1) * spans;
    size_t span = MIN((size_t)position, curve->spans - 1), degree = curve->degree;
    double controls[MAX_DEGREE + 1], all_knots[2 * MAX_DEGREE] = {0}, *knots = all_knots;
    for (size_t k = 0; k <= degree; k++) {
        size_t index = span + k < curve->range.count ? span + k : (span + k) % curve->range.count;
        controls[k] = WEFT_AT(double, curve->controls, curve->range.first + index);
    }
    for (size_t k = 0; k < 2 * degree; k++) {
        double knot = (double)(span + k + 1) - (double)degree;
        knots[k] = curve->topology == CLAMPED ? clamped(knot, 0, spans) : knot;
    }
    results[0] = de_boor(controls, knots, degree, position);
    // The derivative is a curve of one degree less, over the differences of the controls.
    for (size_t order = 1; order < ORDERS && degree > 0; order++) {
        for (size_t k = 0; k < degree; k++)
            controls[k] =
                spans * (double)degree * (controls[k + 1] - controls[k]) / (knots[k + degree] - knots[k]);
        results[order] = de_boor(controls, ++knots, --degree, position);
    }
}

static int entry_at(weft_node *node, size_t pin, size_t index) {
    weft_spread entries = weft->input(node, pin);
    return entries.count ? WEFT_AT(weft_enum, entries, index).index : 0;
}

static curve curve_at(weft_node *node, const bins *controls, size_t index) {
    curve curve = {controls->spread, bin_at(controls, index), .topology = entry_at(node, TOPOLOGY, index)};
    size_t highest = curve.topology == CLOSED ? MAX_DEGREE : MIN(curve.range.count - 1, MAX_DEGREE);
    weft_spread degrees = weft->input(node, DEGREE);
    size_t wanted = degrees.count ? to_count(WEFT_AT(double, degrees, index)) : 0;
    curve.degree = MIN(wanted, highest);
    curve.spans = curve.range.count - (curve.topology == CLOSED ? 0 : curve.degree);
    return curve;
}

static void sample_curves(weft_node *node, output_builder *out) {
    bins inputs = cut_input(node, INPUT, INPUTS_PER_CURVE),
         controls = cut_input(node, CONTROL, CONTROLS_PER_CURVE);
    size_t curve_count = joint_count(joint_count(inputs.count, controls.count), weft->spread_max(node));
    for (size_t index = 0; index < curve_count && composing(node); index++) {
        curve curve = curve_at(node, &controls, index);
        bin parameters = bin_at(&inputs, index);
        if (!curve.range.count || !count_work(node, parameters.count * (curve.degree + 1) * (curve.degree + 1)))
            continue;
        double shift = entry_at(node, INPUT_ROOM, index) == SYMMETRIC ? 0.5 : 0;
        for (size_t i = 0; i < parameters.count && inputs.spread.count && composing(node); i++) {
            double results[ORDERS] = {0};
            sample(&curve, WEFT_AT(double, inputs.spread, parameters.first + i) + shift, results);
            for (size_t order = 0; order < ORDERS; order++)
                put_value(&out[order], results[order]);
        }
    }
    put_value(&out[CURVE_COUNT], (double)curve_count);
}

static const weft_node_type spline_type = {
    .name = "B-Spline (Value)",
    .help = "Samples a smooth curve that a row of control values pulls into shape.",
    .inputs = WEFT_PINS({"Input", "Where along the curve to sample it.", .flags = WEFT_WHOLE},
                        {"Control", "The values that shape it.", .flags = WEFT_WHOLE},
                        {"Degree", "1 joins the controls with straight lines; more is smoother.",
                         .initial = "3", .flags = WEFT_INTEGER, .maximum = MAX_DEGREE},
                        BIN_SIZE_PIN("Inputs per Curve", -1), BIN_SIZE_PIN("Controls per Curve", -1),
                        {"Input Room", "The inputs at which the curve starts and ends.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Symmetry -0.5..0.5", "Normal 0..1")},
                        {"Topology",
                         "Whether it ends on the first and last control, makes a loop, or ends short of them.",
                         WEFT_ENUM, .entries = WEFT_ENTRIES("Clamped", "Closed", "Open (No Phantom Points)")}),
    .outputs = WEFT_PINS({"Output", "The samples, curve after curve."}, {"Out'", "The slope at each."},
                         {"Out''", "How the slope changes there."},
                         {"Curve Count", "How many curves the bins make.", .flags = WEFT_INTEGER}),
    COMPOSED(sample_curves),
};

WEFT_PLUGIN(&spline_type);
