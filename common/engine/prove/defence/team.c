#include "common/engine/prove/defence/team.h"

// A helper's node counter calls this in place of a budget, once every COUNTER_POLL_EVERY positions.
static bool report_nodes(void *context, uint64_t nodes) {
    Team *team = context;
    (void)nodes;
    team->uncounted += COUNTER_POLL_EVERY;
    return false;
}

NodeCounter team_helper_counter(Team *team) {
    return (NodeCounter){.budget = {report_nodes, team},
                         .pause_at = UINT64_MAX,
                         .stop_at = UINT64_MAX,
                         .next_poll = COUNTER_POLL_EVERY};
}

void team_count_helpers(Team *team, NodeCounter *leader) {
    leader->nodes += atomic_exchange(&team->uncounted, 0);
}

bool team_claim(Team *team, uint64_t task) {
    return atomic_exchange(&team->busy[task % TEAM_BUSY_SLOTS], task) != task;
}

void team_release(Team *team, uint64_t task) {
    atomic_compare_exchange_strong(&team->busy[task % TEAM_BUSY_SLOTS], &task, 0);
}
