#include "server/core/game/rounds.h"

#include "common/wire/fields.h"
#include "server/core/protocol/events.h"
#include "server/core/protocol/help_text.h"

static int toss(const Core *core, First first) {
    if (first == FIRST_RANDOM) return (int)(secrets_number(&core->secrets) % SEATS);
    return first == FIRST_ME ? OWNER : GUEST;
}

void round_start(Core *core, Game *game) {
    GameRecord *record = world_change(core, game);
    if (record->series.phase == PHASE_WAITING) {
        series_begin(&record->series, game->board, toss(core, record->settings.first));
        Buffer *note = world_note(core, LOG_INFO, "game_started", game);
        if (note) {
            field_text(note, "x_name", game_name_of_mark(game, MARK_X));
            field_text(note, "o_name", game_name_of_mark(game, MARK_O));
        }
    } else {
        series_next_round(&record->series, game->board);
    }
    record->offer = OFFER_NONE;
    for (int player = 0; player < SEATS; player++)
        record->seats[player].clock_ms = (int64_t)record->settings.clock.base_s * 1000;
}

void round_start_when_ready(Core *core, Game *game) {
    if (game->state.record.seats[GUEST].name && !game_is_away(game, OWNER) &&
        !game_is_away(game, GUEST)) {
        round_start(core, game);
        announce_start(core, game);
    } else {
        help_everyone(core, game);
    }
}

static void wrap_up(Core *core, Game *game) {
    const Series *series = game_series(game);
    game->state.record.offer = OFFER_NONE;
    changes_add_round(&core->changes, game);
    core->counters.rounds++;
    Buffer *note = world_note(core, LOG_DEBUG, "round_ended", game);
    if (!note) return;
    field_number(note, "round", series->round);
    field_word(note, "result", status_words[series->status]);
    field_word(note, "reason", reason_words[series->reason]);
}

void round_play(Core *core, Game *game, int cell) {
    GameRecord *record = world_change(core, game);
    const int player = game_seat_to_move(game);
    record->seats[player].clock_ms += (int64_t)record->settings.clock.increment_s * 1000;
    if (record->offer_by != player) record->offer = OFFER_NONE;
    series_play(&record->series, game->board, cell);
    core->counters.moves++;
    if (record->series.phase == PHASE_OVER) wrap_up(core, game);
}

void round_end(Core *core, Game *game, Status result, Reason reason) {
    series_end_round(&world_change(core, game)->series, result, reason);
    wrap_up(core, game);
}

void round_forfeit(Core *core, Game *game, int loser, Reason reason) {
    round_end(core, game, status_win_for(series_mark_of(game_series(game), 1 - loser)), reason);
}
