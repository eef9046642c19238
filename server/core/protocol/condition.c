#include "server/core/protocol/condition.h"

#include <stdio.h>
#include <strings.h>

#include "common/util/text.h"
#include "server/core/game/game.h"

bool call_needs_condition(Call *call) {
    if (!strchr(call->arguments, '=')) return true;
    char *space = strrchr(call->arguments, ' ');
    char *word = space ? space + 1 : call->arguments;
    if (strncasecmp(word, "if=", strlen("if=")) != 0) return true;
    const char *condition = word + strlen("if=");
    *word = '\0';
    call->arguments = text_trim(call->arguments);

    const Game *game = session_game(call->session);
    if (!game) return true; // the command itself says that there is no game
    const Series *series = game_series(game);
    char state[80];
    snprintf(state, sizeof state, "%s/%u/%s/%u/%d/%s", game->code.text, (unsigned)series->round,
             phase_words[series->phase], (unsigned)game->state.takebacks, series->moves.count,
             offer_words[game->state.offer]);
    const size_t length = strlen(condition);
    return (strncasecmp(state, condition, length) == 0 &&
            (state[length] == '/' || state[length] == '\0')) ||
           REFUSE(call, ERROR_STALE, "The game has moved on, to %s.", state);
}
