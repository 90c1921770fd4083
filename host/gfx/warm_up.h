// llvmpipe compiles a program when it first draws with it, and again for each other mix of states, formats and
// samplers: a variant. Each context does that for itself, but they share Mesa's cache on the disk. So after a
// tiny draw of the same variant by the worker, the frame's own draw only has to load the code. On any
// driver, the same goes for the programs that convert its textures and end its pass.
#pragma once

#include "gfx/draw.h"

// Tells the variants apart. Always 0 on a GPU, whose driver compiles when it links. Of the call, neither this
// nor warm_up_new looks at what comes from the program.
uint64_t draw_variant(const draw_call *call, const weft_pass *pass);

// A description of a variant that refers to no object, for the caller to free.
typedef struct warm_up warm_up;
warm_up *warm_up_new(const draw_call *call, const weft_pass *pass);
// Draws it, outside any pass. `targets` is for pass_choose_targets. Mesa fills its cache on a thread of low
// priority, for which nothing can wait; so this gives the milliseconds to wait before the frame's draw.
unsigned warm_up_run(const warm_up *variant, unsigned program, const char *const *semantics, unsigned targets);
