#include "bench/bench.h"

#include "base/array.h"
#include "base/text.h"

#include <cJSON.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#define MAX_MEAN_DIFFERENCE 1.0

static const char *wanted = "";

bool is_wanted(const char *row) {
    return strstr(row, wanted);
}

void print_row(const char *row, double weft_ms, const char *peer, double peer_ms, const char *remark) {
    printf("%-34s %9.4g ms   %-12s %9.4g ms  %6.2fx   %s\n", row, weft_ms, peer, peer_ms, peer_ms / weft_ms,
           remark);
    fflush(stdout);
}

double now_ms(void) {
    return (double)uv_hrtime() * 1e-6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *times) {
    if (!times)
        return NAN;
    qsort(times, arrlenu(times), sizeof *times, compare_times);
    double median = times[(arrlenu(times) - 1) / 2];
    arrfree(times);
    return median;
}

double profile_ms(int first_frame, int end_frame) {
    char *frames = text_format("%d:%d", first_frame, end_frame);
    outcome result = WEFT("profile", "patch.json", "--json", "--frames", frames);
    free(frames);
    assert_string_equal(result.err, "");
    cJSON *report = cJSON_Parse(result.out);
    static bool has_named_device;
    if (!has_named_device)
        printf("%s, %u cores\n", cJSON_GetStringValue(cJSON_GetObjectItem(report, "device")),
               uv_available_parallelism());
    has_named_device = true;
    double milliseconds = cJSON_GetNumberValue(cJSON_GetObjectItem(report, "frame_ms"));
    cJSON_Delete(report);
    return milliseconds;
}

double profile_pin(const char *pin, const char *frames) {
    cJSON *report = cJSON_Parse(WEFT("profile", "patch.json", pin, "--json", "--frames", frames).out);
    double milliseconds = cJSON_GetNumberValue(cJSON_GetObjectItem(report, "frame_ms"));
    cJSON_Delete(report);
    return milliseconds;
}

double compare_pictures(picture a, picture b) {
    assert_true(a.width == b.width && a.height == b.height);
    double difference = 0, light = 0, count = 3.0 * a.width * a.height;
    for (size_t i = 0; i < (size_t)a.width * a.height * 4; i++) {
        difference += i % 4 < 3 ? abs(a.pixels[i] - b.pixels[i]) : 0;
        light += i % 4 < 3 ? a.pixels[i] : 0;
    }
    // Two pictures of next to nothing would agree too.
    if (difference / count > MAX_MEAN_DIFFERENCE || difference > light / 20 || light == 0)
        fail_msg("the pictures differ by %.2f on average, at a brightness of %.2f", difference / count,
                 light / count);
    return difference / count;
}

int main(int count, char **arguments) {
    wanted = count > 1 ? arguments[1] : "";
    setenv("CMOCKA_TEST_ABORT", "1", 1); // or a failed check would end the program without a word
    if (enter_sandbox(NULL) != 0)
        return 1;
    bench_commands(); // while this process is small: a child's peak memory starts from its parent's
    bench_graph();
    bench_sprites();
    bench_effects();
    bench_editor();
    bench_live();
    return leave_sandbox(NULL);
}
