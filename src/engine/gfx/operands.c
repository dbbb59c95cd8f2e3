/* The groups of operands that many graphics opcodes share. */
#include "engine/gfx/internal.h"

static float coordinate_operand(AgeEngine *engine, AgeArgs *args, int operand)
{
    return engine->rules.float_transforms ? (float)age_float(args, operand) : (float)age_int(args, operand);
}

void age_set_coordinate(AgeEngine *engine, AgeArgs *args, int operand, float value)
{
    if (engine->rules.float_transforms)
        age_set_float(args, operand, value);
    else
        age_set_int(args, operand, age_truncate(value));
}

AgeVector age_vector_operands(AgeEngine *engine, AgeArgs *args, int first)
{
    AgeVector vector;
    vector.x = coordinate_operand(engine, args, first);
    vector.y = coordinate_operand(engine, args, first + 1);
    vector.z = coordinate_operand(engine, args, first + 2);
    return vector;
}

void age_set_vector_operands(AgeEngine *engine, AgeArgs *args, int first, AgeVector vector)
{
    age_set_coordinate(engine, args, first, vector.x);
    age_set_coordinate(engine, args, first + 1, vector.y);
    age_set_coordinate(engine, args, first + 2, vector.z);
}

AgeVector age_scale_operands(AgeEngine *engine, AgeArgs *args, int first)
{
    AgeVector percent = age_vector_operands(engine, args, first);
    return (AgeVector){percent.x / 100, percent.y / 100, percent.z / 100};
}

AgeRotation age_rotation_operands(AgeEngine *engine, AgeArgs *args, int first)
{
    AgeVector axis = age_vector_operands(engine, args, first);
    float degrees = coordinate_operand(engine, args, first + 3);
    return (AgeRotation){age_rotation_matrix(axis, degrees), axis, degrees};
}

AgeRect age_rect_operands(AgeArgs *args, int first)
{
    return age_rect_at(age_int(args, first), age_int(args, first + 1), age_int(args, first + 2),
                       age_int(args, first + 3));
}

uint32_t age_color_operands(AgeArgs *args, int first, uint32_t current)
{
    int32_t alpha = age_int(args, first);
    int32_t rgb = age_int(args, first + 1);
    return (alpha < 0 ? current & AGE_ALPHA_MASK : (uint32_t)AGE_MIN(alpha, UINT8_MAX) << 24) |
           ((rgb < 0 ? current : (uint32_t)rgb) & AGE_RGB_MASK);
}
