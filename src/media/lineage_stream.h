/* Canvases in a state stream, by their lineage. What several of them descend from is stored once. The stream
 * is trusted, so it must be of a state that never leaves the process. */
#pragma once

#include "base/map.h"
#include "media/canvas.h"

/* Set the first three fields, and zero the rest. */
typedef struct AgeLineageStream {
    AgeStateStream *stream;
    AgeCanvas *(*open_picture)(void *context, int32_t resource, uint32_t color_key);
    void *context;

    AgeIntMap numbers; /* of the lineages that have been stored, from 0 */
    uint32_t stored_count;
    AGE_ARRAY(AgeCanvas *) rebuilt; /* by those numbers */
} AgeLineageStream;

void age_lineage_stream_free(AgeLineageStream *lineages);

/* Accepts NULL. The canvas must last until the stream is freed. */
void age_lineage_stream_store(AgeLineageStream *lineages, AgeCanvas *canvas);

/* Gives the caller the canvas that was stored next, or NULL. Its pixels are not worked out yet. */
AgeCanvas *age_lineage_stream_rebuild(AgeLineageStream *lineages);
