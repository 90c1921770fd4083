// Expr: a formula whose variables are pins.
#include "common/kit.h"
#include "expression/formula.h"

enum { TERM, VARIABLE_NAMES, FIRST_VARIABLE };

#define HELP "Works out a formula; each name in it is an input."
#define FIXED_INPUTS \
    {"Term", "The formula, such as a * sin(b) + 1. Angles are in radians. Dividing by 0 gives 0.", \
     WEFT_STRING, "A", .flags = WEFT_WHOLE | WEFT_CONFIGURES}, \
    { \
        "Variable Names", \
            "Inputs to have in any case, such as \"a, b\"; a Term that comes by link needs them.", \
            WEFT_STRING, "A", .flags = WEFT_WHOLE | WEFT_SETTING \
    }

static const weft_pin outputs[] = {{"Output", "The result; 0 while the formula has a mistake."}, {NULL}};

static void update(weft_node *node) {
    formula *formula = node->state;
    weft_spread terms = weft->input(node, TERM);
    // A formula with a mistake is read again in each run, so that the node stays red.
    if (terms.count && (weft->changed(node, TERM) || !formula->step_count)) {
        formula_variables variables;
        variables.count = 0;
        for (size_t pin = FIRST_VARIABLE; pin < node->input_count; pin++)
            formula_find_variables(weft->pin(node, pin)->name, &variables);
        formula_error error;
        if (!formula_parse(formula, WEFT_AT(char *, terms, 0), &variables, &error))
            weft->fail(node, WEFT_BAD_VALUE, "Term: at character %zu: %s", error.position, error.cause);
    }
    if (terms.count > 1)
        weft->fail(node, WEFT_BAD_VALUE, "Term: it takes one formula, not %zu", terms.count);
    weft->generate(node, terms.count ? weft->spread_max(node) : 0);
}

static void kernel(const weft_run *run) {
    formula_run(run->node->state, (const double *const *)run->in + FIRST_VARIABLE, run->out[0], run->count);
}

static void configure(weft_definition *definition, const weft_spread *inputs) {
    formula_variables variables = {.count = 0};
    for (size_t i = 0; i < inputs[VARIABLE_NAMES].count; i++)
        formula_find_variables(WEFT_AT(char *, inputs[VARIABLE_NAMES], i), &variables);
    if (inputs[TERM].count)
        formula_find_variables(WEFT_AT(char *, inputs[TERM], 0), &variables);
    weft_pin pins[FIRST_VARIABLE + FORMULA_MAX_VARIABLES + 1] = {FIXED_INPUTS};
    for (size_t i = 0; i < variables.count; i++)
        pins[FIRST_VARIABLE + i] = (weft_pin){variables.names[i], "A variable of the formula."};
    weft->define(definition, &(weft_node_type){.help = HELP,
                                               .inputs = pins,
                                               .outputs = outputs,
                                               .update = update,
                                               .kernel = kernel,
                                               .state_size = sizeof(formula)});
}

static const weft_node_type expression_type = {
    .name = "Expr (Value)",
    .help = HELP,
    .inputs = WEFT_PINS(FIXED_INPUTS),
    .outputs = outputs,
    .configure = configure,
};

WEFT_PLUGIN(&expression_type);
