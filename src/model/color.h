/* Colours are 0xAARRGGBB, and never premultiplied. */
#pragma once

#define AGE_ALPHA_MASK 0xff000000u
#define AGE_RGB_MASK 0x00ffffffu

#define AGE_WHITE 0xffffffffu
#define AGE_BLACK 0xff000000u
