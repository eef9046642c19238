#include "server/core/game/offers.h"

#include "server/core/game/rounds.h"

static bool needs_answer(const Game *game, Offer offer) {
    return game_is_between_people(game) ||
           (game->settings.opponent == VS_COMPUTER && offer == OFFER_DRAW);
}

// That seat's latest move, and any reply to it. At one keyboard it is just the latest move.
static int moves_to_take_back(const Game *game, int seat) {
    return game->settings.opponent != VS_SELF && game_seat_to_move(game) == seat ? 2 : 1;
}

bool offer_can_undo(const Game *game, int seat) {
    return game->state.offer == OFFER_UNDO ||
           series_own_moves(game_series(game)) >= moves_to_take_back(game, seat);
}

// A round that could be lost by absence waits for both players.
static void start_next_round(Game *game, int offerer) {
    if (!game_is_away(game, offerer) || (!game_has_clock(game) && !game->settings.is_rated)) {
        round_start(game);
        return;
    }
    game_change(game)->is_rematch_agreed = true;
    game_emit(game, EVENT_AWAY, offerer, NULL);
}

static void carry_out(Game *game, int offerer, Offer offer) {
    if (offer == OFFER_DRAW)
        round_end(game, STATUS_DRAW, REASON_AGREED);
    else if (offer == OFFER_UNDO)
        round_take_back(game, moves_to_take_back(game, offerer));
    else
        start_next_round(game, offerer);
}

void offer_make(Game *game, int seat, Offer offer) {
    const bool is_standing = game->state.offer == offer;
    if (!needs_answer(game, offer)) {
        carry_out(game, seat, offer);
    } else if (is_standing && game->state.offer_by != seat) {
        carry_out(game, 1 - seat, offer);
    } else if (!is_standing) {
        if (game->state.offer != OFFER_NONE) offer_decline(game, seat);
        GameState *state = game_change(game);
        state->offer = offer;
        state->offer_by = (uint8_t)seat;
        game_emit(game, EVENT_OFFERED, seat, NULL);
    }
}

void offer_decline(Game *game, int seat) {
    GameState *state = game_change(game);
    game_emit(game, EVENT_DECLINED, seat, NULL); // while the offer is still there to be read
    state->offer = OFFER_NONE;
    state->is_rematch_agreed = false;
}
