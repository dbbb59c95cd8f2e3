/* Stands in for libzip.c in a program that has modules. */
#include "formats/libzip.h"
#include "platform/system.h"

const AgeLibzip *age_libzip(AgeError *error)
{
    return age_load_module("zip", "age_libzip_module", error);
}
