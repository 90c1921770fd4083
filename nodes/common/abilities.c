#include "common/abilities.h"

const weft_gfx *gfx;
const weft_shaders *shaders;
const weft_loading *loading;

const char *find_abilities(void) {
    gfx = weft->ability(WEFT_GFX);
    shaders = weft->ability(WEFT_SHADERS);
    loading = weft->ability(WEFT_LOADING);
    return gfx && shaders && loading ? NULL : "the host cannot draw";
}
