#include "engine/snapshot.h"

#include "base/array.h"
#include "base/object.h"

#include <math.h>

enum { MAX_SAMPLES_IN_COLUMN = 64 };

plot_column *plot_of(weft_spread values) {
    plot_column *plot = NULL;
    size_t columns = MIN(values.count, PLOT_COLUMNS);
    for (size_t column = 0; column < columns; column++) {
        size_t first = column * values.count / columns, length = (column + 1) * values.count / columns - first;
        size_t samples = MIN(length, MAX_SAMPLES_IN_COLUMN);
        plot_column range = {INFINITY, -INFINITY};
        for (size_t i = 0; i < samples; i++) {
            double value = WEFT_AT(double, values, first + i * length / samples);
            if (isfinite(value))
                range = (plot_column){fmin(range.low, value), fmax(range.high, value)};
        }
        arrput(plot, range);
    }
    return plot;
}

void sample_free(sample *sample) {
    free(sample->subscription.id);
    if (sample->head.view.type) {
        spread_free(&sample->head);
        spread_free(&sample->page);
    }
    arrfree(sample->plot);
    object_release(sample->picture);
    *sample = (struct sample){0};
}

void node_status_free(node_status *status) {
    free(status->id);
    problems_free(&status->failure);
    arrfree(status->rough_counts);
    *status = (node_status){0};
}

void subscriptions_free(subscription *subscriptions) {
    EACH (subscription, subscriptions)
        free(subscription->id);
    arrfree(subscriptions);
}

void snapshot_free(snapshot *snapshot) {
    if (!snapshot)
        return;
    EACH (status, snapshot->statuses)
        node_status_free(status);
    EACH (sample, snapshot->samples)
        sample_free(sample);
    EACH (time, snapshot->times)
        free(time->id);
    EACH (kept, snapshot->kept) {
        free(kept->id);
        free(kept->pin);
        cJSON_Delete(kept->value);
    }
    arrfree(snapshot->kept);
    arrfree(snapshot->statuses);
    arrfree(snapshot->samples);
    arrfree(snapshot->times);
    problems_free(&snapshot->notices);
    free(snapshot);
}
