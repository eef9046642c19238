#include "server/core/game/game.h"

#include <stdlib.h>

#include "server/core/base/jobs.h"
#include "server/core/session/session.h"

Game *game_new(const GameRecord *record) {
    Game *game = calloc(1, sizeof *game);
    Board *board = game ? board_new(record->settings.n, record->settings.k) : NULL;
    if (!board) {
        free(game);
        return NULL;
    }
    game->board = board;
    game->state.record = *record;
    game_record_retain_names(record);
    return game;
}

void game_free(Game *game) {
    job_release(game->job);
    game_record_release_names(&game->state.record);
    free(game->board);
    free(game);
}

const char *game_name(const Game *game, int player) {
    const Name *name = game->state.record.seats[player].name;
    return name ? name->text : "";
}

const char *game_name_of_mark(const Game *game, Mark mark) {
    return game_name(game, series_seat_of(game_series(game), mark));
}

// A round that both players have left is not scored, so it is not lost on time either.
static bool clock_is_running(const Game *game) {
    return game_has_clock(game) && game_series(game)->phase == PHASE_PLAYING &&
           !(game_is_away(game, OWNER) && game_is_away(game, GUEST));
}

int64_t game_time_left_ms(const Game *game, int player, int64_t now_ms) {
    const int64_t left_ms = game->state.record.seats[player].clock_ms;
    if (!clock_is_running(game) || player != game_seat_to_move(game)) return left_ms;
    return larger(left_ms - (now_ms - game->state.clock_read_ms), 0);
}

bool game_awaits_computer(const Game *game) {
    const GameRecord *record = &game->state.record;
    return record->settings.opponent == VS_COMPUTER && record->series.phase == PHASE_PLAYING &&
           !record->is_closed && (game_seat_to_move(game) == GUEST || record->offer == OFFER_DRAW);
}

Mark game_mark_asked_for_draw(const Game *game) {
    const GameRecord *record = &game->state.record;
    return record->offer == OFFER_DRAW ? series_mark_of(&record->series, 1 - record->offer_by)
                                       : MARK_NONE;
}

bool game_job_is_current(const Game *game) {
    if (!game->job) return false;
    const Question *question = &game->job->question;
    return question->asked_for_draw == game_mark_asked_for_draw(game) &&
           memcmp(question->cells, game->board->cells, (size_t)board_cell_count(game->board)) == 0;
}

int64_t game_deadline_ms(const Game *game) {
    const GameState *state = &game->state;
    int64_t deadline_ms = NEVER;
    if (state->record.is_closed) return deadline_ms;
    if (clock_is_running(game))
        deadline_ms = state->clock_read_ms + state->record.seats[game_seat_to_move(game)].clock_ms;
    for (int player = 0; player < SEATS; player++)
        if (game_is_away(game, player))
            deadline_ms = smaller(deadline_ms, state->held_until_ms[player]);
    if (game_awaits_computer(game) && (!game_job_is_current(game) || game->job->is_finished))
        deadline_ms = smaller(deadline_ms, game->think_after_ms);
    return deadline_ms;
}

Session *game_next_session(const Game *game, const Session *previous) {
    if (previous && previous->state.role == ROLE_WATCHER) return LIST_NEXT(previous, watching);
    for (int player = previous ? (int)previous->state.role + 1 : 0; player < SEATS; player++)
        if (game->players[player]) return game->players[player];
    return LIST_FIRST(&game->watchers);
}
