/* The dialogues of a scene as one graph: where they run together, part and meet again. */
#pragma once

#include "tools/explore/explore.h"

enum {
    AGE_STORY_START, /* the first two passages have no lines */
    AGE_STORY_END,
};

/* Lines that always follow one another. */
typedef struct AgePassage {
    const AgeDialogue *dialogue; /* the first that has them */
    size_t first_line;
    size_t line_count;
    size_t exit_count;
} AgePassage;

typedef struct AgeStoryEdge {
    uint32_t from;
    uint32_t to;
    const AgeDialogue *dialogue; /* of those that go this way, the one with the fewest seeds */
} AgeStoryEdge;

/* It borrows from the exploration. */
typedef struct AgeStoryGraph {
    AGE_ARRAY(AgePassage) passages;
    AGE_ARRAY(AgeStoryEdge) edges;
} AgeStoryGraph;

AgeStoryGraph age_story_graph(const AgeExploration *exploration);
void age_story_graph_free(AgeStoryGraph *graph);
