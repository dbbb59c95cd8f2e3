/* What the C code asks of the worker that it runs in. web/src/worker/main.ts has the other side. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Hands over a JSON object, which web/src/protocol.ts describes. */
void age_worker_post(const char *json);

/* Hands over stereo pairs. */
void age_worker_play(const int16_t *samples, size_t frames);

/* Hands over a picture or a cursor, as bytes of red, green, blue and alpha. */
void age_worker_show(const void *pixels, int32_t width, int32_t height);

/* Puts such pixels on the canvas, which shows a frame of `frame_width` by `frame_height`. Their rows are
 * `frame_width` apart, however many `columns` there are. */
void age_worker_draw(const void *pixels, int32_t x, int32_t y, int32_t columns, int32_t rows,
                     int32_t frame_width, int32_t frame_height);

/* The worker's performance.now(). */
double age_worker_clock_ms(void);
