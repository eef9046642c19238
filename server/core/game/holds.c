#include "server/core/game/seats.h"

static bool is_invitation(const Game *game) {
    return game_series(game)->phase == PHASE_WAITING && game->settings.opponent == VS_FRIEND;
}

bool game_is_held(const Game *game) {
    const Seat *seats = game->state.seats;
    return game->settings.hold_s > 0 &&
           (!game_has_person(game, JOINER) || (seats[OWNER].player && seats[JOINER].player));
}

// A friend who looks in while the owner is away does not cut an invitation's hold short.
static int64_t hold_s(const Game *game, int seat) {
    const int grace_s = game_context(game)->config.grace_s;
    if (game_is_held(game)) return game->settings.hold_s;
    if (seat != OWNER || !is_invitation(game)) return grace_s;
    return game->settings.hold_s > 0 ? game->settings.hold_s : larger(grace_s, INVITATION_S);
}

int64_t hold_ends_ms(const Game *game, int seat) {
    return game->state.seats[seat].since_ms + hold_s(game, seat) * 1000;
}

int64_t hold_seconds_left(const Game *game, int seat) {
    return larger(hold_ends_ms(game, seat) - game_context(game)->clock.game_ms, 0) / 1000;
}

int64_t hold_claim_ms(const Game *game, int seat) {
    const Seat *own = &game->state.seats[seat];
    const Seat *other = &game->state.seats[1 - seat];
    const int64_t grace_ms = (int64_t)game_context(game)->config.grace_s * 1000;
    if (!game_is_between_people(game) || game_seat_to_move(game) == seat) return NEVER;
    int64_t claim_ms = NEVER;
    if (!other->session && !game->state.is_adjourned[1 - seat])
        claim_ms = larger(own->since_ms, other->since_ms) + grace_ms;
    if (game->settings.opponent == VS_ANYONE && !game_has_clock(game))
        claim_ms = smaller(claim_ms, larger(own->since_ms, game->state.turn_started_ms) +
                                         STALLING_GRACES * grace_ms);
    return claim_ms;
}

// A game that nobody is connected to counts as staler than any attended game.
static bool is_staler(const Game *game, const Game *than) {
    if (game->links.is_unattended != than->links.is_unattended) return game->links.is_unattended;
    if (game->state.updated_at != than->state.updated_at)
        return game->state.updated_at < than->state.updated_at;
    return game->serial < than->serial;
}

void holds_trim(Player *player, const Game *kept) {
    if (!player || !game_is_held(kept)) return;
    Game *stalest = NULL;
    size_t count = 1;
    for (Game *game = NULL; (game = player_next_game(player, game));) {
        // This command may have left a game, which is still indexed as theirs.
        const bool is_theirs = !game->state.is_closed &&
                               game->state.seats[game_seat_of(game, player)].player == player;
        if (game == kept || !is_theirs || !game_is_held(game)) continue;
        count++;
        if (!stalest || is_staler(game, stalest)) stalest = game;
    }
    if (stalest && count > MAX_HOLDS_PER_PLAYER)
        seat_vacate(stalest, game_seat_of(stalest, player), REASON_NONE);
}
