// Draws flat quads in two steps, BIN and BLEND, each a compute program. link_tiles.c writes what comes before
// this.
//
// BIN makes a mask for each column and each row of tiles, with a bit for each quad that overlaps it. The quads
// of a tile are then the bits that its column and its row share. They come in order with no sorting, and the
// memory does not depend on how large they are or how many fall on one tile.
// BLEND has a thread for each pixel of a tile, which keeps its colour in a register through all the quads.

const uint THREADS = EDGE * EDGE;
const float SUBPIXELS = 256; // the grid that a rasteriser snaps corners to
layout(local_size_x = 256) in;

uint thread = gl_LocalInvocationID.x;
ivec2 tile_count = (area.zw + EDGE - 1) / EDGE;

struct Quad {
    vec4 x, y; // of the corners in pixels, once round the outline
    vec4 u, v;
    Flats flats;
};

// False if nothing of it shows.
bool make_quad(uint index, out Quad quad) {
    vec4 position;
    for (int i = 0; i < 4; i++) {
        vec2 uv;
        position = make_corner(first_slice + index, i ^ (i >> 1), uv, quad.flats);
        vec2 pixel = position.xy / position.w * (viewport.zw * vec2(0.5, -0.5)) + (viewport.xy + viewport.zw * 0.5);
        quad.x[i] = pixel.x, quad.y[i] = pixel.y;
        quad.u[i] = uv.x, quad.v[i] = uv.y;
    }
    bool is_finite = all(lessThan(abs(quad.x) + abs(quad.y), vec4(1e15)));
    return is_finite && position.w > 0 && position.z >= 0 && position.z <= position.w;
}

float min_of(vec4 values) { return min(min(values.x, values.y), min(values.z, values.w)); }

// The first and the last pixel whose middle may be in the quad, counted from `origin`.
vec4 pixel_bounds(Quad quad, ivec2 origin) {
    vec2 low = vec2(min_of(quad.x), min_of(quad.y)), high = -vec2(min_of(-quad.x), min_of(-quad.y));
    return vec4(ceil(low - 0.5 - 2 / SUBPIXELS), floor(high - 0.5 + 2 / SUBPIXELS)) - origin.xyxy;
}

#ifdef BIN

layout(std430, binding = 0) writeonly restrict buffer Masks { uint masks[]; };

const uint WORDS = THREADS / 32;
// The first column of each quad and how many it has, then the same for rows. Padded against bank conflicts.
shared uvec2 spans[2][WORDS][33];

void main() {
    Quad quad;
    bool is_visible = make_quad(gl_GlobalInvocationID.x, quad);
    vec4 bounds = pixel_bounds(quad, area.xy);
    bounds = vec4(max(bounds.xy, 0), min(bounds.zw, area.zw - 1));
    uvec4 tiles = uvec4(0);
    if (is_visible && all(lessThanEqual(bounds.xy, bounds.zw)))
        tiles = uvec4(bounds) / EDGE + uvec4(0, 0, 1, 1);
    for (int axis = 0; axis < 2; axis++)
        spans[axis][thread / 32][thread % 32] = uvec2(tiles[axis], tiles[axis + 2] - tiles[axis]);
    barrier();

    uint word = thread % WORDS;
    for (uint line = thread / WORDS; line < tile_count.x + tile_count.y; line += THREADS / WORDS) {
        uint axis = uint(line >= tile_count.x), place = line - axis * tile_count.x, mask = 0;
        for (uint bit = 0; bit < 32; bit++) {
            uvec2 span = spans[axis][word][bit];
            mask |= uint(place - span.x < span.y) << bit;
        }
        masks[line * mask_words + gl_WorkGroupID.x * WORDS + word] = mask;
    }
}

#else

layout(std430, binding = 0) readonly restrict buffer Masks { uvec4 masks[]; };
layout(binding = 1, r8) uniform readonly image2D top_edge; // 1 if the rasteriser fills top edges, 0 if bottom ones

// Quads are set up for the tile this many at a time.
const uint BATCH = 128;
// Threads that run in lockstep share a block of pixels, and skip the quads that miss it.
const ivec2 BLOCK = ivec2(8, 4);
const uint BLOCKS = THREADS / (BLOCK.x * BLOCK.y);

shared uint listed_quads[BATCH];
shared uint block_masks[BLOCKS][BATCH / 32];
// Pixel p of the tile is in the quad where x_steps * p.x + y_steps * p.y + insides has no negative.
shared vec4 x_steps[BATCH], y_steps[BATCH], insides[BATCH];
shared vec4 uv_slopes[BATCH];
shared vec2 first_uvs[BATCH];
shared Flats quad_flats[BATCH];
shared uint counts[THREADS], row_counts[EDGE];

ivec2 block_start(uint block) { return ivec2(block % (EDGE / BLOCK.x), block / (EDGE / BLOCK.x)) * BLOCK; }

ivec2 tile_start = area.xy + ivec2(gl_WorkGroupID.xy) * EDGE;

void set_up(uint slot) {
    Quad quad;
    make_quad(listed_quads[slot], quad);
    vec4 x = roundEven(quad.x * SUBPIXELS), y = roundEven(quad.y * SUBPIXELS);
    float winding = sign((x.z - x.x) * (y.w - y.y) - (y.z - y.x) * (x.w - x.y));
    vec4 a = (y - y.yzwx) * winding, b = (x.yzwx - x) * winding;
    // Upright and level edges stay exact at any length.
    a = mix(a, sign(a), equal(b, vec4(0)));
    b = mix(b, sign(b), equal(a, vec4(0)));
    // A pixel's middle on an edge belongs to the quad to its right, or below or above it.
    float downwards = imageLoad(top_edge, ivec2(0)).r - 0.5;
    vec4 excluded = vec4(lessThan(mix(a, b * downwards, equal(a, vec4(0))), vec4(0)));
    vec2 middle = tile_start + 0.5;
    dvec2 start = middle * SUBPIXELS;
    vec4 inside = vec4(floor((dvec4(a) * (start.x - dvec4(x)) + dvec4(b) * (start.y - dvec4(y)) - excluded) * (1.0 / SUBPIXELS)));
    x_steps[slot] = a, y_steps[slot] = b, insides[slot] = inside;

    vec2 across = vec2(quad.x.y - quad.x.x, quad.y.y - quad.y.x), down = vec2(quad.x.w - quad.x.x, quad.y.w - quad.y.x);
    vec2 uv = vec2(quad.u.x, quad.v.x), uv_across = vec2(quad.u.y, quad.v.y) - uv, uv_down = vec2(quad.u.w, quad.v.w) - uv;
    vec4 slope = vec4(uv_across * down.y - uv_down * across.y, uv_down * across.x - uv_across * down.x) /
                 (across.x * down.y - across.y * down.x);
    uv_slopes[slot] = slope;
    first_uvs[slot] = uv + slope.xy * (middle.x - quad.x.x) + slope.zw * (middle.y - quad.y.x);
    quad_flats[slot] = quad.flats;

    vec4 bounds = pixel_bounds(quad, tile_start), deepest = inside + max(a, 0) * (BLOCK.x - 1) + max(b, 0) * (BLOCK.y - 1);
    for (uint block = 0; block < BLOCKS; block++) {
        vec2 first = block_start(block);
        bool is_near = min_of(vec4(first + (BLOCK - 1) - bounds.xy, bounds.zw - first)) >= 0;
        if (winding != 0 && is_near && min_of(deepest + a * first.x + b * first.y) >= 0)
            atomicOr(block_masks[block][slot / 32], 1u << slot % 32);
    }
}

void draw_listed(uint count, uint block, vec2 pixel, inout vec4 color) {
    if (thread < BLOCKS * BATCH / 32)
        block_masks[thread % BLOCKS][thread / BLOCKS] = 0;
    barrier();
    if (thread < count)
        set_up(thread);
    barrier();
    for (uint word = 0; word < BATCH / 32; word++) {
        for (uint mask = block_masks[block][word]; mask != 0; mask &= mask - 1) {
            uint slot = word * 32 + findLSB(mask);
            if (min_of(insides[slot] + x_steps[slot] * pixel.x + y_steps[slot] * pixel.y) >= 0) {
                slopes = uv_slopes[slot];
                color = blend(shade(first_uvs[slot] + slopes.xy * pixel.x + slopes.zw * pixel.y, quad_flats[slot]), color);
            }
        }
    }
    barrier();
}

// A prefix sum: the sum of `count` over the threads before this one, and over all.
uvec2 prefix_sum(uint count) {
    counts[thread] = count;
    barrier();
    if (thread < EDGE) {
        uint sum = 0;
        for (uint i = 0; i < EDGE; i++) {
            uint next = counts[thread * EDGE + i];
            counts[thread * EDGE + i] = sum;
            sum += next;
        }
        row_counts[thread] = sum;
    }
    barrier();
    uvec2 sums = uvec2(counts[thread], 0);
    for (uint row = 0; row < EDGE; row++)
        sums += uvec2(row < thread / EDGE, 1) * row_counts[row];
    return sums;
}

// Clears the lowest bit that is set, and gives its index.
uint take_lowest(inout uvec4 bits) {
    uvec4 places = uvec4(findLSB(bits)) | uvec4(0, 32, 64, 96);
    uint place = min(min(places.x, places.y), min(places.z, places.w));
    bits &= bits - uvec4(equal(places, uvec4(place)));
    return place;
}

void main() {
    uint block = thread / (BLOCK.x * BLOCK.y);
    ivec2 pixel = block_start(block) + ivec2(thread % BLOCK.x, thread / BLOCK.x % BLOCK.y);
    bool is_in_area = all(lessThan(tile_start + pixel, area.xy + area.zw));
    vec4 color = is_in_area ? imageLoad(picture, tile_start + pixel) : vec4(0);

    uint size = mask_words / 4, column = gl_WorkGroupID.x * size, row = (tile_count.x + gl_WorkGroupID.y) * size;
    uint found = 0, drawn = 0;
    for (uint start = 0; start < size; start += THREADS) {
        uint at = start + thread;
        uvec4 bits = at < size ? masks[column + at] & masks[row + at] : uvec4(0);
        ivec4 bit_counts = bitCount(bits);
        uvec2 sums = prefix_sum(bit_counts.x + bit_counts.y + bit_counts.z + bit_counts.w);
        uint place = found + sums.x;
        found += sums.y;
        // A batch that is not full waits for more, unless none will come.
        uint min_count = start + THREADS < size ? BATCH : 1;
        for (;;) {
            for (; place < drawn + BATCH && bits != uvec4(0); place++)
                listed_quads[place - drawn] = at * 128 + take_lowest(bits);
            uint count = min(found - drawn, BATCH);
            if (count < min_count)
                break;
            draw_listed(count, block, pixel, color);
            drawn += count;
        }
    }
    if (is_in_area && found > 0)
        imageStore(picture, tile_start + pixel, color);
}

#endif
