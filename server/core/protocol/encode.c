#include "server/core/protocol/encode.h"

#include <math.h>

#include "server/core/game/seats.h"

void encode_position(Buffer *out, const Game *game) {
    const Series *series = game_series(game);
    field_play_state(out, game_board(game), series_play_state(series));
    if (!game_has_clock(game)) return;
    field_number(out, "x_ms", (uint64_t)game_time_left_ms(game, series_seat_of(series, MARK_X)));
    field_number(out, "o_ms", (uint64_t)game_time_left_ms(game, series_seat_of(series, MARK_O)));
}

void encode_move(Buffer *out, const Game *game) {
    const Moves *moves = &game_series(game)->moves;
    const int cell = moves->cells[moves->count - 1];
    field_mark(out, "mark", (Mark)game_board(game)->cells[cell]);
    field_cell(out, "at", cell, game_board(game)->rules.n);
    encode_position(out, game);
}

void encode_player(Buffer *out, const char *key, PlayerId id) {
    if (!id) return;
    field_word(out, key, "p");
    buffer_add_number(out, id);
}

void encode_rating(Buffer *out, const char *key, double value) {
    const long long whole = llround(value);
    field_word(out, key, whole < 0 ? "-" : "");
    buffer_add_number(out, (uint64_t)(whole < 0 ? -whole : whole));
}

void encode_ratings(Buffer *out, const Game *game) {
    const int x_seat = game_series(game)->x_seat;
    if (!game->settings.is_rated) return;
    if (game->state.seats[x_seat].player)
        encode_rating(out, "x_rating", game_rating(game, x_seat)->state.rating);
    if (game->state.seats[1 - x_seat].player)
        encode_rating(out, "o_rating", game_rating(game, 1 - x_seat)->state.rating);
}

void encode_round_terms(Buffer *out, const RoundRow *round) {
    if (!round->has_terms) return;
    field_word(out, "vs", opponent_words[round->opponent]);
    field_clock(out, round->clock);
    field_word(out, "rated", round->is_rated ? "yes" : "no");
    if (round->tournament.text[0]) field_word(out, "tournament", round->tournament.text);
    if (round->opening_length > 0)
        field_cells(out, "from", round->moves.cells, round->opening_length, round->rules.n);
}

void encode_round_players(Buffer *out, const RoundRow *round) {
    field_text(out, "x_name", round->x_name.text);
    field_text(out, "o_name", round->o_name.text);
    encode_player(out, "x_player", round->x_player);
    encode_player(out, "o_player", round->o_player);
}

void encode_message(Buffer *out, const ChatMessage *message) {
    field_mark(out, "mark", message->mark);
    field_text(out, "name", chat_speaker_name(message));
    field_text(out, "text", message->text);
    field_number(out, "seq", message->seq);
}

void encode_offer(Buffer *out, const Game *game) {
    if (game->state.offer == OFFER_NONE) return;
    field_word(out, "offer", offer_words[game->state.offer]);
    field_mark(out, "offer_by", game_mark(game, game->state.offer_by));
    if (game->state.is_rematch_agreed) field_word(out, "agreed", "yes");
}

void encode_score(Buffer *out, const Game *game) {
    const Series *series = game_series(game);
    field_text(out, "x_name", game_name_of_mark(game, MARK_X));
    field_text(out, "o_name", game_name_of_mark(game, MARK_O));
    field_number(out, "x_wins", series->wins[series_seat_of(series, MARK_X)]);
    field_number(out, "o_wins", series->wins[series_seat_of(series, MARK_O)]);
    field_number(out, "draws", series->draws);
    encode_player(out, "x_player", player_id(game->state.seats[series->x_seat].player));
    encode_player(out, "o_player", player_id(game->state.seats[1 - series->x_seat].player));
}

void encode_terms(Buffer *out, const Game *game) {
    const Settings *settings = &game->settings;
    field_word(out, "game", game->code.text);
    field_rules(out, settings->rules);
    field_clock(out, settings->clock);
    if (settings->is_rated) field_word(out, "rated", "yes");
    if (game_is_pairing(game)) field_word(out, "tournament", game->pairing.tournament.text);
    encode_player(out, "invite", settings->invitee);
    if (game_is_held(game)) field_number(out, "hold", (uint64_t)settings->hold_s);
}

static const char *viewer_word(const Game *game, int seat) {
    if (seat == WATCHER) return "none";
    if (game->settings.opponent == VS_SELF) return "both";
    return mark_words[game_mark(game, seat)];
}

static void encode_absence(Buffer *out, const Game *game) {
    const bool owner = game_is_away(game, OWNER);
    const bool joiner = game->settings.opponent == VS_SELF ? owner : game_is_away(game, JOINER);
    if (!owner && !joiner) return;
    if (game_series(game)->phase == PHASE_WAITING) {
        field_word(out, "absent", owner && joiner ? "both" : owner ? "owner" : "guest");
        return;
    }
    field_word(out, "away",
               owner && joiner ? "both" : mark_words[game_mark(game, owner ? OWNER : JOINER)]);
    field_number(out, "grace", (uint64_t)hold_seconds_left(game, owner ? OWNER : JOINER));
    if (game->state.is_adjourned[OWNER] || game->state.is_adjourned[JOINER])
        field_word(out, "adjourned", "yes");
}

void encode_snapshot(Buffer *out, const Session *viewer) {
    const Game *game = session_game(viewer);
    assert(game);
    const GameState *state = &game->state;
    const Series *series = &state->series;
    encode_terms(out, game);
    field_word(out, "vs", opponent_words[game->settings.opponent]);
    if (game->settings.opponent == VS_COMPUTER)
        field_word(out, "level", level_words[game->settings.level]);
    field_number(out, "round", series->round);
    field_word(out, "phase", phase_words[series->phase]);
    field_word(out, "you", viewer_word(game, viewer->state.seat));
    encode_position(out, game);
    encode_score(out, game);
    field_cells(out, "moves", series->moves.cells, series->moves.count, game_board(game)->rules.n);
    if (series->opening_length > 0)
        field_cells(out, "from", series->moves.cells, series->opening_length,
                    game_board(game)->rules.n);
    if (series->phase == PHASE_OVER) field_word(out, "reason", reason_words[series->reason]);
    field_number(out, "takebacks", state->takebacks);
    encode_ratings(out, game);
    encode_offer(out, game);
    encode_absence(out, game);
    const int seat = viewer->state.seat;
    if (seat != WATCHER && series->phase == PHASE_PLAYING && game_is_held(game) &&
        hold_claim_ms(game, seat) != NEVER)
        field_number(out, "claim",
                     (uint64_t)larger(
                         hold_claim_ms(game, seat) - game_context(game)->clock.game_ms + 999, 0) /
                         1000);
}

void encode_totals(Buffer *out, const char *wins, const char *losses, const char *draws,
                   Totals totals) {
    field_number(out, wins, totals.wins);
    field_number(out, losses, totals.losses);
    field_number(out, draws, totals.draws);
}
