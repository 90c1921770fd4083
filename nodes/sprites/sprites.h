// SpriteBatch: many textured rectangles in few draw calls.
#pragma once

#include "common/abilities.h"
#include "common/batch.h"
#include "common/effect.h"
#include "common/kit.h"

enum {
    TEXTURE,
    POSITION,
    SOURCE,
    ORIGIN,
    SCALE,
    ROTATION,
    COLOR,
    FLIP,
    DEPTH,
    SORT_MODE,
    SPACE,
    TRANSFORM,
    FILTER,
    RENDER_STATE,
    EFFECT
};
enum { DEFERRED, BY_TEXTURE, BACK_TO_FRONT, FRONT_TO_BACK };
enum { PIXELS, WORLD };

// The most textures that one draw call picks among.
enum { MAX_TEXTURES_IN_DRAW = 16 };

// Memory that is kept from frame to frame. Starts as zeros.
typedef struct scratch {
    void *bytes;
    size_t size;
} scratch;

// node.c
// Gives at least so many bytes, and loses what they held. NULL if the node has failed.
void *reserve_scratch(weft_node *node, scratch *scratch, size_t size);

// The different textures, numbered in the order in which they first come. Starts as zeros.
typedef struct pictures {
    size_t count;
    size_t slices;          // of the Texture input
    uint32_t *numbers;      // for each of those
    float (*attributes)[3]; // for each too: PictureSize and Choice
    uint32_t *firsts;       // the first slice of each picture
    size_t alternations;    // how often a slice's picture is not that of the one before
    scratch scratch;
} pictures;

// pictures.c
// False if the node has failed.
bool number_pictures(weft_node *node, pictures *pictures);

static inline uint32_t picture_of(const pictures *pictures, size_t slice) {
    uint32_t slices = MAX((uint32_t)pictures->slices, 1); // 32 bits divide faster
    return pictures->numbers[slice < slices ? slice : (uint32_t)slice % slices];
}

// The order of the sprites. Starts as zeros.
typedef struct sorter {
    uint32_t *order;       // the slice of each sprite as drawn; NULL: as they come
    weft_records *records; // the same, for the GPU
    scratch scratch;
} sorter;

// sort.c
// Sprites that compare equal keep their order. False if the node has failed.
bool sort_sprites(weft_node *node, sorter *sorter, const pictures *pictures, size_t count);

typedef struct sprites {
    weft_effect *own;         // of SpriteBatch.fx
    weft_effect *user_effect; // a copy of the user's effect, with the batch's own values filled in
    batch batch;
    sorter sorter;
    pictures pictures;
    bool mixes_textures; // each sprite picks its picture; else a draw call has just one
    bool is_atlas;
} sprites;

// draw.c
void draw_sprites(weft_node *node, const weft_scene *scene);
