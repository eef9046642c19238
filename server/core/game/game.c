#include "server/core/game/game.h"

#include "server/core/game/chat.h"

Game *game_new(Games *games, Code code, const Settings *settings) {
    Game *game = record_new(&games->kind, sizeof *game + offsetof(Board, cells) +
                                              (size_t)rules_cell_count(settings->rules));
    if (!game) return NULL;
    game->state.is_closed = true;
    game->code = code;
    game->settings = *settings;
    game_board(game)->rules = settings->rules;
    board_clear(game_board(game));
    return game;
}

void game_free(Game *game) {
    job_release(game->job);
    chat_free(game);
    peer_release(game->peer);
    record_free(&game->stored.record);
}

GameState *game_touch(Game *game) {
    record_touch(&game->stored.record);
    const int mover = game_seat_to_move(game);
    if (game_clock_is_running(game))
        game->state.seats[mover].clock_ms = game_time_left_ms(game, mover);
    game->state.clock_read_ms = game_context(game)->clock.game_ms;
    return &game->state;
}

GameState *game_change(Game *game) {
    record_change(&game->stored.record);
    return game_touch(game);
}

GameState *game_advance(Game *game) {
    GameState *state = game_change(game);
    state->turn_started_ms = game_context(game)->clock.game_ms;
    state->updated_at = game_context(game)->clock.now.unix_s;
    return state;
}

PlayerRating *game_rating(const Game *game, int seat) {
    return player_rating(game->state.seats[seat].player, game->settings.rules);
}

void game_emit(const Game *game, GameEventKind kind, int seat, Session *actor) {
    games_of(game)->observer(&(GameEvent){kind, game, seat, actor});
}

Buffer *game_log(const Game *game, LogLevel level, const char *event) {
    return context_log(game_context(game), level, event, &game->code, game->peer);
}

const char *game_name(const Game *game, int seat) {
    const SharedText *name = game->state.seats[seat].name;
    return name ? name->text : "";
}

const char *game_name_of_mark(const Game *game, Mark mark) {
    return game_name(game, series_seat_of(game_series(game), mark));
}

uint64_t game_chance(const Game *game) {
    return game->settings.has_seed ? moves_mix(&game_series(game)->moves, game->settings.seed)
                                   : secrets_number(&game_context(game)->secrets);
}

// A round that both players have left is not scored, so it is not lost on time either. The computer
// is charged for its searches instead, so that waiting for a thread costs it nothing.
bool game_clock_is_running(const Game *game) {
    return game_has_clock(game) && game_series(game)->phase == PHASE_PLAYING &&
           !(game->settings.opponent == VS_COMPUTER && game_seat_to_move(game) == JOINER) &&
           !(game_is_away(game, OWNER) && game_is_away(game, JOINER));
}

int64_t game_time_left_ms(const Game *game, int seat) {
    const int64_t left_ms = game->state.seats[seat].clock_ms;
    if (!game_clock_is_running(game) || seat != game_seat_to_move(game)) return left_ms;
    return larger(left_ms - (game_context(game)->clock.game_ms - game->state.clock_read_ms), 0);
}

Session *game_next_session(const Game *game, const Session *previous) {
    if (previous && previous->state.seat == WATCHER) return LIST_NEXT(previous, watching);
    for (int seat = previous ? previous->state.seat + 1 : 0; seat < SEATS; seat++)
        if (game_session(game, seat)) return game_session(game, seat);
    return LIST_FIRST(&game->channel.watchers);
}

Sanction session_sanction(const Games *games, const Session *session) {
    const Player *players[] = {session_player(session), session_seat_player(session)};
    unsigned sanction = sanctions_of(&games->players->sanctions, &session->peer->address);
    if (session->state.is_muted) sanction |= SANCTION_MUTED;
    for (size_t i = 0; i < COUNT_OF(players); i++)
        if (players[i]) sanction |= players[i]->state.account.sanction;
    return (Sanction)sanction;
}
