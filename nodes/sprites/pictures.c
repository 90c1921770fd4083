// Numbers for the textures, which unlike their addresses are the same in every run.
#include "sprites/sprites.h"

#include <string.h>

// The first slice that has the same texture as this one. The table is of those so far, and twice as large.
static uint32_t first_like(weft_spread textures, uint32_t slice, uint32_t *table) {
    const weft_texture *texture = WEFT_AT(weft_texture *, textures, slice);
    size_t size = 2 * textures.count, place = ((uintptr_t)texture * 0x9E3779B97F4A7C15U >> 32) * size >> 32;
    while (table[place] != UINT32_MAX && WEFT_AT(weft_texture *, textures, table[place]) != texture)
        place = (place + 1) % size;
    return table[place] = MIN(table[place], slice);
}

bool number_pictures(weft_node *node, pictures *pictures) {
    weft_spread textures = weft->input(node, TEXTURE);
    size_t slices = textures.count;
    uint32_t *words =
        reserve_scratch(node, &pictures->scratch, slices * (4 * sizeof *words + sizeof *pictures->attributes));
    if (!words)
        return false;
    *pictures = (struct pictures){.slices = slices,
                                  .numbers = words,
                                  .firsts = words + slices,
                                  .attributes = (void *)(words + 4 * slices),
                                  .scratch = pictures->scratch};
    uint32_t *table = memset(words + 2 * slices, 0xFF, 2 * slices * sizeof *words);
    for (uint32_t slice = 0; slice < slices; slice++) {
        uint32_t first = first_like(textures, slice, table);
        uint32_t number = first == slice ? pictures->count++ : pictures->numbers[first];
        pictures->numbers[slice] = number;
        pictures->firsts[number] = first;
        pictures->alternations += slice > 0 && number != pictures->numbers[slice - 1];
        const weft_texture *texture = WEFT_AT(weft_texture *, textures, slice);
        pictures->attributes[slice][0] = texture ? (float)texture->width : 1;
        pictures->attributes[slice][1] = texture ? (float)texture->height : 1;
        pictures->attributes[slice][2] = (float)(number % MAX_TEXTURES_IN_DRAW);
    }
    return true;
}
