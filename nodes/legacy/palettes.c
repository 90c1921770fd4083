// The colors of early home computers.
#include "common/slicewise.h"
#include "legacy/legacy.h"

SLICEWISE(retro) {
    static const uint32_t palettes[][16] = {
        {0x000000, 0xffffff, 0x68372b, 0x70a4b2, 0x6f3d86, 0x588d43, 0x352879, 0xb8c76f, 0x6f4f25, 0x433900,
         0x9a6759, 0x444444, 0x6c6c6c, 0x9ad284, 0x6c5eb5, 0x959595},
        {0x000000, 0xdd0033, 0x000099, 0xdd22dd, 0x007722, 0x555555, 0x2222ff, 0x66aaff, 0x885500, 0xff6600,
         0xaaaaaa, 0xff9988, 0x11dd00, 0xffff00, 0x44ff99, 0xffffff},
        {0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555, 0x5555ff,
         0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff},
    };
    uint32_t rgb = palettes[ENTRY(1)][(uint64_t)to_integer(IN(0)) % 16];
    OUT_AS(weft_color, 0) = (weft_color){(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, 1};
}

const weft_node_type retro_type = {
    .name = "RetroColors (Color)",
    .help = "Gives the sixteen colors of an early home computer.",
    .inputs = WEFT_PINS(
        {"Index", "Which color; after 15 comes 0 again.", .flags = WEFT_INTEGER, .maximum = 15},
        {"Mode", "Whose palette.", WEFT_ENUM, .entries = WEFT_ENTRIES("Commodore64", "AppleII", "CGA")}),
    .outputs = WEFT_PINS({"Output", "The color.", WEFT_COLOR}),
    .kernel = retro,
    .flags = WEFT_LEGACY,
};
