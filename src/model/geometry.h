/* Rectangles, vectors and the transforms of the plane. x runs right and y down. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* The right and bottom edges lie outside. */
typedef struct AgeRect {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} AgeRect;

/* The far edges wrap around in 32 bits, as the original's do. */
static inline AgeRect age_rect_at(int32_t x, int32_t y, int32_t width, int32_t height)
{
    return (AgeRect){x, y, (int32_t)((uint32_t)x + (uint32_t)width),
                     (int32_t)((uint32_t)y + (uint32_t)height)};
}

static inline int32_t age_rect_width(AgeRect rect)
{
    return (int32_t)((uint32_t)rect.right - (uint32_t)rect.left);
}

static inline int32_t age_rect_height(AgeRect rect)
{
    return (int32_t)((uint32_t)rect.bottom - (uint32_t)rect.top);
}

static inline bool age_rect_is_empty(AgeRect rect)
{
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

static inline AgeRect age_rect_intersection(AgeRect a, AgeRect b)
{
    return (AgeRect){AGE_MAX(a.left, b.left), AGE_MAX(a.top, b.top), AGE_MIN(a.right, b.right),
                     AGE_MIN(a.bottom, b.bottom)};
}

/* The smallest rectangle that holds both. An empty one adds nothing. */
static inline AgeRect age_rect_union(AgeRect a, AgeRect b)
{
    if (age_rect_is_empty(a) || age_rect_is_empty(b))
        return age_rect_is_empty(a) ? b : a;
    return (AgeRect){AGE_MIN(a.left, b.left), AGE_MIN(a.top, b.top), AGE_MAX(a.right, b.right),
                     AGE_MAX(a.bottom, b.bottom)};
}

static inline int64_t age_rect_area(AgeRect rect)
{
    return age_rect_is_empty(rect) ? 0 : (int64_t)age_rect_width(rect) * age_rect_height(rect);
}

static inline bool age_rect_contains(AgeRect outer, AgeRect inner)
{
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/* The products must fit in 32 bits. */
static inline AgeRect age_rect_scaled(AgeRect rect, int32_t scale)
{
    return (AgeRect){rect.left * scale, rect.top * scale, rect.right * scale, rect.bottom * scale};
}

typedef struct AgeVector {
    float x;
    float y;
    float z;
} AgeVector;

/* For row vectors: v goes to v.x * rows[0] + v.y * rows[1] + v.z * rows[2]. */
typedef struct AgeMatrix {
    AgeVector rows[3];
} AgeMatrix;

#define AGE_IDENTITY_MATRIX ((AgeMatrix){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

/* A positive angle about (0, 0, 1) is clockwise on screen. An axis of no length gives no rotation. */
AgeMatrix age_rotation_matrix(AgeVector axis, float degrees);

/* (x, y) goes to (x * xx + y * yx + dx, x * xy + y * yy + dy). */
typedef struct AgeAffine {
    float xx;
    float xy;
    float yx;
    float yy;
    float dx;
    float dy;
} AgeAffine;

static inline AgeAffine age_affine_shift(float dx, float dy)
{
    return (AgeAffine){.xx = 1, .yy = 1, .dx = dx, .dy = dy};
}
