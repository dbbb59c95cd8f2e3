/* The runs that are still to be made, and the order that makes the most of a limited number. */
#pragma once

#include "tools/explore/path.h"

enum {
    AGE_MAX_LEADS = 1 << 16 /* beyond it, only leads to a branch that no run has taken are kept */
};

/* Seeds that should take a run along a known path, and then off it. */
typedef struct AgeLead {
    AgeFlags seeds;
    uint64_t route;  /* a hash of the decisions up to and with the reversed one */
    uint64_t branch; /* and of that one alone */
    uint64_t turn;   /* and of only its instruction and direction, whatever the formula */
    bool promising;  /* the run that suggested it showed a new dialogue */
} AgeLead;

typedef AGE_ARRAY(AgeLead) AgeLeads;

void age_leads_free(AgeLeads *leads);

/* All zeros is empty. */
typedef struct AgeFrontier {
    AgeLeads leads; /* oldest first */
    AgeIntMap known_routes;
    AgeIntMap taken_branches; /* and turns */
    bool overflowed;
} AgeFrontier;

void age_frontier_free(AgeFrontier *frontier);

/* A lead for each way off the path that is not known yet. Threads may call this side by side. */
AgeLeads age_frontier_find_leads(const AgeFrontier *frontier, const AgePath *path, const AgeFlags *seeds);

/* Notes a run's path, and takes its leads. */
void age_frontier_add(AgeFrontier *frontier, const AgePath *path, AgeLeads *leads, bool promising);

/* Removes the best `count` leads, or all that there are. */
AgeLeads age_frontier_take(AgeFrontier *frontier, size_t count);
