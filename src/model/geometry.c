#include "model/geometry.h"

#include <math.h>

AgeMatrix age_rotation_matrix(AgeVector axis, float degrees)
{
    float length = sqrtf(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    if (!(length > 0) || degrees == 0)
        return AGE_IDENTITY_MATRIX;

    float x = axis.x / length;
    float y = axis.y / length;
    float z = axis.z / length;
    /* In double precision, so that the last bit of a C library's sine does not reach the pixels. */
    double radians = degrees * M_PI / 180;
    float c = (float)cos(radians);
    float s = (float)sin(radians);
    float k = 1 - c;
    return (AgeMatrix){{
        {c + x * x * k, x * y * k + z * s, x * z * k - y * s},
        {x * y * k - z * s, c + y * y * k, y * z * k + x * s},
        {x * z * k + y * s, y * z * k - x * s, c + z * z * k},
    }};
}
