#include "common/rules/phrases.h"

#include <stdio.h>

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

Duration phrase_duration(int64_t seconds) {
    static const struct {
        const char *name;
        int64_t size_s;
        int64_t below_s;
    } units[] = {
        {"second", 1, 600}, {"minute", 60, 7200}, {"hour", 3600, 172800}, {"day", 86400, 0}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= units[unit].below_s)
        unit++;
    const long long count = (seconds + units[unit].size_s / 2) / units[unit].size_s;
    Duration duration;
    snprintf(duration.text, sizeof duration.text, "%lld %s%s", count, units[unit].name,
             count == 1 ? "" : "s");
    return duration;
}
