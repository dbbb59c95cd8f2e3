#include "support/screenshot.h"

#include "formats/png.h"
#include "support/test.h"

static AgeImage read_picture(const char *path)
{
    AgeImage image;
    AgeError error;
    assert_succeeds(age_png_read_file(path, &image, &error), error);
    return image;
}

int count_bright(const char *path, AgeRect area, uint32_t level)
{
    AgeImage image = read_picture(path);
    int count = 0;
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (int32_t x = area.left; x < area.right; x++) {
            uint32_t pixel = image.pixels[y * image.width + x];
            count += (pixel >> 16 & 0xff) >= level || (pixel >> 8 & 0xff) >= level || (pixel & 0xff) >= level;
        }
    }
    age_image_free(&image);
    return count;
}

bool look_alike(const char *path, const char *other_path, AgeRect area)
{
    AgeImage image = read_picture(path);
    AgeImage other = read_picture(other_path);
    size_t row_size = (size_t)age_rect_width(area) * sizeof *image.pixels;
    bool alike = true;
    for (int32_t y = area.top; y < area.bottom; y++) {
        int32_t start = y * image.width + area.left;
        alike &= memcmp(image.pixels + start, other.pixels + start, row_size) == 0;
    }
    age_image_free(&image);
    age_image_free(&other);
    return alike;
}
