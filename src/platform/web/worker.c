#include "platform/web/worker.h"

#include <emscripten.h>

/* clang-format off */
EM_JS(void, age_worker_post, (const char *json), { Module.host.post(JSON.parse(UTF8ToString(json))); })

EM_JS(void, age_worker_play, (const int16_t *samples, size_t frames), {
    Module.host.play(new Int16Array(HEAPU8.buffer, samples, 2 * frames));
})

EM_JS(void, age_worker_show, (const void *pixels, int32_t width, int32_t height), {
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * height);
    Module.host.show(new ImageData(bytes, width, height));
})

EM_JS(void, age_worker_draw, (const void *pixels, int32_t x, int32_t y, int32_t columns, int32_t rows,
                              int32_t frame_width, int32_t frame_height), {
    // Making an ImageData takes as long as drawing it. A view of memory that has since grown has no offset.
    let band = Module.band;
    if (band?.data.byteOffset !== pixels || band.width !== frame_width || band.height < rows) {
        const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * frame_width * rows);
        band = Module.band = new ImageData(bytes, frame_width);
    }
    Module.host.draw(band, x, y, columns, rows, frame_height);
})

EM_JS(double, age_worker_clock_ms, (void), { return performance.now(); })
/* clang-format on */
