// The formulas of Expr (Value): finding their variables, parsing and running.
#include "expression/formula.h"
#include "fuzz.h"

#include <math.h>

// One more than formula_run works out at a time.
enum { SLICES = 129 };

// All variables have the same values in the first and the last slice, so the results there are the same too.
static void run(const formula *formula) {
    static const double awkward[] = {0.5, -3, 0, -0.0, 1, 1e308, -1e19, 5e-324, INFINITY, -INFINITY, NAN};
    static double values[FORMULA_MAX_VARIABLES + SLICES];
    if (values[0] == 0)
        for (size_t i = 0; i < sizeof values / sizeof *values; i++)
            values[i] = awkward[i % (SLICES - 1) % (sizeof awkward / sizeof *awkward)];
    const double *variables[FORMULA_MAX_VARIABLES];
    for (size_t i = 0; i < FORMULA_MAX_VARIABLES; i++)
        variables[i] = values + i;
    double results[SLICES];
    formula_run(formula, variables, results, SLICES);
    REQUIRE(results[0] == results[SLICES - 1] || (isnan(results[0]) && isnan(results[SLICES - 1])));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    formula_variables variables = {.count = 0};
    formula_find_variables(text, &variables);
    formula formula;
    formula_error error;
    if (formula_parse(&formula, text, &variables, &error))
        run(&formula);
    else
        REQUIRE(!formula.step_count && error.cause[0] && error.position - 1 <= strlen(text));
    free(text);
    return 0;
}
