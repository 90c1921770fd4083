// Kernels written as what happens to one slice.
#pragma once

#include "common/kit.h"

// For a function that a kernel's loop calls: it is vectorised along with the loop.
#define INLINE static inline __attribute__((always_inline))

// Before a loop. The host never lets a kernel's outputs overlap its inputs.
#ifdef __clang__
#define NO_OVERLAP
#else
#define NO_OVERLAP _Pragma("GCC ivdep")
#endif

// Slice `i` of a pin of `run`.
#define IN_AS(type, pin) (((type const *)run->in[pin])[i])
#define OUT_AS(type, pin) (((type *)run->out[pin])[i]) // NOLINT(bugprone-macro-parentheses): a type
#define IN(pin) IN_AS(double, pin)
#define OUT(pin) OUT_AS(double, pin)
#define IS_ON(pin) weft_is_on(IN(pin))
#define ENTRY(pin) (IN_AS(weft_enum, pin).index)

// Defines the kernel `name` by the block that follows, which deals with slice `i` of `run`.
#define SLICEWISE(name) \
    INLINE void name##_slice(const weft_run *run, size_t i); \
    WEFT_VECTORIZED static void name(const weft_run *run) { \
        NO_OVERLAP for (size_t i = 0; i < run->count; i++) name##_slice(run, i); \
    } \
    INLINE void name##_slice(const weft_run *run, size_t i)

// The same for a type with a `slice_state_size`. The block also has the slice's `state`, and returns whether
// the slice has more to do in the next frame even if no input changes.
// NOLINTBEGIN(bugprone-macro-parentheses): a type
#define STATEFUL(name, type) \
    INLINE bool name##_slice(const weft_run *run, size_t i, type *state); \
    WEFT_VECTORIZED static void name(const weft_run *run) { \
        bool goes_on = false; \
        for (size_t i = 0; i < run->count; i++) \
            goes_on |= name##_slice(run, i, (type *)run->state + i); \
        if (goes_on) \
            weft->again(run->node); \
    } \
    INLINE bool name##_slice(const weft_run *run, size_t i, type *state)
// NOLINTEND(bugprone-macro-parentheses)

// NaN gives `low`.
INLINE double clamped(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

// Exact at both ends.
INLINE double mix(double from, double to, double amount) {
    return from * (1 - amount) + to * amount;
}

// Two neighbours among a node's repeating inputs, and how far a position lies from the one to the other.
typedef struct neighbours {
    size_t from, to;
    double amount;
} neighbours;

// For a node whose first input is a position among all the others. The first of them follows the last.
INLINE neighbours morphed_inputs(const weft_run *run, size_t i) {
    int64_t count = (int64_t)run->node->input_count - 1;
    double position = isfinite(IN(0)) ? IN(0) : 0, whole = floor(position);
    int64_t from =
        whole >= 0 && whole < (double)count ? (int64_t)whole : (to_integer(whole) % count + count) % count;
    return (neighbours){1 + from, from + 1 < count ? 2 + from : 1, position - whole};
}

#define MORPH_PIN \
    { "Switch", "0 gives Input 1, 0.5 lies halfway to Input 2, and so on, round and round.", .maximum = 1 }
