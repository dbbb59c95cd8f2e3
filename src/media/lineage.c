#include "media/lineage.h"

/* A surface that is drawn on without end would otherwise keep all of its past. */
enum {
    MAX_GENERATIONS = 4
};

AgeLineage *age_lineage_new(AgeLineageKind kind, AgeCanvasInfo info)
{
    AgeLineage *lineage = AGE_NEW(AgeLineage);
    *lineage = (AgeLineage){.owners = 1, .kind = kind, .info = info};
    return lineage;
}

void age_lineage_release(AgeLineage *lineage)
{
    if (!lineage || --lineage->owners > 0)
        return;
    AGE_EACH (step, &lineage->steps) {
        for (int stage = 0; stage < AGE_TEXTURE_STAGES; stage++)
            age_lineage_release(step->textures[stage]);
    }
    age_array_free(&lineage->steps);
    age_lineage_release(lineage->base);
    age_bitmap_free(&lineage->pixels);
    free(lineage);
}

bool age_lineage_adopt(AgeLineage *drawing, AgeLineage **place, AgeLineage *parent)
{
    if (!parent || parent->generations >= MAX_GENERATIONS)
        return false;
    drawing->generations = AGE_MAX(drawing->generations, parent->generations + 1);
    parent->owners++;
    *place = parent;
    return true;
}
