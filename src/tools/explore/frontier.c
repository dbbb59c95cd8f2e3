#include "tools/explore/frontier.h"

#include "tools/explore/solver.h"

void age_leads_free(AgeLeads *leads)
{
    AGE_EACH (lead, leads)
        age_array_free(&lead->seeds);
    age_array_free(leads);
}

void age_frontier_free(AgeFrontier *frontier)
{
    age_leads_free(&frontier->leads);
    age_int_map_free(&frontier->known_routes);
    age_int_map_free(&frontier->taken_branches);
}

static bool contains(const AgeIntMap *set, uint64_t key)
{
    uint32_t unused;
    return age_int_map_get(set, key, &unused);
}

static uint64_t turn_of(const AgeDecision *decision, bool reversed)
{
    return age_hash_pair(age_place_key(decision->script, decision->offset),
                         (decision->condition.number != 0) != reversed);
}

static uint64_t branch_of(const AgePath *path, const AgeDecision *decision, bool reversed)
{
    return age_hash_pair(turn_of(decision, reversed), age_path_term(path, decision->condition)->shape);
}

AgeLeads age_frontier_find_leads(const AgeFrontier *frontier, const AgePath *path, const AgeFlags *seeds)
{
    AgeLeads leads = {0};
    uint64_t route = 0;
    for (size_t index = 0; index < path->decisions.count; index++) {
        const AgeDecision *decision = &path->decisions.items[index];
        AgeLead lead = {.branch = branch_of(path, decision, true), .turn = turn_of(decision, true)};
        lead.route = age_hash_pair(route, lead.branch);
        route = age_hash_pair(route, branch_of(path, decision, false));
        if (contains(&frontier->known_routes, lead.route))
            continue;
        lead.seeds = age_flags_copy(seeds);
        if (age_reverse_decision(path, index, &lead.seeds))
            age_array_push(&leads, lead);
        else
            age_array_free(&lead.seeds);
    }
    return leads;
}

static void add_lead(AgeFrontier *frontier, AgeLead lead)
{
    bool is_new = !contains(&frontier->known_routes, lead.route);
    bool fits = frontier->leads.count < AGE_MAX_LEADS || !contains(&frontier->taken_branches, lead.branch);
    frontier->overflowed |= is_new && !fits;
    if (is_new && fits) {
        age_int_map_set(&frontier->known_routes, lead.route, 0);
        age_array_push(&frontier->leads, lead);
    } else {
        age_array_free(&lead.seeds);
    }
}

void age_frontier_add(AgeFrontier *frontier, const AgePath *path, AgeLeads *leads, bool promising)
{
    uint64_t route = 0;
    AGE_EACH (decision, &path->decisions) {
        uint64_t branch = branch_of(path, decision, false);
        route = age_hash_pair(route, branch);
        age_int_map_set(&frontier->known_routes, route, 0);
        age_int_map_set(&frontier->taken_branches, branch, 0);
        age_int_map_set(&frontier->taken_branches, turn_of(decision, false), 0);
    }
    AGE_EACH (lead, leads) {
        lead->promising = promising;
        add_lead(frontier, *lead);
    }
    age_array_free(leads);
}

/* Paths multiply with every option that a scene looks at, and most of them show nothing new. */
typedef enum Rank {
    RANK_NEW_TURN,
    RANK_NEW_BRANCH,
    RANK_PROMISING,
    RANK_OTHER,
    RANKS,
} Rank;

static Rank rank_of(const AgeFrontier *frontier, const AgeLead *lead)
{
    if (!contains(&frontier->taken_branches, lead->turn))
        return RANK_NEW_TURN;
    if (!contains(&frontier->taken_branches, lead->branch))
        return RANK_NEW_BRANCH;
    return lead->promising ? RANK_PROMISING : RANK_OTHER;
}

AgeLeads age_frontier_take(AgeFrontier *frontier, size_t count)
{
    AgeLeads taken = {0};
    for (Rank rank = 0; rank < RANKS && taken.count < count; rank++) {
        size_t kept = 0;
        AGE_EACH (lead, &frontier->leads) {
            if (taken.count < count && rank_of(frontier, lead) <= rank) {
                age_int_map_set(&frontier->taken_branches, lead->branch, 0);
                age_int_map_set(&frontier->taken_branches, lead->turn, 0);
                age_array_push(&taken, *lead);
            } else {
                frontier->leads.items[kept++] = *lead;
            }
        }
        frontier->leads.count = kept;
    }
    return taken;
}
