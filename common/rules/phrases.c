#include "common/rules/phrases.h"

void phrase_result(Buffer *out, Status result, Reason reason, const char *x_name,
                   const char *o_name) {
    if (result == STATUS_DRAW) {
        buffer_add_text(out,
                        reason == REASON_AGREED ? "It's a draw, by agreement." : "It's a draw!");
        return;
    }
    const char *winner = result == STATUS_X_WIN ? x_name : o_name;
    const char *loser = result == STATUS_X_WIN ? o_name : x_name;
    if (reason == REASON_RESIGN) buffer_printf(out, "%s resigned. ", loser);
    if (reason == REASON_TIME) buffer_printf(out, "%s ran out of time. ", loser);
    if (reason == REASON_ABANDONED) buffer_printf(out, "%s did not come back. ", loser);
    if (strcmp(winner, loser) == 0)
        buffer_printf(out, "%s (%c) wins!", winner, result == STATUS_X_WIN ? 'X' : 'O');
    else
        buffer_printf(out, "%s wins!", winner);
}

void phrase_score(Buffer *out, const char *const names[SEATS], const uint32_t wins[SEATS],
                  uint32_t draws) {
    buffer_printf(out, "%s %u, %s %u, draws %u", names[0], wins[0], names[1], wins[1], draws);
}
