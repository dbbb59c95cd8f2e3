#include "formats/libzip.h"

#define ADDRESS(name) zip_##name,
const AgeLibzip age_libzip_module = {AGE_LIBZIP_FUNCTIONS(ADDRESS)};

const AgeLibzip *age_libzip(AgeError *error)
{
    (void)error;
    return &age_libzip_module;
}
