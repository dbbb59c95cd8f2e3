#include "formats/picture.h"

#include "formats/agf.h"
#include "formats/bmp.h"

bool age_picture_read_info(AgeBytes file, AgePictureInfo *info, AgeError *error)
{
    return age_is_bmp(file) ? age_bmp_read_info(file, info, error) : age_agf_read_info(file, info, error);
}

bool age_picture_decode(AgeBytes file, AgeImage *image, AgeError *error)
{
    return age_is_bmp(file) ? age_bmp_decode(file, image, error) : age_agf_decode(file, image, error);
}
