#include "text/atlas.h"

#include "common/abilities.h"
#include "common/kit.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_HEIGHT = 128, MAX_HEIGHT = 8192 };

// Makes the atlas at least so high.
static bool grow_to_height(atlas *atlas, int bottom) {
    int height = MAX(atlas->height, FIRST_HEIGHT);
    while (height < bottom)
        height *= 2;
    if (height == atlas->height)
        return true;
    void *texels = height <= MAX_HEIGHT ? realloc(atlas->texels, height * sizeof *atlas->texels) : NULL;
    if (!texels)
        return false;
    atlas->texels = texels;
    memset(atlas->texels + atlas->height, 0, (height - atlas->height) * sizeof *atlas->texels);
    atlas->height = height;
    return true;
}

bool atlas_reserve(atlas *atlas, int width, int height, int *left, int *top) {
    if (atlas->shelf_width + width > ATLAS_WIDTH) {
        atlas->shelf_top += atlas->shelf_height;
        atlas->shelf_width = atlas->shelf_height = 0;
    }
    if (width > ATLAS_WIDTH || !grow_to_height(atlas, atlas->shelf_top + height))
        return false;
    *left = atlas->shelf_width;
    *top = atlas->shelf_top;
    atlas->shelf_width += width;
    atlas->shelf_height = MAX(atlas->shelf_height, height);
    atlas->is_stale = true;
    return true;
}

const weft_texture *atlas_upload(const atlas *atlas) {
    if (!atlas->is_stale)
        return NULL;
    return loading->texture(ATLAS_WIDTH, atlas->height, WEFT_RGBA8, atlas->mipmaps, atlas->texels);
}

void atlas_replace_texture(atlas *atlas, const weft_texture *texture) {
    if (!texture)
        return;
    weft->release(atlas->texture);
    atlas->texture = texture;
    atlas->is_stale = false;
}

const weft_texture *atlas_texture(weft_node *node, atlas *atlas) {
    if (atlas->texture && !atlas->is_stale)
        return atlas->texture;
    if (!grow_to_height(atlas, 0)) {
        weft->fail(node, WEFT_RUNTIME, "out of memory");
        return NULL;
    }
    weft_texture description = {ATLAS_WIDTH, atlas->height, .mipmaps = atlas->mipmaps};
    weft->release(atlas->texture); // first, so that its storage is used again
    atlas->is_stale = false;
    return atlas->texture = gfx->texture(node, &description, atlas->texels);
}

void atlas_free(atlas *atlas) {
    free(atlas->texels);
    weft->release(atlas->texture);
}
