// Benchmarks. Each row is a ratio of two times from the same run, for work whose results are checked to agree.
#pragma once

#include "base/text.h"
#include "support/picture.h"

// Whether the command line asks for the row of this name.
bool is_wanted(const char *row);
void print_row(const char *row, double weft_ms, const char *peer, double peer_ms, const char *remark);

double now_ms(void);
// Sorts the growing array and frees it.
double median_of(double *times);
// What `weft profile patch.json` gives for `frame_ms`. Frames before the first warm up.
double profile_ms(int first_frame, int end_frame);
// The same for one pin, and frames such as "10:110".
double profile_pin(const char *pin, const char *frames);
// The mean difference in a colour channel, in steps of 255. Ends the benchmark if the pictures differ to the
// eye.
double compare_pictures(picture a, picture b);

// Adds and multiplies by turns, starting from `source`; the last node is "NAME end".
void add_chain(builder *nodes, const char *name, const char *source, int length);

void bench_commands(void);
void bench_sprites(void);
void bench_effects(void);
void bench_editor(void);
void bench_live(void);
void bench_graph(void);
