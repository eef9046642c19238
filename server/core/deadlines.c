#include "server/core/deadlines.h"

#include "server/core/game/computer.h"
#include "server/core/game/rounds.h"
#include "server/core/game/seats.h"
#include "server/core/protocol/events.h"

void deadlines_run(Core *core, Game *game) {
    // Of several that are overdue, only the earliest is handled: the game is then refiled.
    const int64_t due_ms = game_deadline_ms(game);
    changes_touch(&core->changes, game);
    for (int player = 0; player < SEATS; player++) {
        if (game_is_away(game, player) && game->state.held_until_ms[player] == due_ms) {
            seating_vacate(core, game, player, REASON_ABANDONED);
            return;
        }
    }
    const int player = game_seat_to_move(game);
    if (game_has_clock(game) && game_time_left_ms(game, player, core->clock.game_ms) == 0) {
        round_forfeit(core, game, player, REASON_TIME);
        announce_end(core, game);
    } else if (game_awaits_computer(game)) {
        computer_act(core, game);
    }
}
