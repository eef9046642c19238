#include "server/core/game/games.h"

#include "common/wire/fields.h"
#include "server/core/game/chat.h"
#include "server/core/game/rounds.h"
#include "server/core/game/seats.h"

static void retain(const void *state) {
    const Seat *seats = ((const GameState *)state)->seats;
    for (int seat = 0; seat < SEATS; seat++) {
        shared_text_retain(seats[seat].name);
        player_retain(seats[seat].player);
    }
}

static void release(const void *state) {
    const Seat *seats = ((const GameState *)state)->seats;
    for (int seat = 0; seat < SEATS; seat++) {
        shared_text_release(seats[seat].name);
        player_release(seats[seat].player);
    }
}

static void redraw(Record *record) {
    Game *game = game_of_record(record);
    series_redraw(game_series(game), game_board(game));
}

static bool is_held_for_a_time(const Game *game, int seat) {
    return game_is_away(game, seat) && !game_is_pairing(game);
}

// When the game next needs attention though nobody acts, or NEVER.
static int64_t next_deadline_ms(const Game *game) {
    const GameState *state = &game->state;
    if (state->is_closed) return NEVER;
    int64_t deadline_ms = computer_deadline_ms(game);
    if (game_clock_is_running(game))
        deadline_ms = smaller(deadline_ms, state->clock_read_ms +
                                               state->seats[game_seat_to_move(game)].clock_ms);
    for (int seat = 0; seat < SEATS; seat++)
        if (is_held_for_a_time(game, seat))
            deadline_ms = smaller(deadline_ms, hold_ends_ms(game, seat));
    return deadline_ms;
}

static void reindex(Record *record) {
    Game *game = game_of_record(record);
    registry_reindex(&games_of(game)->registry, game);
    record_set_timer(record, next_deadline_ms(game));
}

// Of several things that are overdue, only the earliest is handled. The timer is then set again.
static void on_timer(Record *record) {
    Game *game = game_of_record(record);
    const int64_t due_ms = next_deadline_ms(game);
    record_touch(record);
    for (int seat = 0; seat < SEATS; seat++) {
        if (is_held_for_a_time(game, seat) && hold_ends_ms(game, seat) == due_ms) {
            seat_vacate(game, seat, REASON_ABANDONED);
            return;
        }
    }
    const int mover = game_seat_to_move(game);
    if (game_clock_is_running(game) && game_time_left_ms(game, mover) == 0) {
        game_emit(game, EVENT_TIMED_OUT, mover, NULL);
        round_forfeit(game, mover, REASON_TIME);
    } else {
        computer_act(game);
    }
}

static void on_end(Record *record) {
    Game *game = game_of_record(record);
    if (game->state.is_closed)
        game_free(game);
    else
        computer_drop_stale_job(game);
}

void games_init(Games *games, Sessions *sessions, Players *players,
                void (*observer)(const GameEvent *event)) {
    games->context = sessions->context;
    games->sessions = sessions;
    games->players = players;
    games->observer = observer;
    games->kind = (RecordKind){
        .txn = &games->context->txn,
        .state_offset = offsetof(Game, state),
        .state_size = sizeof(GameState),
        .time_base = GAME_TIME,
        .retain = retain,
        .release = release,
        .after_undo = redraw,
        .reindex = reindex,
        .on_timer = on_timer,
        .store = game_store,
        .on_end = on_end,
    };
    registry_init(&games->registry, secrets_number(&games->context->secrets));
}

static bool is_pooled(const Games *games, Code code) {
    for (size_t i = 0; i < games->free_code_count; i++)
        if (code_key(games->free_codes[i]) == code_key(code)) return true;
    return false;
}

void games_refill_codes(Games *games, bool (*has_history)(void *context, const char *code),
                        void *context) {
    while (games->free_code_count < CODE_POOL_SIZE) {
        const Code code = secrets_new_code(&games->context->secrets);
        if (!is_pooled(games, code) && !registry_find_code(&games->registry, code) &&
            !has_history(context, code.text))
            games->free_codes[games->free_code_count++] = code;
    }
}

Code games_take_code(Games *games) {
    assert(games_have_code(games));
    return games->free_codes[--games->free_code_count];
}

Game *games_open(Games *games, const Settings *settings, SharedText *joiner_name, Peer *peer) {
    Game *game = game_new(games, games_take_code(games), settings);
    if (!game) return NULL;
    game->serial = ++games->last_serial;
    game->peer = peer_retain(peer);
    GameState *state = game_change(game);
    state->is_closed = false;
    state->chat_seq_limit = CHAT_SEQ_BLOCK;
    state->seats[JOINER].name = shared_text_retain(joiner_name);
    for (int seat = 0; seat < SEATS; seat++)
        state->seats[seat].clock_ms = (int64_t)settings->clock.base_s * 1000;
    Buffer *line = game_log(game, LOG_INFO, "game_opened");
    if (line) {
        field_number(line, "n", (uint64_t)settings->rules.n);
        field_word(line, "vs", opponent_words[settings->opponent]);
    }
    return game;
}
