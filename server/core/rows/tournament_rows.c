#include "server/core/rows/tournament_rows.h"

const char *const tournament_format_words[] = {"roundrobin", "arena", NULL};
const char *const tournament_phase_words[] = {"open", "running", "done", NULL};

bool tournament_terms_are_valid(const TournamentTerms *terms) {
    return settings_are_valid(&terms->settings) && terms->minutes >= 0 &&
           terms->minutes <= MAX_ARENA_MINUTES && terms->rounds >= 1 &&
           terms->rounds <= MAX_MATCH_ROUNDS && terms->pause_s >= 0 &&
           terms->pause_s <= MAX_PAUSE_S && terms->opening_moves >= 0 &&
           terms->opening_moves <= most_opening_moves(terms->settings.rules);
}
