// Points and rectangles, with y down.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct point {
    float x, y;
} point;

typedef struct rect {
    float x, y, width, height;
} rect;

static inline float distance_between(point a, point b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static inline float rect_right(rect r) {
    return r.x + r.width;
}

static inline float rect_bottom(rect r) {
    return r.y + r.height;
}

static inline point rect_middle(rect r) {
    return (point){r.x + r.width / 2, r.y + r.height / 2};
}

static inline rect rect_around(point middle, float width, float height) {
    return (rect){middle.x - width / 2, middle.y - height / 2, width, height};
}

static inline rect rect_between(point a, point b) {
    return (rect){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

// Negative margins grow it.
static inline rect rect_inset(rect r, float x, float y) {
    return (rect){r.x + x, r.y + y, r.width - 2 * x, r.height - 2 * y};
}

static inline bool rect_has(rect r, point p) {
    return p.x >= r.x && p.x < rect_right(r) && p.y >= r.y && p.y < rect_bottom(r);
}

static inline bool rects_equal(rect a, rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline bool rects_intersect(rect a, rect b) {
    return a.x <= rect_right(b) && b.x <= rect_right(a) && a.y <= rect_bottom(b) && b.y <= rect_bottom(a);
}

static inline bool rect_encloses(rect outer, rect inner) {
    return outer.x <= inner.x && outer.y <= inner.y && rect_right(inner) <= rect_right(outer) &&
           rect_bottom(inner) <= rect_bottom(outer);
}

static inline rect rect_union(rect a, rect b) {
    return rect_between((point){fminf(a.x, b.x), fminf(a.y, b.y)},
                        (point){fmaxf(rect_right(a), rect_right(b)), fmaxf(rect_bottom(a), rect_bottom(b))});
}

static inline rect rect_overlap(rect a, rect b) {
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (rect){x, y, fmaxf(fminf(rect_right(a), rect_right(b)) - x, 0),
                  fmaxf(fminf(rect_bottom(a), rect_bottom(b)) - y, 0)};
}

// Moved as little as keeps it within `bounds`.
static inline rect rect_kept_in(rect r, rect bounds) {
    r.x = fmaxf(fminf(r.x, rect_right(bounds) - r.width), bounds.x);
    r.y = fmaxf(fminf(r.y, rect_bottom(bounds) - r.height), bounds.y);
    return r;
}

// Each takes a strip off a rectangle and gives it.

static inline rect cut_top(rect *r, float height) {
    r->y += height;
    r->height -= height;
    return (rect){r->x, r->y - height, r->width, height};
}

static inline rect cut_bottom(rect *r, float height) {
    r->height -= height;
    return (rect){r->x, rect_bottom(*r), r->width, height};
}

static inline rect cut_left(rect *r, float width) {
    r->x += width;
    r->width -= width;
    return (rect){r->x - width, r->y, width, r->height};
}

static inline rect cut_right(rect *r, float width) {
    r->width -= width;
    return (rect){rect_right(*r), r->y, width, r->height};
}
