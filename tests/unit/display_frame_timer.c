#include "support/check.h"

#include "display/frame_timer.h"

#include <math.h>

// The monitor is a little slower than it says, frames start up to 2 ms late, and some are dropped.
static void time_takes_even_steps_and_keeps_to_the_clock(void **state) {
    (void)state;
    const double period = 1 / 61.2, refresh = 1 / 59.94, uptime = 30 * 86400;
    seed_random(1);
    double time = uptime, shown = uptime;
    for (int frame = 0; frame < 100000; frame++) {
        double step = random_below(500) ? refresh : 2 * refresh, before = time;
        shown += step;
        time = steady_time(time, shown + random_between(0, 0.002), period);
        assert_true(fabs(time - shown) < period / 3);
        assert_true(frame < 30 || fabs(time - before - step) < 0.0005);
    }
}

static void time_never_goes_back_and_jumps_with_a_stall(void **state) {
    (void)state;
    assert_true(steady_time(10, 9.999, 0.016) == 10);
    assert_true(fabs(steady_time(10, 13, 0.016) - 13) < 0.006);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_takes_even_steps_and_keeps_to_the_clock),
        cmocka_unit_test(time_never_goes_back_and_jumps_with_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
