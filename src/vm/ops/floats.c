/* Float arithmetic. The original rounds the exact result of each operation once, to 24 bits, and takes
 * integer operands exactly. Computing in double and converting would round twice. */
#include <math.h>

#include "vm/ops/ops.h"

/* `nearest` is the exact result rounded to a double, and `error` has the sign of what that left out. Making
 * an inexact double odd keeps it off the halfway points between floats, so the conversion is correct. */
static float round_once(double nearest, double error)
{
    uint64_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    if (isfinite(nearest) && isfinite(error) && error != 0 && bits % 2 == 0)
        nearest = nextafter(nearest, error > 0 ? HUGE_VAL : -HUGE_VAL);
    return (float)nearest;
}

static float sum(double a, double b)
{
    double nearest = a + b;
    double from_b = nearest - a;
    return round_once(nearest, (a - (nearest - from_b)) + (b - from_b));
}

static float product(double a, double b)
{
    return round_once(a * b, fma(a, b, -(a * b)));
}

static float quotient(double a, double b)
{
    return round_once(a / b, fma(-(a / b), b, a) * copysign(1, b));
}

#define DEFINE_HANDLER(name, store, result) \
    AGE_VM_HANDLER(name)                    \
    {                                       \
        double a = age_float(args, 1);      \
        double b = age_float(args, 2);      \
        store(args, 0, result);             \
    }

DEFINE_HANDLER(add, age_set_float, sum(a, b))
DEFINE_HANDLER(subtract, age_set_float, sum(a, -b))
DEFINE_HANDLER(multiply, age_set_float, product(a, b))
DEFINE_HANDLER(divide, age_set_float, quotient(a, b))
DEFINE_HANDLER(modulo, age_set_float, (float)fmod(a, b))
DEFINE_HANDLER(equal, age_set_int, a == b)
DEFINE_HANDLER(unequal, age_set_int, a != b)
DEFINE_HANDLER(less, age_set_int, a < b)
DEFINE_HANDLER(less_or_equal, age_set_int, a <= b)
DEFINE_HANDLER(greater, age_set_int, a > b)
DEFINE_HANDLER(greater_or_equal, age_set_int, a >= b)

AGE_VM_HANDLER(move)
{
    age_set_float(args, 0, (float)age_float(args, 1));
}

AGE_VM_HANDLER(int_to_float)
{
    age_set_float(args, 0, (float)age_int(args, 1));
}

AGE_VM_HANDLER(float_to_int)
{
    age_set_int(args, 0, age_truncate(age_float(args, 1)));
}

const AgeVmBinding age_float_ops[] = {
    {AGE_OP_ADD_FLOAT, add},
    {AGE_OP_SUB_FLOAT, subtract},
    {AGE_OP_MUL_FLOAT, multiply},
    {AGE_OP_DIV_FLOAT, divide},
    {AGE_OP_MOD_FLOAT, modulo},
    {AGE_OP_EQ_FLOAT, equal},
    {AGE_OP_NE_FLOAT, unequal},
    {AGE_OP_LT_FLOAT, less},
    {AGE_OP_LTE_FLOAT, less_or_equal},
    {AGE_OP_GR_FLOAT, greater},
    {AGE_OP_GRE_FLOAT, greater_or_equal},
    {AGE_OP_MOV_FLOAT, move},
    {AGE_OP_INT_TO_FLOAT, int_to_float},
    {AGE_OP_FLOAT_TO_INT, float_to_int},
    {0},
};
