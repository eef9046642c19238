#include "common/programs/gomocup.h"

#include <strings.h>

#include "common/util/scan.h"

enum { OWN_MARK = 1, OPPONENT_MARK = 2 }; // as the BOARD command numbers them

void gomocup_ask(const Dialect *dialect, const Turn *turn, Buffer *out) {
    const Moves *moves = &turn->moves;
    const int n = turn->board->rules.n;
    const int new_moves = moves->count - dialect->known_moves;
    if (!dialect->is_ready) {
        buffer_printf(out, "START %d\n", n);
        return;
    }
    if (dialect->known_moves == 0)
        buffer_printf(out,
                      "INFO rule 0\nINFO win_length %d\nINFO timeout_turn %lld\nINFO "
                      "timeout_match %lld\n",
                      turn->board->rules.k, (long long)turn->move_ms, (long long)turn->clock_ms);
    buffer_printf(out, "INFO time_left %lld\n",
                  (long long)(turn->clock_ms ? smaller(turn->left_ms, INT32_MAX) : INT32_MAX));
    if (new_moves == 0) {
        buffer_add_text(out, "BEGIN\n");
    } else if (new_moves == 1) {
        const int last = moves->cells[moves->count - 1];
        buffer_printf(out, "TURN %d,%d\n", last % n, last / n);
    } else {
        buffer_add_text(out, "BOARD\n");
        for (int i = 0; i < moves->count; i++)
            buffer_printf(out, "%d,%d,%d\n", moves->cells[i] % n, moves->cells[i] / n,
                          (moves->count - i) % 2 == 1 ? OPPONENT_MARK : OWN_MARK);
        buffer_add_text(out, "DONE\n");
    }
}

static bool starts_with_word(const char *line, const char *word) {
    return scan_literal(&line, word);
}

// Some programs answer an INFO key that they do not know with UNKNOWN or ERROR, and play on.
Heard gomocup_hear(Dialect *dialect, const Turn *turn, const char *line, Buffer *out) {
    if (starts_with_word(line, "MESSAGE") || starts_with_word(line, "DEBUG") ||
        starts_with_word(line, "UNKNOWN") || (dialect->is_ready && starts_with_word(line, "ERROR")))
        return HEARD_REMARK;
    if (!dialect->is_ready) {
        if (strcasecmp(line, "OK") != 0) return HEARD_NONSENSE;
        dialect->is_ready = true;
        gomocup_ask(dialect, turn, out);
        return HEARD_READY;
    }
    int x = 0;
    int y = 0;
    if (!scan_literal(&line, "SUGGEST") || !scan_move(line, &x, &y)) return HEARD_MOVE;
    buffer_printf(out, "PLAY %d,%d\n", x, y); // the program confirms that as its move
    return HEARD_NOTHING;
}
