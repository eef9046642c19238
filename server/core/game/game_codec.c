#include "server/core/game/games.h"

enum {
    MAX_NUMBERS = 64, // in one entry, counting the lengths of its byte strings
    MAX_ENTRY_BYTES =
        MAX_NUMBERS * MAX_NUMBER_BYTES + SEATS * (MAX_NAME_BYTES + TOKEN_BYTES) + MAX_CELLS,
};

// The index of a level in this table is the number that is stored for it.
static const Level stored_levels[LEVEL_COUNT] = {LEVEL_BEST, LEVEL_MEDIUM, LEVEL_EASY, LEVEL_2,
                                                 LEVEL_3,    LEVEL_5,      LEVEL_6,    LEVEL_7};

static int stored_number_of(Level level) {
    int number = 0;
    while (stored_levels[number] != level)
        number++;
    return number;
}

static uint8_t *put_game(uint8_t *at, const Game *game) {
    const Settings *settings = &game->settings;
    const GameState *state = &game->state;
    const Series *series = &state->series;
    // A number below 128 is encoded as a single byte, so small ones are written directly.
    at = put_number(at, game->serial);
    at = put_number(at, state->last_round_id);
    *at++ = settings->rules.n;
    *at++ = settings->rules.k;
    *at++ = settings->opponent;
    *at++ = settings->first;
    *at++ = (uint8_t)stored_number_of(settings->level);
    at = put_number(at, (uint64_t)settings->clock.base_s);
    at = put_number(at, (uint64_t)settings->clock.increment_s);
    *at++ = series->phase;
    *at++ = series->status;
    *at++ = series->reason;
    at = put_number(at, series->round);
    at = put_number(at, series->draws);
    *at++ = series->x_seat;
    *at++ = state->offer;
    *at++ = state->offer_by;
    for (int seat = 0; seat < SEATS; seat++) {
        // A player's own name is kept with the player alone, so that it can be forgotten.
        const Player *player = state->seats[seat].player;
        const bool has_own_name = !player || player->state.name != state->seats[seat].name;
        at = put_bytes(at, game_name(game, seat), has_own_name ? strlen(game_name(game, seat)) : 0);
        at = put_bytes(at, state->seats[seat].token.bytes, TOKEN_BYTES);
        at = put_number(at, (uint64_t)state->seats[seat].clock_ms);
        at = put_number(at, series->wins[seat]);
    }
    return put_bytes(at, series->moves.cells,
                     (size_t)larger(series->moves.count, series->opening_length));
}

// These numbers are optional: an entry may end before any of them, and the rest then read as 0. So
// a new one goes at the end.
static uint8_t *put_optional_numbers(uint8_t *at, const Game *game) {
    const GameState *state = &game->state;
    const uint64_t numbers[] = {
        (uint64_t)state->updated_at,
        state->chat_seq_limit,
        player_id(state->seats[OWNER].player),
        player_id(state->seats[JOINER].player),
        game->settings.is_rated,
        (uint64_t)game->settings.hold_s,
        state->is_adjourned[OWNER],
        state->is_adjourned[JOINER],
        state->takebacks,
        state->is_rematch_agreed,
        state->series.opening_length,
        game->pairing.number,
        game_is_pairing(game) ? code_key(game->pairing.tournament) : 0,
        game->pairing.slots[OWNER],
        game->pairing.slots[JOINER],
        game->settings.rules.variant,
        game->settings.has_seed,
        game->settings.seed,
        game->settings.invitee,
    };
    size_t count = COUNT_OF(numbers);
    while (count > 0 && numbers[count - 1] == 0)
        count--;
    for (size_t i = 0; i < count; i++)
        at = put_number(at, numbers[i]);
    return at;
}

static void store_as_closed(const Game *game, Journal *journal) {
    const Series *series = game_series(game);
    const int x = series->phase == PHASE_OVER ? series->x_seat : 1 - series->x_seat;
    const ClosedGameRow row = {
        .last_round_id = game->state.last_round_id,
        .x_player = player_id(game->state.seats[x].player),
        .o_player = player_id(game->state.seats[1 - x].player),
        .score = {series->wins[x], series->wins[1 - x], series->draws},
        .code = game->code,
    };
    if (row.last_round_id) batch_add_row(&journal->batch, ROW_CLOSED_GAME, &row, sizeof row);
}

void game_store(Record *record, Journal *journal) {
    Game *game = game_of_record(record);
    if (game->state.is_closed) store_as_closed(game, journal);
    if (!game_context(game)->config.commits_to_file) return;
    uint8_t bytes[MAX_ENTRY_BYTES];
    Entry entry = {.type = ENTRY_GAME, .key = code_key(game->code), .bytes = bytes};
    if (!game->state.is_closed)
        entry.size = (size_t)(put_optional_numbers(put_game(bytes, game), game) - bytes);
    journal_add_entry(journal, &game->stored, &entry);
}

static Settings take_settings(Reader *reader) {
    Settings settings = {0};
    settings.rules.n = (uint8_t)take_small(reader, MAX_SIZE);
    settings.rules.k = (uint8_t)take_small(reader, MAX_SIZE);
    settings.opponent = (Opponent)take_small(reader, VS_COMPUTER);
    settings.first = (First)take_small(reader, FIRST_THEM);
    settings.level = stored_levels[take_small(reader, LEVEL_COUNT - 1)];
    settings.clock.base_s = take_small(reader, MAX_CLOCK_S);
    settings.clock.increment_s = take_small(reader, MAX_CLOCK_S);
    return settings;
}

// Returns false when out of memory.
static bool take_seat(Reader *reader, Seat *seat) {
    Name name = {{0}};
    take_bytes(reader, name.text, MAX_NAME_BYTES);
    text_make_safe(name.text);
    seat->name = name.text[0] ? shared_text_new(name.text) : NULL;
    take_bytes(reader, seat->token.bytes, TOKEN_BYTES);
    seat->clock_ms = take_number(reader, (int64_t)(MAX_CELLS + 1) * MAX_CLOCK_S * 1000);
    return seat->name || !name.text[0];
}

// Returns false when out of memory.
static bool take_state(Reader *reader, GameState *state) {
    Series *series = &state->series;
    series->phase = (Phase)take_small(reader, PHASE_OVER);
    series->status = (Status)take_small(reader, STATUS_DRAW);
    series->reason = (Reason)take_small(reader, REASON_MORE_BOARDS);
    series->round = (uint32_t)take_number(reader, UINT32_MAX);
    series->draws = (uint32_t)take_number(reader, UINT32_MAX);
    series->x_seat = (uint8_t)take_small(reader, SEATS - 1);
    state->offer = (Offer)take_small(reader, OFFER_UNDO);
    state->offer_by = (uint8_t)take_small(reader, SEATS - 1);
    for (int seat = 0; seat < SEATS; seat++) {
        if (!take_seat(reader, &state->seats[seat])) return false;
        series->wins[seat] = (uint32_t)take_number(reader, UINT32_MAX);
    }
    series->moves.count = (uint8_t)take_bytes(reader, series->moves.cells, MAX_CELLS);
    return true;
}

static int64_t take_optional_number(Reader *reader, int64_t most) {
    return reader_is_done(reader) ? 0 : take_number(reader, most);
}

// If the player is missing, as in a salvaged file, only the token can take the seat. Returns false
// when out of memory.
static bool restore_player(Game *game, int seat, PlayerId id, const PlayerSource *source) {
    Players *players = games_of(game)->players;
    Seat *restored = &game->state.seats[seat];
    if (!id) return true;
    if (!players_restore(players, id, source, &restored->player)) return false;
    if (!restored->player) game->settings.is_rated = false;
    if (!restored->name)
        restored->name = restored->player ? shared_text_retain(restored->player->state.name)
                                          : shared_text_new("guest");
    return restored->name && (!game->settings.is_rated || game_rating(game, seat));
}

// Returns false when out of memory.
static bool take_optional_numbers(Reader *reader, Game *game, const PlayerSource *source) {
    GameState *state = &game->state;
    PlayerId players[SEATS];
    state->updated_at = take_optional_number(reader, INT64_MAX);
    state->chat_seq = state->chat_seq_limit = (uint32_t)take_optional_number(reader, UINT32_MAX);
    for (int seat = 0; seat < SEATS; seat++)
        players[seat] = (PlayerId)take_optional_number(reader, INT32_MAX);
    game->settings.is_rated = take_optional_number(reader, 1);
    game->settings.hold_s = (int)take_optional_number(reader, MAX_HOLD_S);
    for (int seat = 0; seat < SEATS; seat++)
        state->is_adjourned[seat] = take_optional_number(reader, 1);
    state->takebacks = (uint32_t)take_optional_number(reader, UINT32_MAX);
    state->is_rematch_agreed = take_optional_number(reader, 1);
    state->series.opening_length = (uint8_t)take_optional_number(reader, state->series.moves.count);
    game->pairing.number = (uint16_t)take_optional_number(reader, MAX_PAIRINGS);
    game->pairing.tournament = code_of_key((uint64_t)take_optional_number(reader, MAX_ENTRY_KEY));
    for (int seat = 0; seat < SEATS; seat++)
        game->pairing.slots[seat] = (uint8_t)take_optional_number(reader, MAX_ENTRANTS - 1);
    game->settings.rules.variant = (Variant)take_optional_number(reader, VARIANT_COUNT - 1);
    game->settings.has_seed = take_optional_number(reader, 1);
    game->settings.seed = (uint32_t)take_optional_number(reader, UINT32_MAX);
    game->settings.invitee = (uint32_t)take_optional_number(reader, MAX_PLAYER_ID);
    game_board(game)->rules = game->settings.rules;
    return restore_player(game, OWNER, players[OWNER], source) &&
           restore_player(game, JOINER, players[JOINER], source);
}

static bool is_consistent(const Game *game) {
    const GameState *state = &game->state;
    const Series *series = &state->series;
    const Seat *seats = state->seats;
    const int least_moves = state->offer_by == series->x_seat ? 1 : 2;
    return (!game->settings.is_rated ||
            (seats[OWNER].player && seats[OWNER].player != seats[JOINER].player &&
             (seats[JOINER].player || !seats[JOINER].name))) &&
           (state->offer != OFFER_UNDO ||
            (series->phase == PHASE_PLAYING && game_is_between_people(game) &&
             series_own_moves(series) >= least_moves)) &&
           (!game_is_pairing(game) ||
            (game->settings.opponent == VS_FRIEND && seats[JOINER].name &&
             game->pairing.slots[OWNER] != game->pairing.slots[JOINER])) &&
           (!game->settings.invitee || game->settings.opponent == VS_FRIEND) &&
           (!state->is_rematch_agreed || series->phase == PHASE_OVER);
}

// Rebuilds the board, and what the series derives from it. False if the rules disagree.
static bool replay(Game *game) {
    Series *stored = &game->state.series;
    if (!game->state.seats[OWNER].name) return false;
    const Moves opening = series_opening(stored);
    Problem unused;
    if (opening.count > 0 && !opening_check(&opening, game_board(game)->rules, &unused))
        return false;
    if (stored->phase == PHASE_WAITING) {
        const bool has_only_opening = series_own_moves(stored) == 0;
        stored->moves.count = 0;
        return has_only_opening && game_is_between_people(game);
    }
    Series played = {0};
    series_begin(&played, game_board(game), stored->x_seat);
    if (!game->state.seats[JOINER].name ||
        !series_replay(&played, game_board(game), &stored->moves))
        return false;
    stored->open_line = played.open_line;
    stored->winning_line = played.winning_line;
    if (stored->phase == PHASE_OVER && !reason_is_on_the_board(stored->reason))
        return played.phase == PHASE_PLAYING && status_is_final(stored->status);
    return played.phase == stored->phase && played.status == stored->status &&
           played.reason == stored->reason;
}

static void activate_game(Game *game, uint64_t sequence) {
    Games *games = games_of(game);
    game->state.is_closed = false;
    if (game->serial > games->last_serial) games->last_serial = game->serial;
    if (game->state.last_round_id > games->last_round_id)
        games->last_round_id = game->state.last_round_id;
    journal_restore(&games->context->journal, &game->stored, sequence);
    games->kind.reindex(&game->stored.record);
}

RestoreResult game_restore(Games *games, const Entry *entry, uint64_t sequence,
                           const PlayerSource *source) {
    Reader reader = reader_of(entry->bytes, entry->size);
    const Code code = code_of_key(entry->key);
    const uint64_t serial = (uint64_t)take_number(&reader, INT64_MAX);
    const uint64_t last_round_id = (uint64_t)take_number(&reader, INT64_MAX);
    const Settings settings = take_settings(&reader);
    Code readable;
    if (reader.has_failed || !settings_are_valid(&settings) || !code_read(code.text, &readable) ||
        code_key(readable) != entry->key || registry_find_code(&games->registry, code))
        return RESTORE_ILLEGAL;

    Game *game = game_new(games, code, &settings);
    if (!game) return RESTORE_NO_MEMORY;
    game->serial = serial;
    game->state.last_round_id = last_round_id;
    const bool has_memory =
        take_state(&reader, &game->state) && take_optional_numbers(&reader, game, source);
    if (has_memory && !reader.has_failed && reader_is_done(&reader) &&
        rules_are_valid(game->settings.rules) && is_consistent(game) && replay(game)) {
        activate_game(game, sequence);
        return RESTORED;
    }
    game_free(game);
    return has_memory ? RESTORE_ILLEGAL : RESTORE_NO_MEMORY;
}
