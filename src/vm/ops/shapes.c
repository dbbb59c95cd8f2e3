/* Whether boxes, polygons and ellipses meet. The original asks Windows for regions, whose rule for edge
 * pixels is not known. Here a pixel belongs to the exact shape, with its top and left edges inside. */
#include <math.h>

#include "vm/ops/ops.h"

enum {
    MAX_COORDINATE = 1 << 27,
    MAX_CORNERS = 1 << 10,
    MAX_ROWS = 1 << 14, /* that two shapes may share */
};

typedef struct Box {
    int64_t left, right, top, bottom;
} Box;

typedef struct Point {
    int64_t x, y;
} Point;

/* Without corners it is the ellipse in its bounds. */
typedef struct Shape {
    Box bounds;
    AGE_ARRAY(Point) corners;
} Shape;

/* Where a row of pixels enters or leaves a shape: the first pixel on the far side. */
typedef struct Crossing {
    int64_t x;
    int shape;
    int winding;
} Crossing;

typedef AGE_ARRAY(Crossing) Crossings;

/* From three operands: four cells, and an offset. */
static Box read_box(AgeArgs *args, int first)
{
    AgeRef cells = age_address(args, first);
    int64_t x = age_int(args, first + 1);
    int64_t y = age_int(args, first + 2);
    Box box = {.left = age_element(args, cells, 0) + x};
    box.right = age_element(args, cells, 1) + x;
    box.top = age_element(args, cells, 2) + y;
    box.bottom = age_element(args, cells, 3) + y;
    return box;
}

AGE_VM_HANDLER(boxes_overlap)
{
    Box a = read_box(args, 1);
    Box b = read_box(args, 4);
    int64_t gaps = (b.bottom - a.top) | (b.right - a.left) | (a.bottom - b.top) | (a.right - b.left);
    age_set_int(args, 0, (int32_t)gaps >= 0);
}

static bool read_ellipse(AgeArgs *args, int first, Shape *shape)
{
    Box box = read_box(args, first);
    shape->bounds = (Box){AGE_MIN(box.left, box.right), AGE_MAX(box.left, box.right),
                          AGE_MIN(box.top, box.bottom), AGE_MAX(box.top, box.bottom)};
    box = shape->bounds;
    if (AGE_MIN(box.left, box.top) >= -MAX_COORDINATE && AGE_MAX(box.right, box.bottom) <= MAX_COORDINATE)
        return true;
    age_vm_warn(args->vm, "an ellipse is too large");
    return false;
}

/* From five operands: the arrays of x and y, a count, and an offset. */
static bool read_polygon(AgeArgs *args, int first, Shape *shape)
{
    AgeRef xs = age_address(args, first);
    AgeRef ys = age_address(args, first + 1);
    int32_t count = age_int(args, first + 2);
    Point offset = {.x = age_int(args, first + 3)};
    offset.y = age_int(args, first + 4);
    if (count < 2 || count > MAX_CORNERS) {
        age_vm_warn(args->vm, "a polygon needs from 2 to %d corners", MAX_CORNERS);
        return false;
    }
    shape->bounds = (Box){.top = INT64_MAX, .bottom = INT64_MIN};
    for (int32_t i = 0; i < count; i++) {
        Point corner = {.x = age_element(args, xs, i) + offset.x};
        corner.y = age_element(args, ys, i) + offset.y;
        age_array_push(&shape->corners, corner);
        shape->bounds.top = AGE_MIN(shape->bounds.top, corner.y);
        shape->bounds.bottom = AGE_MAX(shape->bounds.bottom, corner.y);
    }
    return true;
}

/* The outline runs from a quarter of a pixel before the box to seven quarters short of its far side. */
static bool ellipse_span(Box box, int64_t y, int64_t *start, int64_t *end)
{
    double radius_x = (double)(box.right - box.left) / 2 - 0.75;
    double radius_y = (double)(box.bottom - box.top) / 2 - 0.75;
    double height = ((double)y - ((double)(box.top + box.bottom) / 2 - 1)) / radius_y;
    if (radius_x <= 0 || radius_y <= 0 || fabs(height) >= 1)
        return false;
    double middle = (double)(box.left + box.right) / 2 - 1;
    double reach = radius_x * sqrt(1 - height * height);
    *start = (int64_t)ceil(middle - reach);
    *end = (int64_t)ceil(middle + reach);
    return true;
}

static void cross_row(const Shape *shape, int number, int64_t y, Crossings *crossings)
{
    int64_t start;
    int64_t end;
    if (shape->corners.count == 0 && ellipse_span(shape->bounds, y, &start, &end)) {
        age_array_push(crossings, (Crossing){start, number, 1});
        age_array_push(crossings, (Crossing){end, number, -1});
    }
    for (size_t i = 0; i < shape->corners.count; i++) {
        Point from = shape->corners.items[i];
        Point to = shape->corners.items[(i + 1) % shape->corners.count];
        if ((from.y <= y) == (to.y <= y))
            continue;
        double run = (double)(y - from.y) * (double)(to.x - from.x) / (double)(to.y - from.y);
        age_array_push(crossings, (Crossing){from.x + (int64_t)ceil(run), number, from.y < to.y ? 1 : -1});
    }
}

static int compare_crossings(const void *left, const void *right)
{
    const Crossing *a = left;
    const Crossing *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

static bool row_is_shared(const Shape shapes[2], int64_t y, Crossings *crossings)
{
    crossings->count = 0;
    cross_row(&shapes[0], 0, y, crossings);
    cross_row(&shapes[1], 1, y, crossings);
    age_array_sort(crossings, compare_crossings);
    int windings[2] = {0};
    for (size_t i = 0; i + 1 < crossings->count; i++) {
        const Crossing *crossing = &crossings->items[i];
        windings[crossing->shape] += crossing->winding;
        if (windings[0] != 0 && windings[1] != 0 && crossing[1].x > crossing->x)
            return true;
    }
    return false;
}

/* Writes the result, which is 0 unless both shapes were `valid`, and frees them. */
static void intersect(AgeArgs *args, bool valid, Shape shapes[2])
{
    int64_t top = AGE_MAX(shapes[0].bounds.top, shapes[1].bounds.top);
    int64_t bottom = AGE_MIN(shapes[0].bounds.bottom, shapes[1].bounds.bottom);
    if (valid && bottom - top > MAX_ROWS) {
        age_vm_warn(args->vm, "only the first %d rows of two shapes are compared", MAX_ROWS);
        bottom = top + MAX_ROWS;
    }
    Crossings crossings = {0};
    bool meet = false;
    for (int64_t y = top; valid && !meet && y < bottom; y++)
        meet = row_is_shared(shapes, y, &crossings);
    age_set_int(args, 0, meet);
    age_array_free(&crossings);
    age_array_free(&shapes[0].corners);
    age_array_free(&shapes[1].corners);
}

AGE_VM_HANDLER(polygons_intersect)
{
    Shape shapes[2] = {0};
    intersect(args, read_polygon(args, 1, &shapes[0]) && read_polygon(args, 6, &shapes[1]), shapes);
}

AGE_VM_HANDLER(ellipse_and_polygon_intersect)
{
    Shape shapes[2] = {0};
    intersect(args, read_ellipse(args, 1, &shapes[0]) && read_polygon(args, 4, &shapes[1]), shapes);
}

AGE_VM_HANDLER(ellipses_intersect)
{
    Shape shapes[2] = {0};
    intersect(args, read_ellipse(args, 1, &shapes[0]) && read_ellipse(args, 4, &shapes[1]), shapes);
}

AGE_VM_HANDLER(point_in_ellipse)
{
    int32_t x = age_int(args, 1);
    int32_t y = age_int(args, 2);
    Shape ellipse = {0};
    int64_t start;
    int64_t end;
    bool has_row = read_ellipse(args, 3, &ellipse) && ellipse_span(ellipse.bounds, y, &start, &end);
    age_set_int(args, 0, has_row && x >= start && x < end);
}

const AgeVmBinding age_shape_ops[] = {
    {AGE_OP_BOXES_OVERLAP, boxes_overlap},
    {AGE_OP_POLYGONS_INTERSECT, polygons_intersect},
    {AGE_OP_ELLIPSE_POLYGON_INTERSECT, ellipse_and_polygon_intersect},
    {AGE_OP_ELLIPSES_INTERSECT, ellipses_intersect},
    {AGE_OP_POINT_IN_ELLIPSE, point_in_ellipse},
    {0},
};
