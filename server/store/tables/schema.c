#include "server/store/tables/schema.h"

#include "common/rules/words.h"

// Each starts a Column for a member of ROW, which is defined before each table.
#define MEMBER(column, member) \
    .name = #column, .offset = offsetof(ROW, member), .size = sizeof((ROW *)0)->member
#define NUMBER(column, member, limit) MEMBER(column, member), .type = COLUMN_NUMBER, .most = (limit)
#define WORD(column, member, list) MEMBER(column, member), .type = COLUMN_WORD, .words = (list)
#define OTHER(column, member, kind) MEMBER(column, member), .type = COLUMN_##kind
#define NULL_BY(rule, flag) .null_rule = (rule), .flag_offset = offsetof(ROW, flag)

// The three columns of a Rules. The last is NULL for the standard game.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a path for offsetof
#define RULES_COLUMNS(member)        \
    {NUMBER(n, member.n, MAX_SIZE)}, \
    {NUMBER(k, member.k, MAX_SIZE)}, \
    {WORD(rules, member.variant, variant_words), .null_rule = NULL_IF_ZERO, .since = 3}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

// Far beyond any real date, and small enough that no sum with it overflows.
#define MAX_TIME (INT64_C(1) << 40)

static bool round_is_valid(const void *row) {
    const RoundRow *round = row;
    if (!settings_are_valid(&(Settings){.rules = round->rules, .clock = round->clock}) ||
        round->previous_id >= round->id || round->opening_length > round->moves.count ||
        !status_is_final(round->result) || round->reason == REASON_NONE)
        return false;
    Board board = board_empty(round->rules);
    Series played = {0};
    series_begin(&played, &board, 0);
    const bool is_legal = series_replay(&played, &board, &round->moves);
    if (reason_is_on_the_board(round->reason))
        return is_legal && played.status == round->result && played.reason == round->reason;
    return is_legal && played.phase == PHASE_PLAYING;
}

#define ROW RoundRow
const Table rounds_table = {
    .name = "rounds",
    .since = 1,
    .row_size = sizeof(ROW),
    .is_valid = round_is_valid,
    .columns = {{NUMBER(id, id, MAX_ROUND_ID)},
                {NUMBER(previous_id, previous_id, MAX_ROUND_ID)},
                {OTHER(code, code, CODE)},
                RULES_COLUMNS(rules),
                {NUMBER(round, round, UINT32_MAX)},
                {OTHER(moves, moves, MOVES)},
                {WORD(result, result, status_words)},
                {WORD(reason, reason, reason_words)},
                {OTHER(x_name, x_name, TEXT)},
                {OTHER(o_name, o_name, TEXT)},
                {NUMBER(ended_at, ended_at, MAX_TIME)},
                {NUMBER(x_player, x_player, MAX_PLAYER_ID), .null_rule = NULL_IF_ZERO, .since = 2},
                {NUMBER(o_player, o_player, MAX_PLAYER_ID), .null_rule = NULL_IF_ZERO, .since = 2},
                {WORD(vs, opponent, opponent_words), NULL_BY(NULL_UNLESS_FLAG, has_terms),
                 .since = 2},
                {NUMBER(clock_s, clock.base_s, MAX_CLOCK_S), .null_rule = NULL_IN_OLD_ROWS,
                 .since = 2},
                {NUMBER(increment_s, clock.increment_s, MAX_CLOCK_S), .null_rule = NULL_IN_OLD_ROWS,
                 .since = 2},
                {NUMBER(rated, is_rated, 1), .null_rule = NULL_IN_OLD_ROWS, .since = 2},
                {NUMBER(opening, opening_length, MAX_CELLS), .null_rule = NULL_IF_ZERO, .since = 2},
                {OTHER(tournament, tournament, CODE), .null_rule = NULL_IF_ZERO, .since = 2},
                {WORD(fault, fault, fault_words), .null_rule = NULL_IF_ZERO, .since = 4}},
};
#undef ROW

#define ROW ClosedGameRow
const Table closed_games_table = {
    .name = "closed_games",
    .since = 1,
    .row_size = sizeof(ROW),
    .columns = {{NUMBER(last_round_id, last_round_id, MAX_ROUND_ID)},
                {OTHER(code, code, CODE)},
                {NUMBER(x_player, x_player, MAX_PLAYER_ID), .null_rule = NULL_IF_ZERO, .since = 2},
                {NUMBER(o_player, o_player, MAX_PLAYER_ID), .null_rule = NULL_IF_ZERO, .since = 2},
                {NUMBER(x_wins, score.wins, UINT32_MAX), .null_rule = NULL_IN_OLD_ROWS, .since = 2},
                {NUMBER(o_wins, score.losses, UINT32_MAX), .null_rule = NULL_IN_OLD_ROWS,
                 .since = 2},
                {NUMBER(draws, score.draws, UINT32_MAX), .null_rule = NULL_IN_OLD_ROWS,
                 .since = 2}},
};
#undef ROW

static bool player_is_valid(const void *row) {
    return ((const PlayerRow *)row)->id != NO_PLAYER && ((const PlayerRow *)row)->name.text[0];
}

#define ROW PlayerRow
const Table players_table = {
    .name = "players",
    .since = 2,
    .row_size = sizeof(ROW),
    .is_valid = player_is_valid,
    .columns = {{NUMBER(id, id, MAX_PLAYER_ID)},
                {OTHER(key_hash, account.key, BYTES), NULL_BY(NULL_IF_FLAG, account.is_forgotten)},
                {OTHER(name, name, TEXT)},
                {NUMBER(seen_at, account.seen_at, MAX_TIME)},
                {NUMBER(sanction, account.sanction, SANCTION_BOTH)},
                {NUMBER(fixed_name, account.has_fixed_name, 1)},
                {OTHER(roster_id, roster_id, TEXT), NULL_BY(NULL_UNLESS_FLAG, account.is_member),
                 .is_kept = true},
                {NUMBER(rounds, rounds, UINT32_MAX), .is_kept = true},
                {NUMBER(wins, totals.wins, UINT32_MAX), .is_kept = true},
                {NUMBER(losses, totals.losses, UINT32_MAX), .is_kept = true},
                {NUMBER(draws, totals.draws, UINT32_MAX), .is_kept = true},
                {NUMBER(scrubbed_to, scrubbed_to, MAX_ROUND_ID),
                 NULL_BY(NULL_UNLESS_FLAG, is_being_scrubbed), .is_kept = true}},
};
#undef ROW

static bool rivals_are_valid(const void *row) {
    const int64_t id = ((const RivalsRow *)row)->id;
    return id >> 32 > 0 && id >> 32 < (id & UINT32_MAX) && (id & UINT32_MAX) <= MAX_PLAYER_ID;
}

#define ROW RivalsRow
const Table rivals_table = {
    .name = "rivals",
    .since = 2,
    .row_size = sizeof(ROW),
    .is_valid = rivals_are_valid,
    .columns = {{NUMBER(id, id, INT64_MAX)},
                {NUMBER(wins, totals.wins, UINT32_MAX)},
                {NUMBER(losses, totals.losses, UINT32_MAX)},
                {NUMBER(draws, totals.draws, UINT32_MAX)}},
};
#undef ROW

static int64_t rating_id(const void *row) {
    const RatingRow *rating = row;
    return first_rating_id(rating->player) | rules_key(rating->rules);
}

// The comparisons are written so that NaN fails them.
static bool rating_is_valid(const void *row) {
    const RatingRow *stored = row;
    const Rating *rating = &stored->rating;
    return rules_are_valid(stored->rules) && rating->rating > -1e9 && rating->rating < 1e9 &&
           rating->deviation > 0 && rating->deviation < 1e9 && rating->volatility > 0 &&
           rating->volatility < 1e9;
}

#define ROW RatingRow
const Table ratings_table = {
    .name = "ratings",
    .since = 2,
    .row_size = sizeof(ROW),
    .id_of = rating_id,
    .id_since = 3,
    .is_valid = rating_is_valid,
    .columns = {{NUMBER(player, player, MAX_PLAYER_ID)},
                RULES_COLUMNS(rules),
                {OTHER(rating, rating.rating, REAL)},
                {OTHER(deviation, rating.deviation, REAL)},
                {OTHER(volatility, rating.volatility, REAL)},
                {NUMBER(rounds, rating.rounds, UINT32_MAX)},
                {NUMBER(rated_at, rating.rated_at, MAX_TIME)}},
};
#undef ROW

#define ROW SanctionRow
const Table sanctions_table = {
    .name = "sanctions",
    .since = 2,
    .row_size = sizeof(ROW),
    .columns = {{OTHER(address, group, TEXT)}, {NUMBER(sanction, sanction, SANCTION_BOTH)}},
};
#undef ROW

static int64_t tournament_id(const void *row) {
    return (int64_t)code_key(((const TournamentRow *)row)->code);
}

static bool tournament_is_valid(const void *row) {
    const TournamentRow *tournament = row;
    // Only what ttt-match has played has no clock.
    return tournament_terms_are_valid(&tournament->terms) &&
           (tournament->terms.settings.clock.base_s > 0 || tournament->phase == TOURNAMENT_DONE);
}

#define ROW TournamentRow
const Table tournaments_table = {
    .name = "tournaments",
    .since = 2,
    .row_size = sizeof(ROW),
    .id_of = tournament_id,
    .is_valid = tournament_is_valid,
    .columns = {{OTHER(code, code, CODE)},
                {WORD(phase, phase, tournament_phase_words)},
                {NUMBER(since, since, MAX_TIME)},
                {NUMBER(organiser, organiser, MAX_PLAYER_ID)},
                {OTHER(title, terms.title, TEXT)},
                {NUMBER(listed, terms.is_listed, 1)},
                {WORD(format, terms.format, tournament_format_words)},
                RULES_COLUMNS(terms.settings.rules),
                {NUMBER(clock_s, terms.settings.clock.base_s, MAX_CLOCK_S)},
                {NUMBER(increment_s, terms.settings.clock.increment_s, MAX_CLOCK_S)},
                {NUMBER(rated, terms.settings.is_rated, 1)},
                {NUMBER(minutes, terms.minutes, MAX_ARENA_MINUTES)},
                {NUMBER(rounds, terms.rounds, MAX_MATCH_ROUNDS)},
                {NUMBER(pause_s, terms.pause_s, MAX_PAUSE_S)},
                {NUMBER(opening, terms.opening_moves, MAX_OPENING_MOVES)},
                {NUMBER(seed, terms.settings.seed, UINT32_MAX),
                 NULL_BY(NULL_UNLESS_FLAG, terms.settings.has_seed), .since = 3},
                {OTHER(payer, payer, TEXT), .null_rule = NULL_IF_ZERO, .since = 3}},
};
#undef ROW

static_assert((int)MAX_PAIRINGS <= (int)LAST_NUMBER, "a pairing's number fits its id");

static int64_t entrant_id(const void *row) {
    const EntrantRow *entrant = row;
    return id_in_tournament(entrant->tournament, (uint64_t)entrant->slot);
}

static void take_entrant_id(void *row, int64_t id) {
    EntrantRow *entrant = row;
    entrant->tournament = code_of_key((uint64_t)id >> NUMBER_BITS);
    entrant->slot = (int)(id & LAST_NUMBER);
}

static bool entrant_is_valid(const void *row) {
    const EntrantRow *entrant = row;
    return entrant->slot < MAX_ENTRANTS && entrant->player != NO_PLAYER;
}

#define ROW EntrantRow
const Table entrants_table = {
    .name = "entrants",
    .since = 2,
    .row_size = sizeof(ROW),
    .id_of = entrant_id,
    .take_id = take_entrant_id,
    .is_valid = entrant_is_valid,
    .columns = {{NUMBER(player, player, MAX_PLAYER_ID)}, {NUMBER(withdrawn, has_withdrawn, 1)}},
};
#undef ROW

static int64_t pairing_id(const void *row) {
    const PairingRow *pairing = row;
    return id_in_tournament(pairing->tournament, pairing->number);
}

static void take_pairing_id(void *row, int64_t id) {
    PairingRow *pairing = row;
    pairing->tournament = code_of_key((uint64_t)id >> NUMBER_BITS);
    pairing->number = (uint64_t)id & LAST_NUMBER;
}

static bool pairing_is_valid(const void *row) {
    const PairingRow *pairing = row;
    return pairing->number >= 1 && pairing->number <= MAX_PAIRINGS &&
           pairing->slots[0] != pairing->slots[1];
}

#define ROW PairingRow
const Table pairings_table = {
    .name = "pairings",
    .since = 2,
    .row_size = sizeof(ROW),
    .id_of = pairing_id,
    .take_id = take_pairing_id,
    .is_valid = pairing_is_valid,
    .columns = {{OTHER(game, game, CODE)},
                {NUMBER(first, slots[0], MAX_ENTRANTS - 1)},
                {NUMBER(second, slots[1], MAX_ENTRANTS - 1)},
                {NUMBER(wins, score.wins, MAX_MATCH_ROUNDS)},
                {NUMBER(losses, score.losses, MAX_MATCH_ROUNDS)},
                {NUMBER(draws, score.draws, MAX_MATCH_ROUNDS)},
                {NUMBER(unplayed, unplayed, MAX_MATCH_ROUNDS)},
                {NUMBER(closed, is_closed, 1)}},
};
#undef ROW

#define ROW CertificateRow
const Table certificate_table = {
    .name = "certificate",
    .since = 4,
    .row_size = sizeof(ROW),
    .columns = {{NUMBER(id, id, CERTIFICATE_ID)}, {OTHER(private_key, key, BYTES)}},
};
#undef ROW

const Table *const all_tables[] = {&rounds_table,
                                   &closed_games_table,
                                   &players_table,
                                   &rivals_table,
                                   &ratings_table,
                                   &sanctions_table,
                                   &tournaments_table,
                                   &entrants_table,
                                   &pairings_table,
                                   &certificate_table,
                                   NULL};
