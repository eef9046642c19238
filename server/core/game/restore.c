// Turns stored records back into live games, by replaying their moves through the rules.
#include "server/core/game/seats.h"
#include "server/core/world.h"

static bool ended_on_the_board(Reason reason) {
    return reason == REASON_LINE || reason == REASON_FULL;
}

// Rebuilds the board and what the series derives from it. False if the rules disagree with the
// record.
static bool replay(Game *game) {
    Series *stored = &game->state.record.series;
    if (stored->phase == PHASE_WAITING)
        return stored->moves.count == 0 && game_is_between_people(game);
    Series played;
    series_begin(&played, game->board, stored->x_seat);
    if (!game->state.record.seats[GUEST].name ||
        !series_replay(&played, game->board, &stored->moves))
        return false;
    stored->open_line = played.open_line;
    stored->winning_line = played.winning_line;
    if (stored->phase == PHASE_OVER && !ended_on_the_board(stored->reason))
        return played.phase == PHASE_PLAYING && status_is_final(stored->status);
    return played.phase == stored->phase && played.status == stored->status &&
           played.reason == stored->reason;
}

static void discard(Core *core, Game *game) {
    game->state.record.is_closed = true;
    registry_refile(&core->lobby, game);
    changes_set_stored(&core->changes, game, 0);
    game_free(game);
}

RestoreResult core_restore(Core *core, const GameRecord *record, uint64_t sequence) {
    Game *superseded = registry_find_code(&core->lobby, record->code);
    if (superseded) discard(core, superseded);
    core_restore_counters(core, sequence, record->last_round_id);
    if (record->serial > core->last_serial) core->last_serial = record->serial;
    if (record->is_closed) return RESTORED;
    if (!settings_are_valid(&record->settings) || !record->seats[OWNER].name)
        return RESTORE_ILLEGAL;

    Game *game = registry_reserve(&core->lobby) ? game_new(record) : NULL;
    if (!game) return RESTORE_NO_MEMORY;
    if (!replay(game)) {
        game_free(game);
        return RESTORE_ILLEGAL;
    }
    for (int player = 0; player < SEATS; player++)
        seating_hold(core, game, player);
    changes_set_stored(&core->changes, game, sequence);
    registry_refile(&core->lobby, game);
    return RESTORED;
}

void core_restore_counters(Core *core, uint64_t sequence, uint64_t last_round_id) {
    Changes *changes = &core->changes;
    if (sequence > changes->sequence) changes->sequence = sequence;
    if (last_round_id > changes->last_round_id) changes->last_round_id = last_round_id;
}
