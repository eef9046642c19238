#include "server/core/game/offers.h"

#include "server/core/game/rounds.h"

static bool needs_answer(const Game *game, Offer offer) {
    return game_is_between_people(game) ||
           (game->settings.opponent == VS_COMPUTER && offer == OFFER_DRAW);
}

static void carry_out(Game *game, Offer offer) {
    if (offer == OFFER_DRAW)
        round_end(game, STATUS_DRAW, REASON_AGREED);
    else
        round_start(game);
}

void offer_make(Game *game, int seat, Offer offer) {
    const bool is_standing = game->state.offer == offer;
    if (!needs_answer(game, offer) || (is_standing && game->state.offer_by != seat)) {
        carry_out(game, offer);
    } else if (!is_standing) {
        GameState *state = game_change(game);
        state->offer = offer;
        state->offer_by = seat;
        game_emit(game, EVENT_OFFERED, seat, NULL);
    }
}

void offer_decline(Game *game, int seat) {
    game_change(game)->offer = OFFER_NONE;
    game_emit(game, EVENT_DECLINED, seat, NULL);
}
