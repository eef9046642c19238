// A challenge is an invitation with a player's id on it. This file has its limits, and the ways in
// which it ends unanswered.
#include "server/core/commands/commands.h"

enum { MAX_CHALLENGES = 10 }; // that one player has sent, and that one has received

// The new challenge closes the one that it replaces, and the one that this session waits in.
static size_t stays_open(const Call *call, const Game *game, const Game *replaced) {
    return game_is_challenge(game) && game != replaced &&
           game_session(game, OWNER) != call->session;
}

bool call_needs_right_to_challenge(Call *call, PlayerId invitee, Game **replaced) {
    const Player *player = call_needs_login(call);
    const Registry *registry = &call->games->registry;
    size_t sent = 0;
    size_t received = 0;
    if (!player || !call_needs_not_muted(call)) return false;
    if (invitee == player->id)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "That is you. PLAYERS lists the people you know.");
    if (player_refuses_until_ms(players_find(call->games->players, invitee), player->id) >
        call->context->clock.now.ms)
        return REFUSE(call, ERROR_BUSY,
                      "They have declined. You may ask again %d minutes after that.",
                      REFUSAL_MINUTES);
    for (Game *game = NULL; (game = registry_next_challenge(registry, invitee, game));) {
        if (game->state.seats[OWNER].player == player) *replaced = game;
        received += stays_open(call, game, *replaced);
    }
    for (const Game *game = NULL; (game = player_next_game(player, game));) {
        context_charge(call->context, COST_OF_VISIT);
        sent += stays_open(call, game, *replaced);
    }
    return (sent < MAX_CHALLENGES && received < MAX_CHALLENGES) ||
           REFUSE(call, ERROR_BUSY, "%s %d open challenges already.",
                  sent < MAX_CHALLENGES ? "They have" : "You have", MAX_CHALLENGES);
}

void challenges_close(Games *games, const Player *player) {
    for (Game *game = NULL; (game = player_next_game(player, game));)
        if (game_is_challenge(game)) seat_vacate(game, OWNER, REASON_NONE);
    for (Game *game = NULL; (game = registry_next_challenge(&games->registry, player->id, game));)
        if (game_is_challenge(game)) seat_vacate(game, OWNER, REASON_NONE);
}

void challenge_decline(Call *call) {
    Player *player = call_needs_login(call);
    Game *game = player ? call_needs_game_by_code(call) : NULL;
    if (!game) return;
    if (!game_is_challenge(game) || game->settings.invitee != player->id) {
        call_refuse(call, ERROR_NOT_ALLOWED, "Game %s is not an open challenge to you.",
                    game->code.text);
        return;
    }
    const PlayerId owner = player_id(game->state.seats[OWNER].player);
    if (!call_needs_writable_store(call) || !call_needs_memory(call, player_refuse(player, owner)))
        return;
    call_send_ok(call);
    events_refused(game, player);
    seat_vacate(game, OWNER, REASON_NONE);
}
