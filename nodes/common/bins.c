#include "common/bins.h"

static size_t size_of_bin(double size, size_t count) {
    int64_t rounded = count ? to_integer(size) : 0;
    return rounded < 0 ? divide_up(count, (size_t)-rounded) : MIN((size_t)rounded, WEFT_MAX_SLICES + 1);
}

bins cut_vectors(weft_node *node, weft_spread spread, weft_spread sizes, size_t width) {
    bins bins = {spread, .width = width, .period = sizes.count};
    size_t *starts = width && sizes.count ? scratch_array(node, sizes.count + 1, sizeof *starts) : NULL;
    if (!starts)
        return bins;
    size_t vectors = divide_up(spread.count, width);
    starts[0] = 0;
    for (size_t i = 0; i < sizes.count && bins.round <= WEFT_MAX_SLICES; i++)
        starts[i + 1] = bins.round += size_of_bin(WEFT_AT(double, sizes, i), vectors) * width;
    size_t count = sizes.count * (bins.round ? divide_up(spread.count, bins.round) : 1);
    if (MAX(bins.round, count) > WEFT_MAX_SLICES)
        FAIL_COMPOSITION(node, "the bin sizes call for more than %zu slices or bins", WEFT_MAX_SLICES);
    else
        bins.count = count;
    bins.starts = sizes.count > 1 ? starts : NULL;
    return bins;
}

bins cut_input(weft_node *node, size_t pin, size_t size_pin) {
    return cut_vectors(node, weft->input(node, pin), weft->input(node, size_pin), 1);
}

bins cut_input_vectors(weft_node *node, size_t pin, size_t size_pin, size_t width_pin) {
    return cut_vectors(node, weft->input(node, pin), weft->input(node, size_pin), vector_size(node, width_pin));
}

bins cut_evenly(weft_spread spread, size_t width) {
    return (bins){spread, width ? divide_up(spread.count, width) : 0, width, .period = 1, .round = width};
}

size_t vector_size(weft_node *node, size_t pin) {
    size_t size = to_count(first_value(node, pin));
    return weft->slices(node, pin) ? MIN(MAX(size, 1), WEFT_MAX_SLICES + 1) : 0;
}

void put_within_bin(output_builder *out, const bins *bins, bin bin, size_t offset, size_t count) {
    weft_spread from = bins->spread;
    char *to = bin.count ? output_extend(out, count, from.slice_size, is_of_objects(from)) : NULL;
    if (!to)
        return;
    offset %= bin.count;
    size_t head = MIN(count, bin.count - offset), round = MIN(count, bin.count);
    weft->copy(to, from, bin.first + offset, head);
    weft->copy(to + head * from.slice_size, from, bin.first, round - head);
    from.slices = to;
    from.count = round;
    weft->copy(to + round * from.slice_size, from, 0, count - round);
}

const double *binned_values(weft_node *node, const bins *bins) {
    size_t count = binned_count(bins);
    if (count <= bins->spread.count)
        return bins->spread.slices;
    double *values = scratch_array(node, count, sizeof *values);
    if (values)
        weft->copy(values, bins->spread, 0, count);
    return values;
}
