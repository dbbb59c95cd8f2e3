#include "model/image.h"

#include "base/memory.h"

bool age_image_size_is_valid(int64_t width, int64_t height)
{
    return width > 0 && height > 0 && width <= AGE_MAX_IMAGE_SIDE && height <= AGE_MAX_IMAGE_SIDE &&
           width * height <= AGE_MAX_IMAGE_PIXELS;
}

AgeImage age_image_new(int32_t width, int32_t height)
{
    return (AgeImage){width, height, age_alloc((size_t)width * (size_t)height, sizeof(uint32_t))};
}

void age_image_free(AgeImage *image)
{
    free(image->pixels);
    *image = (AgeImage){0};
}
